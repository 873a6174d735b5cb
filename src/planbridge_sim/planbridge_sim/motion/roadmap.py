"""Shortest ways for a round base between the footprints of obstacles, on a graph of points around their corners."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence

import numpy as np

from planbridge_scene.geometry import Array, Box

Spot = tuple[float, float]
COMFORT = 0.1  # a way that leaves less room than this costs more
RINGS = (0.16, 0.03)  # room at the graph's points; the tight ring is tried only if the wide one leads nowhere


class Roadmap:
    """A visibility graph for a base of the given radius, in metres."""

    def __init__(self, obstacles: Sequence[Box], radius: float) -> None:
        self.radius = radius
        # Points on the floor are complex numbers here, so that a turn is a product.
        self._centres = np.array([complex(*box.center[:2]) for box in obstacles], dtype=complex)
        self._turns = np.exp(1j * np.array([box.yaw for box in obstacles]))
        self._half_x, self._half_y = np.array([box.size[:2] for box in obstacles]).reshape(-1, 2).T / 2
        signs = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])[:, None]
        self._corners = signs.real * self._half_x + 1j * signs.imag * self._half_y
        self._outwards = signs / math.sqrt(2)

    def room_at(self, spot: Spot) -> float:
        """Between the base's rim and the nearest obstacle; negative if they overlap."""
        return float(self._room(np.array([complex(*spot)]))[0])

    def room_along(self, start: Spot, end: Spot) -> float:
        return float(self._room_along(complex(*start), np.array([complex(*end)]))[0])

    def way(self, start: Spot, goal: Spot) -> list[Spot] | None:
        """The points to drive through after `start`. A base that stands too close to something may move away."""
        for count in range(1, len(RINGS) + 1):
            points = np.concatenate([[complex(*start), complex(*goal)], *map(self._ring, RINGS[:count])])
            if found := self._search(points):
                return [(float(points[index].real), float(points[index].imag)) for index in found]
        return None

    def _search(self, points: Array) -> list[int] | None:
        """A* from point 0 to point 1."""
        rooms, to_goal = self._room(points), np.abs(points - points[1])
        costs, settled = np.full(len(points), np.inf), np.zeros(len(points), dtype=bool)
        costs[0] = 0
        queue: list[tuple[float, list[int]]] = [(0.0, [0])]
        while queue:
            _, way = heapq.heappop(queue)
            if (here := way[-1]) == 1:
                return way[1:]
            if settled[here]:
                continue
            settled[here] = True
            room = self._room_along(points[here], points)
            unavoidable = np.minimum(np.minimum(rooms, rooms[here]), COMFORT)
            through = costs[here] + np.abs(points - points[here]) + 20 * np.maximum(unavoidable - room, 0) + 0.05
            for index in np.flatnonzero((room >= min(0, rooms[here] - 1e-6)) & (through < costs)):
                costs[index] = through[index]
                heapq.heappush(queue, (through[index] + to_goal[index], [*way, int(index)]))
        return None

    def _ring(self, room: float) -> Array:
        outwards = self._outwards * np.exp(1j * math.pi / 8 * np.array([-1, 1]))[:, None, None]
        local = self._corners + outwards * (self.radius + room) / math.cos(math.pi / 8)
        points = (local * self._turns + self._centres).ravel()
        return np.asarray(points[self._room(points) > min(room, COMFORT) / 2])

    def _room(self, points: Array) -> Array:
        local = (points[:, None] - self._centres) / self._turns
        beyond_x, beyond_y = np.abs(local.real) - self._half_x, np.abs(local.imag) - self._half_y
        distances = np.hypot(np.maximum(beyond_x, 0), np.maximum(beyond_y, 0))
        return np.asarray(distances.min(1, initial=1e3) - self.radius)

    def _room_along(self, start: complex, ends: Array) -> Array:
        begin, along = (start - self._centres) / self._turns, (ends[:, None] - start) / self._turns
        middle = begin + along / 2
        crosses = (
            (np.abs(middle.real) <= self._half_x + np.abs(along.real) / 2)
            & (np.abs(middle.imag) <= self._half_y + np.abs(along.imag) / 2)
            & (np.abs((middle * along.conj()).imag) <= self._half_x * abs(along.imag) + self._half_y * abs(along.real))
        )
        corners = (self._corners - begin)[:, None]
        share = np.clip((corners * along.conj()).real / (np.abs(along) ** 2 + 1e-12), 0, 1)
        passing = np.where(crosses, -1, np.abs(corners - share * along).min(0)).min(1, initial=1e3) - self.radius
        return np.asarray(np.minimum(passing, np.minimum(self._room(ends), self._room(np.array([start])))))
