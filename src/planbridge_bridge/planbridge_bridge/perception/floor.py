"""Where on the floor the robot fits."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.world import FloorMap, WorldState
from planbridge_scene.geometry import Array, Box

OCCUPIED = 50
HEAD_ROOM = 1.7  # what hangs higher is not in the way


class Floor:
    """The map, with the furniture, doors and people that it may not show."""

    def __init__(self, world: WorldState, radius: float) -> None:
        self._world, self._radius = world, radius
        self._boxes = [piece.box for piece in world.furniture.values() if piece.underside < HEAD_ROOM]
        for name, piece in world.furniture.items():
            self._boxes += piece.moving_solids(world.openings.get(name, 0.0))
        self._boxes += [thing.box for thing in world.things.values() if thing.is_living or thing.box.bottom < 0.1]

    def room_around(self, points: Array) -> Array:
        """The free distance round each point; 0 where the robot cannot get to."""
        room = distance_to(self._boxes, points)
        if floor_map := self._world.floor_map:
            on_map = _look_up(floor_map, _distances(floor_map), points)
            regions = _regions(floor_map, self._radius)
            if here := _look_up(floor_map, regions, self._world.base.position[None, :2])[0]:
                on_map = np.where(_look_up(floor_map, regions, points) == here, on_map, 0)
            room = np.minimum(room, on_map)
        return room

    def room_for_a_thing(self, points: Array) -> Array:
        """The free distance round each point, also where the robot itself would not fit."""
        room = distance_to(self._boxes, points)
        if floor_map := self._world.floor_map:
            room = np.minimum(room, _look_up(floor_map, _distances(floor_map), points))
        return room

    def is_cut_off(self, points: Array) -> bool:
        """Whether the map has room for the robot at some of these points, but no way to any of them."""
        if not (floor_map := self._world.floor_map):
            return False
        regions = _regions(floor_map, self._radius)
        here = _look_up(floor_map, regions, self._world.base.position[None, :2])[0]
        there = _look_up(floor_map, regions, points)
        return bool(here and there.any() and here not in there)

    def wall_between(self, start: Array, end: Array) -> bool:
        """Whether the map shows something on this line that is neither furniture nor a person."""
        if not (floor_map := self._world.floor_map):
            return False
        line = np.linspace(start, end, 2 + int(2 * math.dist(start, end) / floor_map.resolution))
        occupied = line[_look_up(floor_map, floor_map.cells, line) >= OCCUPIED]
        return bool((distance_to(self._boxes, occupied) > 1.5 * floor_map.resolution).any())


def distance_to(boxes: Iterable[Box], points: Array) -> Array:
    """From each point, as x and y, to the nearest footprint."""
    nearest = np.full(len(points), np.inf)
    for box in boxes:
        local = np.abs((points - box.center[:2]) @ box.pose.rotation[:2, :2]) - np.array(box.size[:2]) / 2
        nearest = np.minimum(nearest, np.linalg.norm(np.maximum(local, 0), axis=1))
    return nearest


@lru_cache(maxsize=1)
def _distances(floor_map: FloorMap) -> Array:
    free = np.pad((floor_map.cells >= 0) & (floor_map.cells < OCCUPIED), 1).astype(np.uint8)
    cells = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    return np.asarray((cells - 0.5) * floor_map.resolution, dtype=np.float32)


@lru_cache(maxsize=1)
def _regions(floor_map: FloorMap, radius: float) -> NDArray[np.int32]:
    passable = _distances(floor_map) >= radius - floor_map.resolution
    return np.asarray(cv2.connectedComponents(passable.astype(np.uint8))[1], dtype=np.int32)


def _look_up(floor_map: FloorMap, grid: NDArray[np.generic], points: Array) -> Array:
    """The grid's value under each point; 0 off the map."""
    local = (points - floor_map.origin.position[:2]) @ floor_map.origin.rotation[:2, :2]
    columns, rows = np.floor(local / floor_map.resolution).astype(int).T
    within = (rows >= 0) & (rows < grid.shape[0]) & (columns >= 0) & (columns < grid.shape[1])
    values = np.zeros(len(points))
    values[within] = grid[rows[within], columns[within]]
    return values
