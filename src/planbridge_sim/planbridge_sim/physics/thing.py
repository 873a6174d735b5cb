"""Something that can be moved."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from planbridge_scene.geometry import Box, Point, Pose
from planbridge_sim.files.world_file import ThingEntry

SHELL = 0.005  # thickness of a hollow thing's walls and bottom


@dataclass(eq=False)
class SimThing:
    """A thing's present pose on the map, and what supports it."""

    name: str
    entry: ThingEntry
    pose: Pose
    support: tuple[str, str] | None = None  # ("ontop" | "inside" | "has", name); None in the robot's hand
    rests_on: str | None = None  # what it moves with; in a bin, that may be another thing
    taken_from: str | None = None  # who had it, until the robot has carried it away from them
    fell: float = 0.0  # how far, when it last came to rest

    @property
    def box(self) -> Box:
        return Box.around(self.pose, self.entry.size)

    @property
    def upright(self) -> bool:
        return bool(self.pose.rotation[2, 2] > 0.5)

    def parts(self) -> list[tuple[Pose, Point]]:
        """Pose and size of each solid box: itself, or its bottom and its four walls."""
        if not self.entry.hollow:
            return [(self.pose, self.entry.size)]
        x, y, z = self.entry.size
        parts = [(Pose.at(0, 0, (SHELL - z) / 2), (x, y, SHELL))]
        parts += [(Pose.at(side * (x - SHELL) / 2, 0), (SHELL, y, z)) for side in (1, -1)]
        parts += [(Pose.at(0, side * (y - SHELL) / 2), (x, SHELL, z)) for side in (1, -1)]
        return [(self.pose @ pose, size) for pose, size in parts]

    def toppled(self) -> Pose:
        """Its pose after it has tipped onto the face that is nearest to the ground."""
        rotation = self.pose.rotation
        up = int(np.argmax(np.abs(rotation[2])))
        ahead = (up + 1) % 3
        yaw = math.atan2(rotation[1, ahead], rotation[0, ahead])
        flat = np.zeros((3, 3))
        flat[:, up], flat[:, ahead] = (0, 0, np.sign(rotation[2, up])), (math.cos(yaw), math.sin(yaw), 0)
        flat[:, (up + 2) % 3] = np.cross(flat[:, up], flat[:, ahead])
        return Pose(self.pose.position, flat)
