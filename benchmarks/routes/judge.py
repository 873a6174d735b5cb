"""Path lengths on an occupancy map, and the best orders. It shares no code with the bridge or the planner."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Room

RADIUS = 0.3
# With the knight's moves, a path on the grid is at most 3% longer than the true one.
_MOVES = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))


def drivable(floor_map: FloorMap) -> np.ndarray:
    """The largest connected set of cells on which the robot fits."""
    labels, _ = ndimage.label(ndimage.distance_transform_edt(floor_map.cells == 0) * floor_map.resolution >= RADIUS)
    return labels == 1 + np.bincount(labels.ravel())[1:].argmax()


def centres(floor_map: FloorMap, cells: np.ndarray) -> np.ndarray:
    """Of rows and columns, as x and y."""
    local = (cells[:, ::-1] + 0.5) * floor_map.resolution
    return local @ floor_map.origin.rotation[:2, :2].T + floor_map.origin.position[:2]


class Paths:
    """A stop is the number of a cell of the map, at the map's own resolution."""

    def __init__(self, floor_map: FloorMap) -> None:
        cells = np.argwhere(drivable(floor_map))
        numbers = np.full(np.add(floor_map.cells.shape, 4), -1)
        numbers[tuple((cells + 2).T)] = range(len(cells))
        ends = np.array([numbers[tuple((cells + 2 + move).T)] for move in _MOVES])
        moves, starts = np.nonzero(ends >= 0)
        lengths = np.hypot(*np.transpose(_MOVES))[moves] * floor_map.resolution
        graph = sparse.csr_matrix((lengths, (starts, ends[moves, starts])), shape=(len(cells),) * 2)
        graph = graph + graph.T
        self._from = cache(lambda stop: dijkstra(graph, indices=stop).astype(np.float32))
        self.spots = centres(floor_map, cells)

    def stop_near(self, point: Sequence[float], room: Room) -> int:
        nearest_first = np.argsort(np.linalg.norm(self.spots - point[:2], axis=1))
        return next(int(stop) for stop in nearest_first if room.contains(self.spots[stop]))

    def metres(self, start: int, end: int) -> float:
        return float(self._from(start)[end])


def held_karp(legs: np.ndarray, weight: Callable[[np.ndarray, int], np.ndarray | float]) -> np.ndarray:
    """For each stop, the least cost of all the others after it.

    `weight(done, stop)` multiplies the leg to a stop, for sets of stops as bits. It is infinite to rule that leg out.
    """
    count = len(legs)
    sets = np.arange(1 << count)
    sizes = sum((sets >> stop) & 1 for stop in range(count))
    rest = np.full((1 << count, count), np.inf, np.float32)
    rest[-1] = 0
    for size in range(count - 1, 0, -1):
        layer = sets[sizes == size]
        for stop in range(count):
            done = layer[(layer >> stop) & 1 == 0]
            step = np.reshape(weight(done, stop), (-1, 1)) * (legs[:, stop] + 1e-9)
            rest[done] = np.minimum(rest[done], step + rest[done | 1 << stop, stop][:, None])
    return rest[1 << np.arange(count), np.arange(count)]


def best_tidying(paths: Paths, start: int, jobs: Sequence[tuple[int, int]], doors: Sequence[int]) -> float:
    """One thing at a time, from its stop to its destination's. An empty hand opens the `doors` beforehand."""
    trips = [*jobs, *((door, door) for door in doors)]
    needs = [1 << len(jobs) + doors.index(end) if end in doors else 0 for _, end in jobs] + [0] * len(doors)
    legs = np.array([[paths.metres(end, begin) for begin, _ in trips] for _, end in trips])
    rest = held_karp(legs, lambda done, trip: np.where(done & needs[trip] == needs[trip], 1, math.inf))
    empty = min(paths.metres(start, begin) + rest[n] for n, (begin, _) in enumerate(trips) if not needs[n])
    return float(empty) + sum(paths.metres(end, begin) for begin, end in jobs)


def best_search(paths: Paths, stops: Sequence[int], chances: Sequence[float]) -> Callable[[int], float]:
    """The least expected metres from a start, for a thing that is at each stop by this chance, or else nowhere."""
    sets = np.arange(1 << len(stops))
    unfound = (1 - sum(((sets >> n) & 1) * chance for n, chance in enumerate(chances))).astype(np.float32)
    legs = np.array([[paths.metres(start, end) for end in stops] for start in stops], np.float32)
    rest = held_karp(legs, lambda done, _: unfound[done])
    return lambda start: float(min(paths.metres(stop, start) + rest[n] for n, stop in enumerate(stops)))
