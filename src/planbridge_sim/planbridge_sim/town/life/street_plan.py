"""Ways for a round base, found on the tiles. A graph of corners would have thousands of points here."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from planbridge_sim.motion.roadmap import Roadmap, Spot
from planbridge_sim.town.life.streets import CELLS_PER_TILE, Streets

SHORTCUT_ROOM = 0.2


class StreetPlan(Roadmap):
    """A `Roadmap` that searches the town's tiles, and reads clearance from a grid."""

    def __init__(self, streets: Streets, radius: float) -> None:
        super().__init__([], radius)
        self._streets, self._clearance = streets, streets.clearance

    def room_at(self, spot: Spot) -> float:
        if not (0 <= spot[0] < self._streets.width and 0 <= spot[1] < self._streets.height):
            return -self.radius
        return float(self._clearance[int(spot[1] * CELLS_PER_TILE), int(spot[0] * CELLS_PER_TILE)]) - self.radius

    def room_along(self, start: Spot, end: Spot) -> float:
        line = np.linspace(start, end, 2 + int(math.dist(start, end) * CELLS_PER_TILE))
        columns, rows = (line * CELLS_PER_TILE).astype(int).T
        return float(self._clearance[rows, columns].min()) - self.radius

    def way(self, start: Spot, goal: Spot) -> list[Spot] | None:
        """Through the middles of tiles, leaving out those that a straight line can skip."""
        streets = self._streets
        if not (tiles := streets.path(streets.tile_at(start), streets.tile_at(goal))):
            return None
        points, way = [*map(streets.middle_of, tiles), goal], [start]
        for point, following in pairwise(points):
            if self.room_along(way[-1], following) < SHORTCUT_ROOM:
                way.append(point)
        return [*way[1:], goal]
