"""The few fields that are needed from the busiest topics, read straight from their serialized form.

A message that is cut short says nothing: it reads as an empty one.
"""

from __future__ import annotations

import struct
from typing import NamedTuple

MAX_DETECTIONS = 5000
_SCORE_POSE_AND_COVARIANCE = 1 + 7 + 36
_START = 4  # the encapsulation header, after which alignment is counted


class Transform(NamedTuple):
    """One `TransformStamped`, with its stamp in nanoseconds."""

    parent: str
    child: str
    stamp: int
    values: tuple[float, ...]  # x, y, z, then the quaternion's x, y, z, w


class RawImage(NamedTuple):
    """A `sensor_msgs/Image` whose data is a view into the serialized message."""

    height: int
    width: int
    encoding: str
    is_bigendian: int
    step: int
    data: memoryview


class RawCloud(NamedTuple):
    """A `sensor_msgs/PointCloud2` whose data is a view into the serialized message."""

    height: int
    width: int
    fields: dict[str, tuple[int, int]]  # the offset and the datatype of each
    is_bigendian: int
    point_step: int
    row_step: int
    data: memoryview


class Hypothesis(NamedTuple):
    """One `vision_msgs/ObjectHypothesisWithPose`, without the covariance."""

    label: str
    score: float
    pose: tuple[float, ...]  # as a transform's values


class RawDetection(NamedTuple):
    """One `vision_msgs/Detection2D` or `Detection3D`."""

    hypotheses: list[Hypothesis]
    box: tuple[float, ...]  # in 3D a pose and three sides; in 2D x, y, an angle and two sides


class RawDetections(NamedTuple):
    """A `vision_msgs` detection array, with its stamp in nanoseconds."""

    frame: str
    stamp: int
    detections: list[RawDetection]


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, _START
        kind = data[1] if len(data) > 1 else 0
        self._order = "<" if kind & 1 else ">"
        self._widest = 8 if kind < 2 else 4  # the second version of CDR aligns to four bytes at most

    def numbers(self, layout: str, width: int, count: int) -> tuple[int, ...]:
        at = self._at + (_START - self._at) % min(width, self._widest)
        self._at = at + width * count
        return struct.unpack_from(self._order + layout, self._data, at)

    def count(self) -> int:
        return self.numbers("I", 4, 1)[0]

    def stamp(self) -> int:
        seconds, nanoseconds = self.numbers("iI", 4, 2)
        return seconds * 10**9 + nanoseconds

    def text(self) -> str:
        length = self.count()
        self._at += length
        return self._data[self._at - length : self._at - 1].decode(errors="replace")

    def octets(self) -> memoryview:
        length = self.count()
        self._at += length
        return memoryview(self._data)[self._at - length : self._at]

    def doubles(self, count: int) -> tuple[float, ...]:
        return self.numbers(f"{count}d", 8, count) if count else ()


def stamp_of(data: bytes) -> int:
    """Of any message that starts with a header, in nanoseconds."""
    try:
        return _Reader(data).stamp()
    except struct.error:
        return 0


def frame_of(data: bytes) -> str:
    """Of any message that starts with a header."""
    reader = _Reader(data)
    try:
        reader.stamp()
        return reader.text().lstrip("/")
    except struct.error:
        return ""


def read_transforms(data: bytes) -> list[Transform]:
    """A `tf2_msgs/TFMessage`. Frames lose the leading slash that ROS 1 allowed."""
    reader, transforms = _Reader(data), []
    try:
        for _ in range(reader.count()):
            stamp, parent, child = reader.stamp(), reader.text().lstrip("/"), reader.text().lstrip("/")
            transforms.append(Transform(parent, child, stamp, reader.doubles(7)))
    except struct.error:
        return []
    return transforms


def read_joint_positions(data: bytes) -> tuple[int, dict[str, float]]:
    """The stamp and the positions of a `sensor_msgs/JointState`."""
    reader = _Reader(data)
    try:
        stamp, _frame = reader.stamp(), reader.text()
        names = [reader.text() for _ in range(reader.count())]
        return stamp, dict(zip(names, reader.doubles(reader.count()), strict=False))
    except struct.error:
        return 0, {}


def read_detections(data: bytes, box_numbers: int) -> RawDetections:
    """A `vision_msgs/Detection3DArray` or `Detection2DArray`. Raises ValueError: none would mean that all is gone."""
    try:
        return _read_detections(_Reader(data), box_numbers)
    except struct.error:
        raise ValueError("a message is cut short, or is of another version of vision_msgs") from None


def _read_detections(reader: _Reader, box_numbers: int) -> RawDetections:
    """Some detectors fill only the detections' own headers."""
    detections = []
    stamp, frame, count = reader.stamp(), reader.text(), reader.count()
    if count > MAX_DETECTIONS:
        raise ValueError(f"{count} detections in one message; the limit is {MAX_DETECTIONS}")
    for _ in range(count):
        own_stamp, own_frame, hypotheses = reader.stamp(), reader.text(), []
        stamp, frame = stamp or own_stamp, frame or own_frame
        for _ in range(reader.count()):
            label, numbers = reader.text(), reader.doubles(_SCORE_POSE_AND_COVARIANCE)
            hypotheses.append(Hypothesis(label, numbers[0], numbers[1:8]))
        detections.append(RawDetection(hypotheses, reader.doubles(box_numbers)))
        reader.octets()  # its id
    return RawDetections(frame, stamp, detections)


def read_image(data: bytes) -> RawImage:
    """A `sensor_msgs/Image`, without a copy of its pixels."""
    reader = _Reader(data)
    try:
        _stamp, _frame, height, width = reader.stamp(), reader.text(), reader.count(), reader.count()
        return RawImage(height, width, reader.text(), reader.numbers("B", 1, 1)[0], reader.count(), reader.octets())
    except struct.error:
        return RawImage(0, 0, "", 0, 0, memoryview(b""))


def read_cloud(data: bytes) -> RawCloud:
    """A `sensor_msgs/PointCloud2`, without a copy of its points."""
    reader, fields = _Reader(data), {}
    try:
        _stamp, _frame, height, width = reader.stamp(), reader.text(), reader.count(), reader.count()
        for _ in range(reader.count()):
            name, offset, datatype, _count = reader.text(), reader.count(), reader.numbers("B", 1, 1)[0], reader.count()
            fields[name] = offset, datatype
        is_bigendian = reader.numbers("B", 1, 1)[0]
        return RawCloud(height, width, fields, is_bigendian, reader.count(), reader.count(), reader.octets())
    except struct.error:
        return RawCloud(0, 0, {}, 0, 0, 0, memoryview(b""))
