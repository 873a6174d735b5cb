"""From masks and depth to upright boxes with names."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from planbridge_models.sight.colours import MIN_PIXELS, Mask, Picture, colour_within, colours_of, patches
from planbridge_models.sight.pretrained import PretrainedDetector
from planbridge_scene.geometry import Array, Box, Point, Pose, point

YAWS = np.radians(np.arange(-45, 45, 2.5))
SAMPLES = 300
STRAY_PERCENT = 0.5
FILLED = (0.75, 0.75, 0.5)  # of a known size. The lower half of a round thing does not show from above
MOST_HIDDEN = 0.06  # of a footprint; with more, its place is too unsure
HIGHEST_STACK = 0.35
SCORE_BY_SIZE = 0.9


@dataclass(frozen=True)
class LocatedThing:
    """`colour` is empty for white, grey and black."""

    name: str
    colour: str
    box: Box
    score: float


def points_of(depth: Array, focal: tuple[float, float], centre: tuple[float, float], camera: Pose) -> Array:
    """Where each pixel lies in the frame in which the optical frame has this pose. Its z must point up."""
    rows, columns = np.indices(depth.shape, dtype=np.float32)
    rays = np.stack([(columns - centre[0]) / focal[0], (rows - centre[1]) / focal[1], np.ones_like(rows)], axis=-1)
    local = (rays * depth[..., None]).astype(np.float32).reshape(-1, 3)
    moved = local @ camera.rotation.T.astype(np.float32) + camera.position.astype(np.float32)
    return np.asarray(moved.reshape(*depth.shape, 3))


class Locator:
    """`things` are the names to look for, with their sizes. Without a model, a patch of colour is named by its size."""

    def __init__(self, things: Mapping[str, Point | None], model: PretrainedDetector | None = None) -> None:
        self._sizes = {name: size and (*sorted(size[:2], reverse=True), size[2]) for name, size in things.items()}
        self._model = model

    def locate(self, picture: Picture, points: Array, eye: Array) -> list[LocatedThing]:
        colours, kept = colours_of(picture), list[LocatedThing]()
        found = (
            self._by_model(self._model, picture, colours, points, eye)
            if self._model
            else self._by_size(colours, points, eye)
        )
        for it in found:  # the likeliest first
            if not any(other.box.distance(it.box.center) == 0 and other.name == it.name for other in kept):
                kept.append(it)
        return kept

    def _by_size(self, colours: Picture, points: Array, eye: Array) -> Iterator[LocatedThing]:
        left, top, width, height = cv2.boundingRect(colours)
        window = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
        colours, points = colours[window], points[window]
        for mask in sorted(patches(colours, points, eye), key=np.count_nonzero, reverse=True):
            seen = _box_around(points[mask])
            if (name := self._name_for(seen)) and not _floats(seen, mask, points):
                yield LocatedThing(
                    name, colour_within(colours, mask), _completed(seen, self._sizes[name], eye), SCORE_BY_SIZE
                )

    def _by_model(
        self, model: PretrainedDetector, picture: Picture, colours: Picture, points: Array, eye: Array
    ) -> Iterator[LocatedThing]:
        measured = np.isfinite(points[..., 2])
        for found in model.find(picture, list(self._sizes)):
            if len(own := _without_background(points[found.mask & measured], eye)) >= MIN_PIXELS:
                seen, size = _box_around(own), self._sizes[found.name]
                if not size or _fits(seen, size, slack=0.5):
                    yield LocatedThing(found.name, found.colour, _completed(seen, size, eye), found.score)

    def _name_for(self, seen: Box) -> str | None:
        """What it fills, or else, since part of it may be hidden, the only thing that it can be a good part of."""
        shares = {name: np.divide(seen.size, size) for name, size in self._sizes.items() if size and _fits(seen, size)}
        if filled := [name for name, share in shares.items() if (share >= FILLED).all()]:
            return max(filled, key=lambda name: shares[name].min())
        if len(shares) != 1:
            return None
        ((name, share),) = shares.items()
        hidden = np.subtract(self._sizes[name] or seen.size, seen.size)[:2]
        return name if share[0] >= FILLED[0] and max(hidden) <= MOST_HIDDEN else None


def _floats(seen: Box, mask: Mask, points: Array) -> bool:
    """High above much of what shows around it and on no level surface, as a coloured part of the robot's arm is."""
    around = points[cv2.dilate(mask.view(np.uint8), np.ones((7, 7), np.uint8)).astype(bool) & ~mask, 2]
    drops = seen.bottom - around[np.isfinite(around)]
    return bool(len(drops) and np.mean(drops > HIGHEST_STACK) > 0.25 > np.mean(np.abs(drops) < 0.02))


def _fits(seen: Box, size: tuple[float, ...], slack: float = 0.1) -> bool:
    return all(side <= (1 + slack) * known + 0.004 for side, known in zip(seen.size, size, strict=True))


def _without_background(points: Array, eye: Array) -> Array:
    """A mask's edge takes in some of what lies behind the thing."""
    if not len(points):
        return points
    distance = np.linalg.norm(points - eye, axis=1)
    low, high = np.percentile(distance, [25, 75])
    return np.asarray(points[np.abs(distance - (low + high) / 2) <= 2 * (high - low) + 0.01])


def _box_around(points: Array) -> Box:
    """The one to whose sides the points lie closest, which also fits a thing of which just a corner shows."""
    some = points[:: max(len(points) // SAMPLES, 1) | 1, :2]
    gaps = []
    for axis in (np.stack([np.cos(YAWS), np.sin(YAWS)]), np.stack([-np.sin(YAWS), np.cos(YAWS)])):
        along = some @ axis
        gaps.append(np.minimum(along - along.min(axis=0), along.max(axis=0) - along))
    costs = np.minimum(*gaps).mean(axis=0)
    yaw = 0.0 if costs.max() < 1.15 * costs.min() else float(YAWS[costs.argmin()])  # a round thing has no heading
    frame = Pose.at(0, 0, 0, yaw)
    low, high = np.percentile(points @ frame.rotation, [STRAY_PERCENT, 100 - STRAY_PERCENT], axis=0)
    x, y, z = high - low
    centre = point(frame.apply((low + high) / 2))
    return Box(centre, point((x, y, z)), yaw) if x >= y else Box(centre, point((y, x, z)), yaw + math.pi / 2)


def _completed(seen: Box, size: tuple[float, ...] | None, eye: Array) -> Box:
    """What does not show lies behind and below. With no size known, a thing seen only from the front is as deep."""
    length, width, height = seen.size
    whole = np.maximum(seen.size, size or (length, length if width < 0.3 * length else width, height))
    hidden, away = whole - seen.size, -np.sign(seen.pose.inverse().apply(eye))
    # Pixels fall a little short of every edge.
    away[:2] *= hidden[:2] > 0.15 * whole[:2]
    return Box(point(seen.pose.apply(hidden / 2 * (*away[:2], -1))), point(whole), seen.yaw)
