"""The space through which an arm has yet to move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from planbridge_bridge.motion.kinematics import Chain
from planbridge_scene.geometry import Array, Box, Pose

ARM_RADIUS = 0.06  # round the line through its joints
POINTS_PER_LINK = 4
MOVES = 0.01  # less is no motion, or no approach
ALIKE = 0.02  # where a path passes the same spot twice, the arm is taken to be at the earlier pass


class SweptVolume:
    """Points along the arm, at each sample of its trajectory, on the map."""

    def __init__(
        self, chain: Chain, root: Pose, grasp_point: Pose, path: Sequence[Mapping[str, float]], load_radius: float
    ) -> None:
        self._chain, self._root, self._grasp_point, self._path = chain, root, grasp_point, path
        self._load_radius = load_radius
        self._passed = 0

    def advance_to(self, hand: Pose) -> None:
        """Leave out what lies behind a hand that has got here."""
        distances = np.linalg.norm(self._points[self._passed :, -1] - hand.position, axis=1)
        self._passed += int(np.argmax(distances <= distances.min() + ALIKE))

    def nears(self, box: Box, clearance: float) -> bool:
        """Whether a part of the arm would close in on a box to within this, or move while it touches it."""
        points = self._points[self._passed :]
        outside = np.abs(box.pose.inverse().apply(points)) - np.array(box.size) / 2
        gaps = np.linalg.norm(np.maximum(outside, 0), axis=2) - ARM_RADIUS
        gaps[:, -1] -= max(self._load_radius - ARM_RADIUS, 0)
        closes_in = (gaps < clearance) & (gaps < gaps[0] - MOVES)
        rubs = (gaps <= 0) & (np.linalg.norm(points - points[0], axis=2) > MOVES)
        return bool((closes_in | rubs).any())

    @cached_property
    def _points(self) -> Array:
        """By sample and then from the shoulder outwards. The last is the grasp point."""
        joints = self._chain.positions_along(self._path, self._grasp_point)
        points = np.linspace(joints[:, :-1], joints[:, 1:], POINTS_PER_LINK, axis=2)
        return self._root.apply(points.reshape(len(joints), -1, 3))


class ArmReach:
    """All that an arm can reach, for one whose URDF is not known."""

    def __init__(self, base: Pose, radius: float) -> None:
        self._base, self._radius = base, radius

    def advance_to(self, hand: Pose) -> None:
        """Nothing is left out."""

    def nears(self, box: Box, clearance: float) -> bool:
        """Whether the arm could get this close to a box."""
        return box.floor_distance(self._base.position) < self._radius + clearance
