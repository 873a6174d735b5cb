"""The town's free tiles, in metres: a tile is 1 m wide, and the map's origin is its south-west corner."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.town.assets import Tile

CELLS_PER_TILE = 10


class Streets:
    """Converts between tiles and metres, and knows which tiles can be walked on."""

    def __init__(self, collision_maze: list[list[str]]) -> None:
        self.blocked: NDArray[np.bool_] = np.array(collision_maze) != "0"
        self.height, self.width = self.blocked.shape
        self._free = {(x, y) for y, x in np.argwhere(~self.blocked).tolist()}

    def middle_of(self, tile: Tile) -> Spot:
        return tile[0] + 0.5, self.height - tile[1] - 0.5

    def tile_at(self, spot: Spot) -> Tile:
        x, y = min(max(math.floor(spot[0]), 0), self.width - 1), min(max(math.floor(spot[1]), 0), self.height - 1)
        return x, self.height - 1 - y

    def neighbours(self, tile: Tile) -> list[Tile]:
        x, y = tile
        return [other for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if other in self._free]

    def flood(self, start: Tile) -> Iterator[tuple[Tile, Tile]]:
        """Every tile that can be walked to, the nearest first, with the one before it."""
        queue, seen = [(start, start)], {start}
        for tile, before in queue:
            yield tile, before
            for other in self.neighbours(tile):
                if other not in seen:
                    seen.add(other)
                    queue.append((other, tile))

    def path(self, start: Tile, goal: Tile) -> list[Tile] | None:
        """A shortest one, with both ends."""
        towards_goal: dict[Tile, Tile] = {}
        for tile, before in self.flood(goal):
            towards_goal[tile] = before
            if tile == start:
                path = [start]
                while path[-1] != goal:
                    path.append(towards_goal[path[-1]])
                return path
        return None

    @cached_property
    def occupancy(self) -> NDArray[np.int8]:
        """As an `OccupancyGrid` has it: rows from south to north, 100 where a tile is blocked."""
        return (self.blocked[::-1] * np.int8(100)).repeat(CELLS_PER_TILE, 0).repeat(CELLS_PER_TILE, 1)

    @cached_property
    def clearance(self) -> NDArray[np.float32]:
        """From each cell of `occupancy` to the nearest wall or the map's edge."""
        free = np.pad(self.occupancy == 0, 1).astype(np.uint8)
        cells = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
        return np.asarray((cells - 0.5) / CELLS_PER_TILE, dtype=np.float32)
