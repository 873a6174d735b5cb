"""The level surfaces in one depth image: floor, tables, shelves and seats."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, thinned
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

COLUMNS = 160  # of the image that is worked on
LEVEL = math.cos(math.radians(25))  # for one pixel's normal
MAX_TILT = math.cos(math.radians(8))  # for a whole surface
BIN = 0.01
MAX_LEVELS, MAX_SURFACES = 12, 32
MIN_PIXELS, MIN_AREA, MIN_WIDTH = 40, 0.02, 0.06
GAP = 0.06  # a surface goes on across this
CELL = 0.03
MAX_RANGE = 6.0
THING_LENGTH, THING_HEIGHT = 0.5, 0.35  # a smaller surface, this close above a large one, is the top of a thing
FLAT_THINGS = 0.12  # and so is a longer one this close: books that lie side by side


@dataclass(frozen=True, eq=False)
class SupportSurface:
    """A plane as it was measured, so it is tilted by as much as TF is wrong."""

    centre: Array
    normal: Array
    outline: Array  # the convex hull of what was seen, as x and y, anticlockwise

    @property
    def height(self) -> float:
        return float(self.centre[2])

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.outline.astype(np.float32)))

    def above(self, points: Array) -> Array:
        """How high points are over its plane."""
        return np.asarray(points @ self.normal.astype(points.dtype) - float(self.centre @ self.normal))

    def height_at(self, x: float, y: float) -> float:
        return -float(self.above(np.array([x, y, 0.0])) / self.normal[2])

    def beyond(self, points: Array) -> Array:
        """About how far points are outside its outline, seen from above; negative within it."""
        sides = np.roll(self.outline, -1, axis=0) - self.outline
        outwards = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
        return np.asarray((points[..., :2] @ outwards.T - (outwards * self.outline).sum(axis=1)).max(axis=-1))


def find_surfaces(frame: DepthFrame) -> list[SupportSurface]:
    """The largest first."""
    cloud = OrganisedCloud.of(thinned(frame, max(frame.depth.shape[1] // COLUMNS, 1)))
    level = (cloud.normals[..., 2] > LEVEL) & (cloud.frame.depth < MAX_RANGE)
    if level.sum() < MIN_PIXELS:
        return []
    points, normals, slack = cloud.points[level], cloud.normals[level], 0.008 + cloud.scatter[level]
    planes = _levels(points, normals, slack)
    found = [surface for plane in planes for surface in _surfaces_in(plane, _hidden_spots(plane, cloud))]
    found = sorted(found, key=lambda surface: -surface.area)[:MAX_SURFACES]
    return [surface for surface in found if not any(_is_a_thing_on(surface, other) for other in found)]


def fit_plane(points: Array) -> tuple[Array, Array]:
    """The centre, and the normal that points up."""
    some = points[:: len(points) // 1000 + 1].astype(float)
    centre = some.mean(axis=0)
    normal = np.linalg.eigh((some - centre).T @ (some - centre))[1][:, 0]
    return centre, normal * math.copysign(1, normal[2])


def _levels(points: Array, normals: Array, slack: Array) -> Iterator[Array]:
    """The points of one plane after another. Each starts from the commonest height that is left."""
    up = np.median(normals[:: len(normals) // 1000 + 1], axis=0)
    up = up / np.linalg.norm(up) if up[2] > MAX_TILT * np.linalg.norm(up) else np.array([0, 0, 1.0])
    for _ in range(MAX_LEVELS):
        if len(points) < MIN_PIXELS:
            return
        heights = points @ up
        counts = np.bincount(((heights - heights.min()) / BIN).astype(int))
        peak = heights.min() + BIN * (np.convolve(counts, [1, 2, 1])[1:-1].argmax() + 0.5)
        first = near = np.abs(heights - peak) < slack + BIN / 2
        if near.sum() < MIN_PIXELS:
            return
        for _ in range(3):
            near = _refitted(points, near, slack)
        yield points[near]
        points, slack = points[~(near | first)], slack[~(near | first)]


def _refitted(points: Array, near: Mask, slack: Array) -> Mask:
    centre, normal = fit_plane(points[near])
    better: Mask = np.abs(points @ normal - centre @ normal) < slack
    return better if normal[2] > MAX_TILT and better.sum() >= near.sum() * 0.8 else near


def _hidden_spots(plane: Array, cloud: OrganisedCloud) -> Array:
    """Where the plane, if it went on, would be hidden by the things on it."""
    (centre, normal), eye = fit_plane(plane), cloud.frame.view.pose.position
    points, over = cloud.points.reshape(-1, 3), float((eye - centre) @ normal)
    heights = points @ normal.astype(np.float32) - float(centre @ normal)
    on_it = (heights > BIN) & (heights < min(THING_HEIGHT, over / 2))
    return np.asarray(eye + (points[on_it] - eye) * (over / (over - heights[on_it]))[:, None])


def _surfaces_in(points: Array, hidden: Array) -> Iterator[SupportSurface]:
    """Clutter does not cut a table in two. Nor does it make one out of specks, so these go first."""
    if not (pieces := [part for part in _connected(points, hidden[:0]) if _is_roomy(part)]):
        return
    for own in _connected(np.vstack(pieces), hidden):
        centre, normal = fit_plane(own)
        if normal[2] > MAX_TILT:
            yield SupportSurface(centre, normal, cv2.approxPolyDP(_hull(own), 0.005, True)[:, 0].astype(float))


def _connected(points: Array, bridges: Array) -> list[Array]:
    """The parts of a plane that hang together, seen from above."""
    cells, more = (np.floor((it[:, :2] - points[:, :2].min(axis=0)) / CELL).astype(int) for it in (points, bridges))
    grid = np.zeros(cells.max(axis=0) + 1, np.uint8)
    grid[tuple(np.vstack([cells, more[((more >= 0) & (more < grid.shape)).all(axis=1)]]).T)] = 1
    reach = round(GAP / CELL) + 1
    parts = cv2.connectedComponents(cv2.dilate(grid, np.ones((reach, reach), np.uint8)))[1][cells[:, 0], cells[:, 1]]
    return [points[parts == part] for part in np.flatnonzero(np.bincount(parts) >= MIN_PIXELS)]


def _hull(points: Array) -> Array:
    return np.asarray(cv2.convexHull(np.ascontiguousarray(points[:, :2], np.float32)), np.float32)


def _is_roomy(points: Array) -> bool:
    hull = _hull(points)
    return bool(cv2.contourArea(hull) >= MIN_AREA and min(cv2.minAreaRect(hull)[1]) >= MIN_WIDTH)


def _is_a_thing_on(surface: SupportSurface, other: SupportSurface) -> bool:
    is_short = max(cv2.minAreaRect(surface.outline.astype(np.float32))[1]) < THING_LENGTH
    is_close = -BIN < other.above(surface.centre) < (THING_HEIGHT if is_short else FLAT_THINGS)
    return bool(other.area > 1.3 * surface.area and is_close and other.beyond(surface.centre) < GAP)
