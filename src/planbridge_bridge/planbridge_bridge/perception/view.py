"""What a camera covers, and what stands in its way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from planbridge_scene.geometry import Array, Box, Point, Pose

Mask = NDArray[np.bool_]

EDGE = 0.04  # the share of the image, at each border, in which a detector is not relied on


@dataclass(frozen=True)
class Lens:
    """A pinhole camera, in pixels, and the distances at which things are noticed through it."""

    size: tuple[int, int]
    focal: tuple[float, float]
    centre: tuple[float, float]
    range: tuple[float, float]

    def scaled_to(self, size: tuple[int, int]) -> Lens:
        across, down = size[0] / self.size[0], size[1] / self.size[1]
        centre = (self.centre[0] + 0.5) * across - 0.5, (self.centre[1] + 0.5) * down - 0.5
        return Lens(size, (self.focal[0] * across, self.focal[1] * down), centre, self.range)


@dataclass(frozen=True)
class View:
    """A camera's frustum: its pose and its intrinsics."""

    pose: Pose  # of the optical frame: z ahead, x right, y down
    lens: Lens

    def distance(self, where: Point) -> float:
        return math.dist(where, self.pose.position)

    def frames(self, points: ArrayLike) -> Mask:
        """Which rows of points are in range and well within the image."""
        local = (np.atleast_2d(np.asarray(points, dtype=float)) - self.pose.position) @ self.pose.rotation
        pixels = local[:, :2] / np.maximum(local[:, 2:], 1e-9) * self.lens.focal + self.lens.centre
        within: Mask = (np.abs(pixels / self.lens.size - 0.5) <= 0.5 - EDGE).all(axis=1) & (
            (local[:, 2] >= self.lens.range[0]) & (np.linalg.norm(local, axis=1) <= self.lens.range[1])
        )
        return within


def hidden(eye: Array, points: Array, boxes: Sequence[Box]) -> Mask:
    """Which points have a box between them and the eye. A box around the eye is its own housing, and hides nothing."""
    if not boxes:
        return np.zeros(len(points), dtype=bool)
    table = np.array([(*box.center, *box.size, box.yaw) for box in boxes])
    half, cos, sin = table[:, 3:6] / 2, np.cos(table[:, 6]), np.sin(table[:, 6])

    def turned(v: Array) -> Array:
        x, y, z = np.moveaxis(v, -1, 0)
        return np.stack(np.broadcast_arrays(cos * x + sin * y, cos * y - sin * x, z), axis=-1)

    start, along = turned(eye - table[:, :3]), turned((points - eye)[:, None, :])
    along = np.where(np.abs(along) < 1e-12, 1e-12, along)
    low, high = (-half - start) / along, (half - start) / along
    enters, leaves = np.minimum(low, high).max(axis=-1), np.maximum(low, high).min(axis=-1)
    return np.asarray(((enters > 0) & (enters < 1) & (enters < leaves)).any(axis=1))


def is_same_pose(one: Pose, other: Pose, within: float) -> bool:
    """To within so many metres, and about so many radians."""
    return bool(np.abs(np.vstack([one.position - other.position, one.rotation - other.rotation])).max() <= within)
