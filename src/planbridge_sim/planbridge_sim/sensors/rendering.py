"""A pinhole camera that casts rays at each shape, but only through the pixels that the shape can cover."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.sensors.visuals import Visual
from planbridge_sim.solids import Mask, Solids, matrix

NEAR = 0.05
SUN = np.array([0.48, 0.36, 0.8])  # towards it
BACKGROUND = (0.97, 0.97, 0.96)
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]).T


@dataclass(frozen=True)
class Pinhole:
    """A camera's intrinsics: square pixels, and no distortion."""

    width: int
    height: int
    field_of_view_deg: float  # from left to right

    @property
    def focal(self) -> float:
        return self.width / 2 / math.tan(math.radians(self.field_of_view_deg) / 2)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.width - 1) / 2, (self.height - 1) / 2

    def project(self, points: Array) -> Array:
        """From the optical frame to pixels."""
        return np.asarray(points[..., :2] / np.maximum(points[..., 2:], 1e-6) * self.focal + self.centre)

    def sees(self, points: Array) -> Mask:
        pixels = self.project(points)
        return np.asarray((points[..., 2] > NEAR) & ((pixels >= 0) & (pixels < (self.width, self.height))).all(-1))

    def slopes(self) -> tuple[Array, Array]:
        """Of the rays through each column and each row."""
        columns, rows = np.arange(self.width) - self.centre[0], np.arange(self.height) - self.centre[1]
        return (columns / self.focal).astype(np.float32)[None], (rows / self.focal).astype(np.float32)[:, None]


@dataclass(frozen=True)
class Rendering:
    """What each pixel's ray has hit, and how far away in metres."""

    depth: Array  # along the optical axis; infinite where there is nothing
    index: NDArray[np.int16]  # of the shape, or -1
    sunlight: Array  # the cosine between the surface's normal and the sun

    def colours(self, shapes: Sequence[Visual]) -> NDArray[np.uint8]:
        palette = np.array([*(shape.rgb for shape in shapes), BACKGROUND], dtype=np.float32) * 255
        brightness = 0.76 + 0.24 * self.sunlight
        return np.asarray(palette.take(self.index, axis=0) * brightness[..., None], dtype=np.uint8)


def render(shapes: Sequence[Visual], camera: Pose, lens: Pinhole) -> Rendering:
    """Casts the rays from `camera`, the pose of the optical frame."""
    size = lens.height, lens.width
    view = Rendering(np.full(size, np.inf, np.float32), np.full(size, -1, np.int16), np.ones(size, np.float32))
    boxes = Solids.of(("", shape.pose, shape.size) for shape in shapes).moved(matrix(camera.inverse()))
    across, down = lens.slopes()
    for index, (left, top, right, bottom) in enumerate(_windows(boxes, lens).tolist()):
        if left >= right or top >= bottom:
            continue
        # In the shape's own frame, scaled so that it spans -1 to 1.
        into = boxes.poses[index, :3, :3].T / boxes.halves[index][:, None]
        start, sun = (-into @ boxes.poses[index, :3, 3]).tolist(), (SUN @ shapes[index].pose.rotation).tolist()
        rays = [x * across[:, left:right] + (y * down[top:bottom] + z) for x, y, z in into.tolist()]
        with np.errstate(divide="ignore", invalid="ignore"):
            depth, sunlight = _CASTS[shapes[index].shape](start, rays, sun)
        window = np.s_[top:bottom, left:right]
        nearer = (depth > NEAR) & (depth < view.depth[window])
        np.copyto(view.depth[window], depth, where=nearer)
        np.copyto(view.sunlight[window], sunlight, where=nearer)
        view.index[window][nearer] = index
    return view


def _windows(boxes: Solids, lens: Pinhole) -> NDArray[np.intp]:
    """Left, top, right and bottom of the part of each box that is ahead of the camera."""
    corners = (CORNERS * boxes.halves[:, None]) @ boxes.poses[:, :3, :3].transpose(0, 2, 1) + boxes.poses[
        :, None, :3, 3
    ]
    a, b = corners[:, EDGES[0]], corners[:, EDGES[1]]
    share = np.clip((NEAR - a[..., 2:]) / (b[..., 2:] - a[..., 2:] + 1e-12), 0, 1)
    points = np.concatenate([corners, a + share * (b - a)], axis=1)
    pixels, ahead = lens.project(points), points[..., 2:] > NEAR - 1e-6
    low, high = np.where(ahead, pixels, np.inf).min(1), np.where(ahead, pixels + 1, -np.inf).max(1)
    return np.asarray(np.clip(np.hstack([low, high]), 0, (lens.width, lens.height) * 2), dtype=np.intp)


def _slab(start: float, ray: Array) -> tuple[Array, Array]:
    slope = 1 / ray
    middle, half = -start * slope, np.abs(slope)
    return middle - half, middle + half


def _unit_ball(start: Sequence[float], rays: Sequence[Array]) -> tuple[Array, Array]:
    square = sum(ray * ray for ray in rays)
    middle = -sum(part * ray for part, ray in zip(start, rays, strict=True)) / square
    passing = sum((part + middle * ray) ** 2 for part, ray in zip(start, rays, strict=True))
    half = np.sqrt((1 - passing) / square)  # not a number for a miss
    return middle - half, middle + half


def _box(start: list[float], rays: list[Array], sun: list[float]) -> tuple[Array, Array]:
    (x, x_out), (y, y_out), (z, z_out) = map(_slab, start, rays)
    enter = np.maximum(np.maximum(x, y), z)
    faces = [np.float32(math.copysign(1, side) * light) for side, light in zip(start, sun, strict=True)]
    sunlight = np.where(enter == x, faces[0], np.where(enter == y, faces[1], faces[2]))
    enter[enter > np.minimum(np.minimum(x_out, y_out), z_out)] = np.inf
    return enter, sunlight


def _round(start: list[float], rays: list[Array], sun: list[float]) -> tuple[Array, Array]:
    enter, _ = _unit_ball(start, rays)
    return enter, np.sum([(start[axis] + enter * rays[axis]) * sun[axis] for axis in range(3)], axis=0)


def _cylinder(start: list[float], rays: list[Array], sun: list[float]) -> tuple[Array, Array]:
    (side, side_out), (cap, cap_out) = _unit_ball(start[:2], rays[:2]), _slab(start[2], rays[2])
    enter = np.maximum(side, cap)
    around = (start[0] + side * rays[0]) * sun[0] + (start[1] + side * rays[1]) * sun[1]
    enter[enter > np.minimum(side_out, cap_out)] = np.inf
    return enter, np.where(cap > side, math.copysign(1, start[2]) * sun[2], around)


_CASTS = {"box": _box, "round": _round, "cylinder": _cylinder}
