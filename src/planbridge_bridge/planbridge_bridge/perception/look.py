"""One frame of one detector, in the map frame."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from planbridge_bridge.perception.body_language import Keypoints
from planbridge_bridge.perception.pixel_boxes import Corners
from planbridge_bridge.perception.view import View
from planbridge_scene.geometry import Array, Box, Pose


@dataclass(frozen=True)
class Sighting:
    """One detection in the map frame, before it is associated with a track."""

    category: str
    box: Box
    colour: str | None = None
    identity: str | None = None  # tells this thing from every other, as a tag's number does
    keypoints: Keypoints | None = None  # None from a detector that gives no skeletons
    corners: Corners | None = None  # of the detector's box, in the pixels of the look's view
    score: float = 1.0


@dataclass(frozen=True)
class Look:
    """The sightings of one frame. `covers` says where the lack of a sighting means that nothing is there."""

    source: str
    stamp: float
    sightings: Sequence[Sighting] = ()
    handles: Sequence[Box] = ()
    covers: View | Literal["everywhere", "nowhere"] = "everywhere"
    base: Pose = field(default_factory=Pose)
    tools: Mapping[str, Pose] = field(default_factory=dict)  # by arm, at the stamp
    odom: Pose | None = None  # the odometry frame at the stamp, if the sightings were placed through it
    limbs: Callable[[], Sequence[Array]] = tuple  # each arm's joints from the tool on; seldom needed, and slow to find

    def blur(self, box: Box) -> float:
        """How many times noisier than at one metre a position is: a camera's error grows with distance."""
        return max(self.covers.distance(box.center), 1.0) if isinstance(self.covers, View) else 1.0
