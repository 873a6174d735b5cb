"""A depth frame made ready for fusion: cleaned, thinned, and with the way that each pixel's surface faces."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import Lens, Mask, View
from planbridge_scene.geometry import Array

SIDE, UP, DOWN = 0, 1, 2
RANGE = 4.0  # beyond it, depth is too coarse for furniture
FOCAL, PIXELS = 150, 90_000  # about, and at most, after thinning
LEVEL = 0.88  # the least upright part of a level surface's normal
EDGE_ON = 0.03  # along a ray that is less steep than this, every jump in depth looks level
POSE_ERROR = 0.07  # by how much two views may disagree about where something is


class DepthScan:
    """What one view says of each point in space."""

    def __init__(self, frame: DepthFrame) -> None:
        lens = frame.view.lens
        step = max(round(lens.focal[0] / FOCAL), int(np.ceil(np.sqrt(frame.depth.size / PIXELS))), 1)
        depth = frame.depth.astype(np.float32)
        depth[~(np.isfinite(depth) & (depth > 0))] = 0
        depth = np.ascontiguousarray(cv2.medianBlur(depth, 3)[::step, ::step])
        focal, centre = ((x / step, y / step) for x, y in (lens.focal, lens.centre))
        self.view = View(frame.view.pose, Lens((depth.shape[1], depth.shape[0]), focal, centre, lens.range))
        self.depth: Array = np.where(depth > 0, depth, np.float32(np.nan))
        self.points = DepthFrame(self.depth, self.view).points()
        self._far = np.where(depth > 0, depth, np.float32(np.inf))

    def facings(self) -> NDArray[np.int64]:
        """SIDE, UP or DOWN for each pixel. Either neighbourhood will do, so that a top is level up to its edge."""
        planes, gap = np.ascontiguousarray(np.moveaxis(self.points, -1, 0)), 2
        across = planes[:, :, gap:] - planes[:, :, :-gap]
        down = planes[:, gap:] - planes[:, :-gap]
        is_level = np.zeros(self.depth.shape, bool)
        is_level[:-gap, :-gap] = _span_a_level(across[:, :-gap], down[:, :, :-gap])
        is_level[gap:, gap:] |= _span_a_level(across[:, gap:], down[:, :, gap:])
        is_level &= np.abs(planes[2] - self.view.pose.position[2]) > EDGE_ON * self.depth
        return np.asarray(is_level * np.where(planes[2] < self.view.pose.position[2], UP, DOWN), dtype=np.int64)

    def x_range(self) -> tuple[float, float]:
        """On the map, of all that it bears on."""
        eye = float(self.view.pose.position[0])
        reach = (self.points[..., 0] - eye) * np.minimum(RANGE / self.depth, 1)
        return eye + np.nanmin(np.append(reach, 0)) - 0.1, eye + np.nanmax(np.append(reach, 0)) + 0.1

    def pixels(self, points: Array) -> tuple[NDArray[np.intp], Array]:
        """Of rows of points: the index of the pixel, or -1 out of view, and the depth."""
        pose = self.view.pose
        return self.pixels_of_local(*(pose.rotation.T @ (points - pose.position).T).astype(np.float32))

    def pixels_of_local(self, x: Array, y: Array, z: Array) -> tuple[NDArray[np.intp], Array]:
        lens = self.view.lens
        scale = 1 / np.maximum(z, np.float32(0.05))
        column = x * scale * np.float32(lens.focal[0]) + np.float32(lens.centre[0] + 0.5)
        row = y * scale * np.float32(lens.focal[1]) + np.float32(lens.centre[1] + 0.5)
        seen = (z > 0.05) & (z < RANGE) & (column >= 0) & (column < lens.size[0]) & (row >= 0) & (row < lens.size[1])
        return np.where(seen, row.astype(np.intp) * lens.size[0] + column.astype(np.intp), -1), z

    def nearest(self, radius: int) -> Array:
        """The least depth around each pixel, flat, with a last NaN for what is out of view."""
        least = cv2.erode(self._far, np.ones((2 * radius + 1,) * 2, np.uint8)) if radius else self._far
        return np.append(np.where(np.isnan(self.depth), self.depth, least).ravel(), np.float32(np.nan))

    def sees_through(self, points: Array) -> tuple[Mask, Mask]:
        """Which points it sees through, and which of those it does however its pose may be off."""
        pixel, depth = self.pixels(points)
        behind = depth + POSE_ERROR + 0.01 * depth**2
        through = self.nearest(1)[pixel] > depth + 0.04 + 0.005 * depth**2
        surely, which = np.zeros(len(points), bool), np.flatnonzero(through)
        needed = POSE_ERROR * self.view.lens.focal[0] / depth[which]
        for radius in (3, 5, 8, 14):
            surely[which] |= (needed <= radius * 1.2) & (self.nearest(radius)[pixel[which]] > behind[which])
        return through, surely


def _span_a_level(a: Array, b: Array) -> Mask:
    x, y, z = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    # A jump from an edge to what lies far behind it is nearly level too.
    is_joined = (np.abs(a[2]) < 0.025) & (np.abs(b[2]) < 0.025)
    return np.asarray(is_joined & (z * z * (1 - LEVEL**2) > (x * x + y * y) * LEVEL**2))
