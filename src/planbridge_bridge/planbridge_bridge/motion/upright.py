"""Whether a trajectory keeps a held thing upright, and where such a thing is carried."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from planbridge_bridge.motion.kinematics import Chain
from planbridge_bridge.motion.trajectories import samples
from planbridge_scene.geometry import Pose

MAX_TILT = math.radians(10)
SHIFTS = ((0, 0), (0, 0.15), (0.1, 0), (0.1, 0.15), (0.25, 0.15))  # ahead and up; few joints need the last


def tool_poses(chain: Chain, root: Pose, trajectory: Any) -> list[Pose]:
    """On the map, along a trajectory."""
    return [root @ chain.poses(positions)[-1] for positions in samples(trajectory)]


def tips(things: list[Pose]) -> bool:
    """Whether a thing that passes through these poses leans too far. One that leans already may be righted."""
    tilts = [math.acos(min(max(float(thing.rotation[2, 2]), -1), 1)) for thing in things]
    return bool(tilts) and max(tilts) > max(MAX_TILT, tilts[0] + MAX_TILT / 5)


def carrying_poses(at_home: Pose, base: Pose, hand_heading: float, turns: Sequence[float]) -> Iterator[Pose]:
    """Upright poses for a thing, near to where it would be with the arm at home. Those that stick out least first."""
    for (ahead, up), turn in product(SHIFTS, turns):
        position = at_home.position + base.rotation @ (ahead, 0, up)
        yield Pose(position, Pose.at(0, 0, 0, base.yaw + turn - hand_heading).rotation)
