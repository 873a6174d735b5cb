"""What the robot believes at one moment. Everything is in the map frame, with heights above the floor."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from planbridge_scene import taxonomy
from planbridge_scene.furniture import Area, Furniture, Place, Room
from planbridge_scene.geometry import Box, Pose
from planbridge_scene.scene import Scene


class SensorError(Exception):
    """A sensor is silent or stale. The message names the topic or frame."""


class SilentSensorError(SensorError):
    """It has been waited for in vain."""


@dataclass(frozen=True)
class KnownThing:
    """Something that was detected: an object or a person."""

    name: str
    category: str
    box: Box
    is_person: bool
    in_view: bool  # False if it is only remembered
    colour: str | None = None
    identity: str | None = None  # a tag's, or a recogniser's

    @property
    def is_living(self) -> bool:
        """A person or an animal: never handled, and always given a margin."""
        return self.is_person or taxonomy.is_living(self.category)


@dataclass(frozen=True)
class Hand:
    """The state of one end effector. `held` is the name of the thing in it, or None if it is empty."""

    pose: Pose  # of the grasp point, with the tool frame's axes
    width: float  # to which it is open; 0 for a hand that does not open
    held: str | None


@dataclass(frozen=True, eq=False)
class FloorMap:
    """An occupancy grid placed in the map frame, with `resolution` in metres per cell."""

    origin: Pose  # of the corner of cell [0, 0]
    resolution: float
    cells: NDArray[np.int8]  # by row (y), then column (x): 0 free, 100 occupied, -1 unknown


@dataclass(frozen=True)
class WorldState:
    """A snapshot of the robot and its surroundings, from which skills plan and the guard judges."""

    base: Pose
    hands: Mapping[str, Hand]  # by arm
    things: Mapping[str, KnownThing]  # held ones too, at their present pose
    furniture: Mapping[str, Furniture]
    openings: Mapping[str, float]  # of each door and drawer, as last seen; shut if never seen
    floors: Mapping[str, str]  # the name of each room's floor
    floor_map: FloorMap | None
    scene: Scene
    near: frozenset[str]
    rooms: Mapping[str, Room] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    zones: Mapping[str, Area] = field(default_factory=dict)  # the forbidden ones
    obstacles: Sequence[Box] = ()  # what depth shows near the hand, and nothing else here explains
