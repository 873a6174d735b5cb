"""How far the base has to drive between the furniture, the rooms and what lies on the floor."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from planbridge_bridge.perception.floor import OCCUPIED, distance_to
from planbridge_bridge.perception.furniture_state import FLOOR, MAP_SLACK
from planbridge_bridge.world import FloorMap, WorldState
from planbridge_protocol.distances import MAX_PLACES, Distances
from planbridge_scene.geometry import Array, Box
from planbridge_scene.scene import SUPPORTS

FINEST, COARSEST = 0.1, 0.3  # the side of a node; larger ones would join the two sides of a wall
MAX_NODES = 30_000  # one search holds the GIL, and this many take about 5 ms
FARTHEST_STOP = 1.5  # from what the robot stops for
BEFORE_THE_FRONT = 0.4
SAME_SPOT = 0.3


@dataclass(frozen=True)
class _Target:
    """The robot stops as near as it can to `spot`, with no wall between itself and `box`."""

    spot: tuple[float, float]
    box: Box


class TravelTable:
    """Keeps the searches that still hold. Its method blocks, so it is for one thread at a time off the event loop."""

    def __init__(self, radius: float) -> None:
        self._radius = radius
        self._grid: _Grid | None = None
        self._searched: dict[str, tuple[_Target, int | None]] = {}
        self._fields: dict[int, NDArray[np.float32]] = {}  # from a node to every node

    def measure(self, world: WorldState) -> Distances | None:
        """Between the places that the robot can reach. None without a map, or on one that is too large."""
        if not world.floor_map:
            return None
        if not (self._grid and self._grid.stands_for(world.floor_map)):
            self._grid, self._searched, self._fields = _Grid(world.floor_map, self._radius), {}, {}
        grid = self._grid
        if (here := grid.node_at(world.base.position[:2])) is None:
            return None
        self._searched = {
            name: self._stop(grid, name, target, here) for name, target in islice(_targets(world), MAX_PLACES)
        }
        stops = {name: node for name, (_, node) in self._searched.items() if node is not None}
        self._fields = {
            node: self._fields[node] if node in self._fields else grid.search(node) for node in stops.values()
        }
        nodes = list(stops.values())
        return Distances(
            places=list(stops),
            metres=[round(it, 1) for n, node in enumerate(nodes) for it in self._fields[node][nodes[:n]].tolist()],
            from_robot=[round(float(self._fields[node][here]), 1) for node in nodes],
        )

    def _stop(self, grid: _Grid, name: str, target: _Target, here: int) -> tuple[_Target, int | None]:
        """What only seems to move, by a detector's noise, keeps its stop."""
        earlier, node = self._searched.get(name, (target, None))
        if (
            node is not None
            and grid.parts[node] == grid.parts[here]
            and math.dist(earlier.spot, target.spot) < SAME_SPOT
        ):
            return earlier, node
        return target, grid.stop_for(target, here)


def _targets(world: WorldState) -> Iterator[tuple[str, _Target]]:
    """The most useful first. What rests on furniture is as far as that, and people do not stay."""

    def at(x: float, y: float) -> _Target:
        return _Target((x, y), Box((x, y, 0), (0, 0, 0)))

    for name, room in world.rooms.items():
        yield world.floors[name], at(*np.add(np.min(room.polygon, axis=0), np.max(room.polygon, axis=0)) / 2)
    for name, piece in world.furniture.items():
        x, y, _ = piece.frame.apply((piece.size[0] / 2 + BEFORE_THE_FRONT, 0, 0))
        yield name, _Target((x, y), piece.box)
    for name, place in world.places.items():
        yield name, at(*place.at)
    lying = {fact[1] for fact in world.scene.facts if fact[0] in SUPPORTS and world.scene.things.get(fact[2]) == FLOOR}
    for name, thing in sorted(world.things.items()):
        if name in lying and not thing.is_living:
            yield name, _Target(thing.box.center[:2], thing.box)


