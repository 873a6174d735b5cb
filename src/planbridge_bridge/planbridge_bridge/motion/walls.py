"""Walls and floor for MoveIt. A sampling planner swings the arm through whatever it has not been told of."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.world import FloorMap, WorldState
from planbridge_scene.geometry import Array, Box

OCCUPIED = 65  # the map server's own threshold
MAP_ERROR = 0.2  # how far from its configured place furniture may appear on the map
BELOW_FLOOR = 0.02  # wheels, and things that lie on the floor, must not touch it


def floor(world: WorldState, horizon: float) -> Box:
    """A collision slab just under the floor, reaching `horizon` metres to each side of the base."""
    x, y, _ = world.base.position.tolist()
    return Box((x, y, -BELOW_FLOOR - 0.05), (2 * horizon, 2 * horizon, 0.1))


def walls(world: WorldState, horizon: float, robot_radius: float, height: float) -> list[Box]:
    """The occupied cells round the robot that no known furniture or thing explains, as few tall boxes."""
    grid = world.floor_map
    if grid is None or not height:
        return []
    robot = world.base.position[:2]
    middle = grid.origin.inverse().apply(world.base.position)[1::-1] / grid.resolution
    low, high = (np.maximum(middle + side * horizon / grid.resolution, 0).astype(int) for side in (-1, 1))
    cells = np.argwhere(grid.cells[low[0] : high[0] + 1, low[1] : high[1] + 1] >= OCCUPIED) + low
    spots = _on_map(grid, cells + 0.5)
    is_wall = np.linalg.norm(spots - robot, axis=1) > robot_radius
    for piece in world.furniture.values():
        is_wall &= ~_explains(piece.box, spots, robot, grid.resolution)
    for thing in world.things.values():
        is_wall &= _gaps(thing.box, spots) > grid.resolution
    boxes = []
    for first, last in _rectangles(cells[is_wall]):
        ((x, y),) = _on_map(grid, np.array([np.add(first, last) + 1]) / 2).tolist()
        rows, columns = ((np.subtract(last, first) + 1) * grid.resolution).tolist()
        boxes.append(Box((x, y, height / 2), (columns, rows, height), grid.origin.yaw))
    return boxes


def _explains(piece: Box, spots: Array, robot: Array, resolution: float) -> NDArray[np.bool_]:
    """Cells before and beside a piece are its own, a little displaced. Those behind it may be the wall at its back."""
    gaps = _gaps(piece, spots)
    towards_robot = (robot - spots) / np.maximum(np.linalg.norm(robot - spots, axis=1, keepdims=True), 1e-6)
    behind = _gaps(piece, spots + towards_robot * MAP_ERROR) == 0
    return np.asarray((gaps < resolution) | ((gaps < MAP_ERROR) & ~behind))


def _gaps(box: Box, spots: Array) -> Array:
    local = (spots - box.center[:2]) @ box.pose.rotation[:2, :2]
    return np.asarray(np.linalg.norm(np.maximum(np.abs(local) - np.array(box.size[:2]) / 2, 0), axis=1))


def _on_map(grid: FloorMap, rows_and_columns: NDArray[np.floating]) -> Array:
    local = rows_and_columns[:, ::-1] * grid.resolution
    return np.asarray(local @ grid.origin.rotation[:2, :2].T + grid.origin.position[:2])


def _rectangles(cells: NDArray[np.intp]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last cell of rectangles that cover just these cells."""
    left = {(row, column) for row, column in cells.tolist()}
    for row, column in sorted(left):
        if (row, column) in left:
            last_row, last_column = row, column
            while (row, last_column + 1) in left:
                last_column += 1
            columns = range(column, last_column + 1)
            while all((last_row + 1, each) in left for each in columns):
                last_row += 1
            left -= {(each_row, each) for each_row in range(row, last_row + 1) for each in columns}
            yield (row, column), (last_row, last_column)
