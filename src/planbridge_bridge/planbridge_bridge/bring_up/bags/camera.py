"""One camera's depth frames in a bag: those worth fusing, placed by TF, with what a detector named in them."""

from __future__ import annotations

import bisect
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from planbridge_bridge.bring_up.bags.files import BagError, Message
from planbridge_bridge.bring_up.bags.sensors import BagSensors
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furniture_map import Corners
from planbridge_bridge.observers.adapter import Batch
from planbridge_bridge.observers.enabled import adapter_for
from planbridge_bridge.observers.image_boxes import ImageBoxes
from planbridge_bridge.perception.labels import Labels
from planbridge_bridge.perception.view import View, is_same_pose
from planbridge_bridge.sensing.cdr import stamp_of
from planbridge_bridge.sensing.depth_frames import DepthCamera
from planbridge_bridge.sensing.image_buffer import SAME_MOMENT_NS
from planbridge_bridge.sensing.images import ImageError
from planbridge_bridge.sensing.transforms import NotYetError
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose
from planbridge_scene.taxonomy import is_living

NEW_VIEW, NEW_VIEW_NS = 0.15, 3 * 10**9  # metres or radians from the last frame, or time since
SHORTEST_NS = 150_000_000  # between frames or detections that are considered at all
WAITING = 20  # frames, for TF to catch up

Names = list[tuple[str, float, Corners]]


class BagFrame(NamedTuple):
    """A recorded depth frame, with the detections that belong to it."""

    frame: DepthFrame
    named: Names  # in the pixels of the frame's lens


class BagCamera:
    """Picks one camera's depth frames out of a bag, and pairs them with their detections.

    Detections come long after their frame, so all are noted before the first frame is offered.
    """

    def __init__(self, config: Config, sensors: BagSensors, name: str) -> None:
        self._sensors, self._name, self._labels = sensors, name, Labels(config.perception)
        self._camera = DepthCamera(config, sensors, name)
        self.topic = self._camera.topic
        self.skipped, self.why_skipped = 0, ""
        self.detectors = {}
        for index, detector in enumerate(config.perception.detections):
            if detector.camera == name:
                adapter = adapter_for(detector, index)
                inbox = sensors.subscribe(adapter.kind, detector.topic)
                self.detectors[inbox.topic] = inbox, adapter, ImageBoxes(sensors.cameras[name], detector, inbox)
        self._batches: dict[str, list[Batch]] = {topic: [] for topic in self.detectors}
        self._waiting: deque[tuple[int, bytes]] = deque()
        self._offered = -SHORTEST_NS
        self._last: dict[bool, tuple[int, Pose]] = {}  # of the frames with names, and of all

    def problem(self) -> str | None:
        return self._camera.problem()

    def note(self, message: Message) -> None:
        if message.topic not in self.detectors or self.detectors[message.topic][0].problem():
            return
        try:
            batch = self.detectors[message.topic][1].read(message.data)
        except (ValueError, RuntimeError) as error:
            raise BagError(f"{message.topic}: {error}") from None
        batch, kept = batch._replace(stamp=batch.stamp or message.recorded_ns), self._batches[message.topic]
        if any(it.pixels for it in batch.candidates) and (not kept or batch.stamp - kept[-1].stamp >= SHORTEST_NS):
            kept.append(batch)

    def offer(self, message: Message) -> None:
        stamp = stamp_of(message.data) or message.recorded_ns
        if abs(stamp - self._offered) >= SHORTEST_NS or self._batches_at(stamp, SAME_MOMENT_NS // 2):
            self._offered = stamp
            self._waiting.append((stamp, message.data))

    def ready(self, is_over: bool = False) -> Iterator[BagFrame]:
        while self._waiting:
            stamp, data = self._waiting[0]
            try:
                found = self._frame(stamp, data)
            except (SensorError, ImageError) as error:
                if isinstance(error, NotYetError) and len(self._waiting) < WAITING and not is_over:
                    return
                found, self.skipped, self.why_skipped = None, self.skipped + 1, str(error)
            self._waiting.popleft()
            if found:
                yield found

    def _frame(self, stamp: int, data: bytes) -> BagFrame | None:
        pose, is_named = self._sensors.view(self._name, stamp).pose, bool(self._batches_at(stamp, SAME_MOMENT_NS))
        then, there = self._last.get(is_named, (-NEW_VIEW_NS, pose))
        if abs(stamp - then) < NEW_VIEW_NS and is_same_pose(pose, there, NEW_VIEW):
            return None
        frame = self._camera.placed(stamp, data, {})
        self._last[is_named] = self._last[False] = stamp, pose
        depth = frame.depth.copy()
        for category, _, corners in self._names(frame.view, stamp, 2 * SHORTEST_NS):
            if is_living(category):
                left, top, right, bottom = np.add(corners, (-4, -4, 5, 5)).clip(0, 1e6).astype(int)
                depth[top:bottom, left:right] = np.nan
        return BagFrame(DepthFrame(depth, frame.view), self._names(frame.view, stamp, SAME_MOMENT_NS))

    def _batches_at(self, stamp: int, within: int) -> list[tuple[str, Batch]]:
        return [
            (topic, batch)
            for topic, batches in self._batches.items()
            for batch in batches[slice(*(_index(batches, stamp + off) for off in (-within, within)))]
        ]

    def _names(self, view: View, stamp: int, within: int) -> Names:
        lens = self._sensors.cameras[self._name].optics()[2]
        across, down = np.divide(view.lens.size, lens.size).tolist()
        named = []
        for topic, batch in self._batches_at(stamp, within):
            for found, box in self.detectors[topic][2].in_pixels(batch, lens):
                left, top, right, bottom = box.corners
                if category := self._labels.category(found.label):
                    named.append((category, found.score, (left * across, top * down, right * across, bottom * down)))
        return named


def _index(batches: list[Batch], stamp: int) -> int:
    return bisect.bisect(batches, stamp, key=lambda batch: batch.stamp)
