"""Poses and upright boxes, in metres and radians."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]
Point = tuple[float, float, float]


def point(values: ArrayLike) -> Point:
    """Exactly three numbers, as a tuple of plain floats."""
    x, y, z = np.asarray(values, dtype=float).tolist()
    return x, y, z


def wrap_angle(angle: float) -> float:
    """The same direction as an angle from -pi to pi."""
    return math.remainder(angle, math.tau)


def rotation_about(axis: Sequence[float], angle: float) -> Array:
    """The rotation by `angle` about a unit axis."""
    x, y, z = axis
    cross = np.array([[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]])
    rotation: Array = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    return rotation


@dataclass(frozen=True, eq=False)
class Pose:
    """A rigid transform. `a @ b` is pose b, given in frame a, seen from a's parent."""

    position: Array = field(default_factory=lambda: np.zeros(3))
    rotation: Array = field(default_factory=lambda: np.eye(3))

    @classmethod
    def at(cls, x: float, y: float, z: float = 0.0, yaw: float = 0.0) -> Pose:
        c, s = math.cos(yaw), math.sin(yaw)
        return cls(np.array([x, y, z], dtype=float), np.array([[c, -s, 0.0], [s, c, 0.0], [0.0, 0.0, 1.0]]))

    @classmethod
    def from_quaternion(cls, position: ArrayLike, xyzw: Sequence[float]) -> Pose:
        """An all-zero quaternion, which publishers leave when they know no orientation, is no rotation."""
        norm = math.hypot(*xyzw)
        x, y, z, w = (part / norm for part in xyzw) if norm > 1e-9 else (0.0, 0.0, 0.0, 1.0)
        rotation = [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
        return cls(np.asarray(position, dtype=float), np.array(rotation))

    @property
    def quaternion(self) -> tuple[float, float, float, float]:
        """As x, y, z, w."""
        (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = self.rotation.tolist()
        # Each row is the quaternion times one of its own parts; the largest is the best conditioned.
        rows = [
            (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
            (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
            (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
            (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
        ]
        x, y, z, w = row = rows[max(range(4), key=lambda i: rows[i][i])]
        norm = math.hypot(*row)
        return x / norm, y / norm, z / norm, w / norm

    @property
    def yaw(self) -> float:
        return math.atan2(self.rotation[1, 0], self.rotation[0, 0])

    def __matmul__(self, other: Pose) -> Pose:
        return Pose(self.apply(other.position), self.rotation @ other.rotation)

    def apply(self, points: ArrayLike) -> Array:
        """One point, or rows of points, from this frame into its parent."""
        moved: Array = np.asarray(points, dtype=float) @ self.rotation.T + self.position
        return moved

    def inverse(self) -> Pose:
        return Pose(-self.rotation.T @ self.position, self.rotation.T)

    def shifted(self, offset: ArrayLike) -> Pose:
        """Moved by an offset in the parent frame."""
        return Pose(self.position + np.asarray(offset, dtype=float), self.rotation)


@dataclass(frozen=True)
class Box:
    """A box that stands upright, turned by `yaw` about the vertical."""

    center: Point
    size: Point
    yaw: float = 0.0

    @classmethod
    def around(cls, pose: Pose, size: ArrayLike) -> Box:
        """An upright box that encloses a box of any orientation."""
        axes = pose.rotation.T.tolist()  # plain numbers: NumPy is slower here
        level_axis = min(axes, key=lambda axis: abs(axis[2]) + (0.0 if axis is axes[0] else 0.1))
        yaw = math.atan2(level_axis[1], level_axis[0])
        c, s = math.cos(yaw), math.sin(yaw)
        along = across = up = 0.0
        for (x, y, z), side in zip(axes, point(size), strict=True):
            along, across, up = (
                along + abs(c * x + s * y) * side,
                across + abs(c * y - s * x) * side,
                up + abs(z) * side,
            )
        return cls(point(pose.position), (along, across, up), yaw)

    @property
    def pose(self) -> Pose:
        return Pose.at(*self.center, self.yaw)

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    @property
    def radius(self) -> float:
        """Of the circle around its footprint."""
        return math.hypot(self.size[0], self.size[1]) / 2

    def seen_from_parent_of(self, frame: Pose) -> Box:
        """This box, given in an upright `frame`, in that frame's parent."""
        return Box(point(frame.apply(self.center)), self.size, wrap_angle(self.yaw + frame.yaw))

    def grown(self, margin: float) -> Box:
        """Larger by `margin` on every side; smaller if it is negative."""
        return replace(self, size=point(np.maximum(np.add(self.size, 2 * margin), 1e-3)))

    def footprint(self) -> Array:
        """The four corners, as x and y, anticlockwise."""
        signs = np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])
        return self.pose.apply(signs * self.size / 2)[:, :2]

    def floor_distance(self, where: Sequence[float] | Array) -> float:
        """From the footprint to a point, ignoring height; 0 within it."""
        dx, dy = where[0] - self.center[0], where[1] - self.center[1]
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        along, across = abs(c * dx + s * dy) - self.size[0] / 2, abs(c * dy - s * dx) - self.size[1] / 2
        return math.hypot(max(along, 0.0), max(across, 0.0))

    def distance(self, where: Sequence[float] | Array) -> float:
        """To a point; 0 within the box."""
        return math.hypot(self.floor_distance(where), max(self.bottom - where[2], where[2] - self.top, 0.0))

    def floor_gap(self, other: Box) -> float:
        """Between two footprints along the axis that best separates them; negative if they overlap."""
        dx, dy = other.center[0] - self.center[0], other.center[1] - self.center[1]
        return max(
            abs(dx * math.cos(angle) + dy * math.sin(angle)) - self.half_width(angle) - other.half_width(angle)
            for yaw in (self.yaw, other.yaw)
            for angle in (yaw, yaw + math.pi / 2)
        )

    def half_width(self, direction: float) -> float:
        """Half the footprint's extent along a compass direction."""
        turn = direction - self.yaw
        return (abs(math.cos(turn)) * self.size[0] + abs(math.sin(turn)) * self.size[1]) / 2

    def overlaps(self, other: Box) -> bool:
        return self.bottom < other.top and other.bottom < self.top and self.floor_gap(other) < 0


def in_polygon(where: Sequence[float] | Array, corners: Sequence[Sequence[float]]) -> bool:
    """Whether a point's x and y lie within the outline, by the even-odd rule. On an edge, either may result."""
    x, y, inside = where[0], where[1], False
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside
