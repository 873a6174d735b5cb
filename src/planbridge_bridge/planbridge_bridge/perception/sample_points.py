"""The points that stand for a surface: whoever has seen them all has seen what is on it."""

from __future__ import annotations

import math

import numpy as np

from planbridge_bridge.perception.furniture_state import FurnitureState, TrackedFurniture
from planbridge_scene.geometry import Array, Box

ABOVE = 0.05  # the middle of a small thing that lies there
PIECE_STEP = 0.3
FLOOR_STEP = 0.5
MOST_PER_SIDE = 24


def points_of_piece(piece: TrackedFurniture) -> Array:
    """On the floor of its hollow, or else on its top. Their number does not change as a drawer moves."""
    return _layer(piece.hollow, piece.hollow.bottom) if piece.hollow else points_on_top(piece)


def points_on_top(piece: TrackedFurniture) -> Array:
    """Sample points spread over a piece's top, in the map frame."""
    return _layer(piece.box, piece.box.top)


def points_of_floor(home: FurnitureState, room: str) -> Array:
    """Where no furniture stands. The floor outside every room has no bounds, and no points."""
    if not (area := home.rooms.get(room)):
        return np.empty((0, 3))
    solid = [piece.box for piece in home.pieces.values() if piece.box.bottom < 2 * ABOVE]
    grid = _grid(np.min(area.polygon, axis=0), np.max(area.polygon, axis=0), FLOOR_STEP).tolist()
    free = [(x, y, ABOVE) for x, y, _ in grid if area.contains((x, y)) and all(b.floor_distance((x, y)) for b in solid)]
    return np.array(free).reshape(-1, 3)


def _layer(box: Box, height: float) -> Array:
    half = np.array(box.size[:2]) / 2
    points = box.pose.apply(_grid(-half, half, PIECE_STEP))
    points[:, 2] = height + ABOVE
    return points


def _grid(low: Array, high: Array, step: float) -> Array:
    """The centres of cells that fill a rectangle."""
    counts = [min(max(math.ceil(extent / step - 1e-6), 1), MOST_PER_SIDE) for extent in high - low]
    xs, ys = (a + (np.arange(n) + 0.5) * (b - a) / n for a, b, n in zip(low, high, counts, strict=True))
    return np.stack(np.meshgrid(xs, ys, [0.0]), axis=-1).reshape(-1, 3)