class _Grid:
    """The cells on which the robot fits, coarsened to a graph of bounded size. It is empty if that cannot be done."""

    def __init__(self, floor_map: FloorMap, radius: float) -> None:
        self._map, cell = floor_map, floor_map.resolution
        free = ((floor_map.cells >= 0) & (floor_map.cells < OCCUPIED)).astype(np.uint8)
        left, low, width, height = cv2.boundingRect(free)
        room = cv2.distanceTransform(np.pad(free[low : low + height, left : left + width], 1), cv2.DIST_L2, 5)
        fits = room[1:-1, 1:-1] * cell >= radius - cell / 2
        step = max(round(FINEST / cell), math.ceil(math.sqrt(np.count_nonzero(fits) / MAX_NODES)), 1)
        fits &= step * cell <= COARSEST + 1e-6
        fits = np.pad(fits, [(0, -size % step) for size in fits.shape])
        nodes = np.asarray(fits.reshape(fits.shape[0] // step, step, fits.shape[1] // step, step).any(axis=(1, 3)))
        local = ((np.argwhere(nodes)[:, ::-1] + 0.5) * step + (left, low)) * cell
        self._spots = local @ floor_map.origin.rotation[:2, :2].T + floor_map.origin.position[:2]
        self._graph = _graph_of(nodes, step * cell)
        self.parts = connected_components(self._graph)[1] if len(local) else np.empty(0)

    def stands_for(self, floor_map: FloorMap) -> bool:
        """A map server may send the same map again and again."""
        known = self._map
        is_same = known is floor_map or (
            known.resolution == floor_map.resolution
            and np.array_equal(known.origin.position, floor_map.origin.position)
            and np.array_equal(known.origin.rotation, floor_map.origin.rotation)
            and np.array_equal(known.cells, floor_map.cells)
        )
        self._map = floor_map if is_same else known
        return is_same

    def node_at(self, spot: Array) -> int | None:
        gaps = np.linalg.norm(self._spots - spot, axis=1)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= FARTHEST_STOP else None

    def stop_for(self, target: _Target, here: int) -> int | None:
        """One that can be reached from `here`."""
        gaps = np.linalg.norm(self._spots - target.spot, axis=1)
        near = np.flatnonzero((gaps <= FARTHEST_STOP + target.box.radius) & (self.parts == self.parts[here]))
        nearest_first = near[np.argsort(gaps[near])]
        for some in np.array_split(nearest_first, [16]):  # one of the first few nearly always does
            if len(some) and len(clear := some[~self._walls_between(self._spots[some], target.box)]):
                return int(clear[0])
        return int(nearest_first[0]) if len(near) else None

    def search(self, node: int) -> NDArray[np.float32]:
        return np.asarray(dijkstra(self._graph, indices=node), dtype=np.float32)

    def _walls_between(self, spots: Array, box: Box) -> NDArray[np.bool_]:
        grid, count = self._map, min(2 + int(2 * (FARTHEST_STOP + box.radius) / self._map.resolution), 200)
        lines = np.linspace(spots, np.array(box.center[:2]), count, axis=1).reshape(-1, 2)
        local = (lines - grid.origin.position[:2]) @ grid.origin.rotation[:2, :2] / grid.resolution
        rows, columns = np.clip(local[:, ::-1].astype(int), 0, np.subtract(grid.cells.shape, 1)).T
        is_wall = (grid.cells[rows, columns] >= OCCUPIED) & (distance_to([box], lines) > MAP_SLACK / 2)
        return np.asarray(is_wall.reshape(len(spots), count).any(axis=1))


def _graph_of(nodes: NDArray[np.bool_], side: float) -> sparse.csr_matrix:
    """Each node is joined to its eight neighbours."""
    cells = np.argwhere(nodes) + 1
    numbers = np.full(np.add(nodes.shape, 2), -1, np.int32)
    numbers[tuple(cells.T)] = np.arange(len(cells))
    moves = np.array([(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right])
    ends = np.array([numbers[tuple((cells + move).T)] for move in moves])
    move, starts = np.nonzero(ends >= 0)
    return sparse.csr_matrix((np.hypot(*moves.T)[move] * side, (starts, ends[move, starts])), (len(cells),) * 2)
