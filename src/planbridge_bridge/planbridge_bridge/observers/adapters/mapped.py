"""Any message type, by the paths of its fields."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from rclpy.serialization import deserialize_message

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.observers.adapter import Adapter, Batch, DetectionCandidate, stamp_in
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.ros.interfaces import FieldError, element_type, type_at
from planbridge_bridge.sensing.cdr import MAX_DETECTIONS
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose, point

_NUMBER = re.compile(r"float|double|u?int\d+")
_TEXT = re.compile(r"string(<\d+>)?|u?int\d+")


class Mapped(Adapter):
    """Reads detections through the field paths in a detector's `fields`.

    Raises FieldError for a path that the type lacks, or that leads to the wrong kind of value.
    """

    def __init__(self, settings: DetectorConfig) -> None:
        super().__init__(settings)
        assert settings.fields
        self._fields = settings.fields
        self._check_paths()

    def read(self, data: bytes) -> Batch:
        message, fields = deserialize_message(data, self.kind), self._fields
        items = _at(message, fields.items) if fields.items else [message]
        if len(items) > MAX_DETECTIONS:
            raise SensorError(f"{len(items)} detections in one message; the limit is {MAX_DETECTIONS}")
        candidates, frames = [], set()
        for item in items:
            try:
                if not fields.score or _at(item, fields.score) >= self.settings.min_score:
                    frames.add(_at(item, fields.frame) if fields.frame else "")
                    candidates.append(self._candidate(item))
            except IndexError:
                continue  # such as a detection without a hypothesis
        if len(frames) > 1:
            raise SensorError(f"the detections of one message are in several frames: {sorted(frames)}")
        header = getattr(message, "header", None)
        frame = "".join(frames) or (header.frame_id if header else "")
        return Batch(frame, stamp_in(header) if header else 0, candidates)

    def _candidate(self, item: Any) -> DetectionCandidate:
        fields, pose, size, pixels = self._fields, None, None, None
        if fields.position:
            turn = _parts(_at(item, fields.orientation), "xyzw") if fields.orientation else (0, 0, 0, 1)
            pose = Pose.from_quaternion(self._in_metres(item, fields.position), turn)
        if fields.size:
            size = point(self._in_metres(item, fields.size))
        if fields.box:
            pixels = PixelBox(*(float(_at(item, path)) for path in fields.box))
        elif fields.corners:
            pixels = PixelBox.between(*(float(_at(item, path)) for path in fields.corners))
        label = str(_at(item, fields.label) if fields.label else fields.fixed_label)
        identity = f"{label} {_at(item, fields.identity)}" if fields.identity else None
        score = float(_at(item, fields.score)) if fields.score else 1.0
        return DetectionCandidate(label, pose, size, pixels, identity=identity, score=score)

    def _in_metres(self, item: Any, path: str) -> list[float]:
        return [part * self._fields.unit for part in _parts(_at(item, path), "xyz")]

    def _check_paths(self) -> None:
        item = self.settings.full_type
        if path := self._fields.items:
            listed = _type_of("items", item, path)
            if not (element := element_type(listed)):
                raise FieldError(f"'{path}' is a {listed}, and not a list", "items")
            item = element
        for keys, pattern, what in (
            (("label", "identity", "frame"), _TEXT, "a text or a whole number"),
            (("score", "box", "corners"), _NUMBER, "a number"),
        ):
            for key in keys:
                given = getattr(self._fields, key) or ()
                for path in [given] if isinstance(given, str) else given:
                    if not pattern.fullmatch(found := _type_of(key, item, path)):
                        raise FieldError(f"'{path}' is a {found}, and not {what}", key)
        for key, parts in (("position", "xyz"), ("size", "xyz"), ("orientation", "xyzw")):
            if (path := getattr(self._fields, key)) and not _NUMBER.fullmatch(
                element_type(_type_of(key, item, path)) or ""
            ):
                for part in parts:
                    _type_of(key, item, f"{path}.{part}")


def _type_of(key: str, kind: str, path: str) -> str:
    try:
        return type_at(kind, path)
    except ValueError as error:
        raise FieldError(str(error), key) from None


def _at(value: Any, path: str) -> Any:
    for step in path.split("."):
        value = value[int(step)] if step.isdecimal() else getattr(value, step)
    return value


def _parts(value: Any, names: str) -> Sequence[float]:
    """Of a message with these fields, or of an array."""
    return [float(getattr(value, name) if hasattr(value, name) else value[n]) for n, name in enumerate(names)]
