"""The one form into which every detector's messages are read."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.ros.interfaces import interface
from planbridge_scene.geometry import Array, Point, Pose


@dataclass(frozen=True, eq=False)
class DetectionCandidate:
    """A detection as it was published: with a pose, a box in pixels, or both. With both, the pose is on its surface."""

    label: str
    pose: Pose | None = None
    size: Point | None = None
    pixels: PixelBox | None = None
    colour: str | None = None
    identity: str | None = None
    keypoints: Mapping[str, Array] | None = None
    score: float = 1.0


class Batch(NamedTuple):
    """The detections of one message, with its header's frame and stamp."""

    frame: str
    stamp: int  # in nanoseconds; 0 if the message has none
    candidates: list[DetectionCandidate]


class Adapter(ABC):
    """The interface that reads one detector's message type.

    Raises ValueError where the message type is not installed.
    """

    def __init__(self, settings: DetectorConfig) -> None:
        self.settings = settings
        self.kind = interface(settings.full_type, "msg")

    @abstractmethod
    def read(self, data: bytes) -> Batch:
        """A serialized message, without what scores too low."""


def stamp_in(header: Any) -> int:
    """A header's stamp in nanoseconds."""
    return int(header.stamp.sec * 10**9 + header.stamp.nanosec)
