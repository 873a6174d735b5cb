"""The base class of whatever turns topics into things and facts. Plug-ins register as `planbridge.observers`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from planbridge_scene.geometry import Array, Point, Pose
from planbridge_scene.scene import Fact
from planbridge_scene.yaml_file import Settings

if TYPE_CHECKING:
    from planbridge_bridge.mapping.depth_frame import DepthFrame
    from planbridge_bridge.perception.pixel_boxes import PixelBox
    from planbridge_bridge.sensing.sensors import Sensors

ENTRY_POINT_GROUP = "planbridge.observers"


@dataclass(frozen=True, eq=False)
class Detection:
    """One thing, in its report's frame: a box, or else `points` on its visible surface."""

    label: str
    pose: Pose = field(default_factory=Pose)  # of the box's centre
    size: Point = (0.05, 0.05, 0.05)
    points: Array | None = None
    colour: str | None = None
    identity: str | None = None  # tells this thing from every other, as a tag's number does
    keypoints: Mapping[str, Array] | None = None  # of a person's skeleton, by COCO's names, such as `left_wrist`
    outline: tuple[float, float] | None = None  # in place of `size`: width and height as seen; `pose` is on its surface
    corners: tuple[float, float, float, float] | None = None  # left, top, right and bottom, in the camera's pixels
    score: float = 1.0
    in_depth: tuple[DepthFrame, PixelBox] | None = None  # in place of a box: an image, and where in it the thing is


@dataclass(frozen=True)
class Report:
    """What a sensor saw at one moment."""

    frame: str
    stamp_ns: int  # when it was captured, in ROS time
    detections: Sequence[Detection]
    camera: str | None = None  # the configured camera through which it saw; None if it sees all that is not shut away
    complete: bool = True  # False if a thing may be there without being reported


class Observer:
    """The base class of a perception plug-in, which turns topics into detections and facts.

    Made and closed on the ROS thread. Its other methods are polled on the sensing thread, and must not block.
    """

    Options: ClassVar[type[Settings]] = Settings
    steady: ClassVar[bool] = False
    """Whether it keeps reporting even when it sees nothing. Skills then wait for it, and its silence is a fault."""

    def __init__(self, sensors: Sensors, options: Any) -> None:
        self.sensors, self.options = sensors, options

    def reports(self) -> Iterable[Report]:
        """What has come in since the last call."""
        return ()

    def states(self) -> Mapping[Fact, bool]:
        """Facts about named things, such as `("toggled_on", "lamp")`, that are now known to be true or false."""
        return {}

    def problem(self) -> str | None:
        """What is wrong, for the diagnostics."""
        return None

    def close(self) -> None:
        """Release what it made itself. What it got from `sensors.subscribe` is closed for it."""
