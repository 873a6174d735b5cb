"""A depth image as smoothed points with normals, still in its rows and columns."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import Lens, Mask, View
from planbridge_scene.geometry import Array

LEAST_NOISE = 0.0012  # in inverse depth, per metre: a Kinect's. Its errors are smooth, so neighbours do not show them
STEEPEST = 5.0  # the tangent of the most oblique view of a surface; what seems steeper is a step in depth


@dataclass(frozen=True, eq=False)
class OrganisedCloud:
    """Points and normals are on the map, and NaN where there is no depth. Normals face the camera."""

    frame: DepthFrame
    points: Array
    normals: Array
    steps: Mask  # on either side of a step in depth
    flying: Mask  # halfway down a step, where a camera blends two depths and nothing is
    noise: float  # the scatter of the raw depth at 1 m. It grows with the square of the distance

    @classmethod
    def of(cls, frame: DepthFrame) -> OrganisedCloud:
        # A plane is linear in inverse depth, and a depth camera's noise is the same all over it.
        with np.errstate(divide="ignore", invalid="ignore"):
            inverse = np.where(frame.depth > 0.01, 1 / frame.depth, 0).astype(np.float32)
        noise, valid = _noise_in(inverse), inverse > 0
        for _ in range(2):
            inverse = np.asarray(cv2.bilateralFilter(inverse, 5, 3 * noise, 2.0), np.float32)
        inverse[~valid] = np.nan
        smooth = DepthFrame(1 / inverse, frame.view)
        lens = frame.view.lens
        limit = STEEPEST * inverse / min(lens.focal) + 2 * noise
        across, steps, flying = _slope(inverse, limit)
        down, more_steps, more_flying = _slope(inverse.T, limit.T)
        normals = _normals(inverse, across, down.T, frame.view)
        return cls(smooth, smooth.points(), normals, steps | more_steps.T, flying | more_flying.T, noise)

    @property
    def scatter(self) -> Array:
        """Of each raw depth, in metres."""
        return self.noise * self.frame.depth**2


def thinned(
    frame: DepthFrame, step: int, left: int = 0, top: int = 0, size: tuple[int, int] | None = None
) -> DepthFrame:
    """Every `step`th pixel of a frame, or of a window in it."""
    lens = frame.view.lens
    width, height = size or lens.size
    depth = frame.depth[top : top + height : step, left : left + width : step]
    focal = lens.focal[0] / step, lens.focal[1] / step
    centre = (lens.centre[0] - left) / step, (lens.centre[1] - top) / step
    return DepthFrame(depth, View(frame.view.pose, Lens((depth.shape[1], depth.shape[0]), focal, centre, lens.range)))


def dot(one: Array, other: Array) -> Array:
    """The dot products of two arrays of vectors, along the last axis."""
    return np.asarray(np.einsum("...i,...i", one, other))


def _noise_in(inverse: Array) -> float:
    rows = inverse[:: max(len(inverse) // 24, 1)]
    left, middle, right = rows[:, :-2], rows[:, 1:-1], rows[:, 2:]
    bends = np.abs(left - 2 * middle + right)[left * middle * right > 0]
    return max(float(np.median(bends)) / 1.65, LEAST_NOISE) if bends.size else LEAST_NOISE


def _slope(inverse: Array, limit: Array) -> tuple[Array, Mask, Mask]:
    """Along the rows, never across a step; and where the steps and the flying pixels are."""
    changes = np.full((inverse.shape[0], inverse.shape[1] + 1), np.nan, np.float32)
    changes[:, 1:-1] = inverse[:, 1:] - inverse[:, :-1]
    before, after = changes[:, :-1], changes[:, 1:]
    has_before, has_after = np.abs(before) <= limit, np.abs(after) <= limit
    total = np.where(has_before, before, 0) + np.where(has_after, after, 0)
    steps, flying = np.fmax(np.abs(before), np.abs(after)) > limit, (before * after > 0) & ~has_before & ~has_after
    return np.where(has_before & has_after, total / 2, total), steps, flying


def _normals(inverse: Array, across: Array, down: Array, view: View) -> Array:
    lens = view.lens
    u, v = (np.arange(lens.size[n], dtype=np.float32) - np.float32(lens.centre[n]) for n in (0, 1))
    x, y, z = across * lens.focal[0], down * lens.focal[1], inverse - across * u - down * v[:, None]
    scale = -1 / np.sqrt(x * x + y * y + z * z)
    return np.asarray(np.stack([x * scale, y * scale, z * scale], axis=-1) @ view.pose.rotation.T.astype(np.float32))
