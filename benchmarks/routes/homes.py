"""Homes with walls: the simulator's worlds, generated floor plans, and real maps with generated furniture."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, product
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

from benchmarks.rooms import read_map
from benchmarks.routes.judge import RADIUS, centres, drivable
from planbridge_bridge.mapping.rooms import rooms_of
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.sensors.floor_sensing import CELL, occupancy

ROOMS, DOORWAY, APART = 6, 1.1, 1.5
NOOK = 0.5  # square metres that furniture may cut off
_DOOR = {"inside": {"floor": 0.7}, "door": {"hinge": "right", "handle_height": 0.95}}
_TOP, _CUPBOARD = {"size": (0.5, 0.9, 0.7)}, {"size": (0.5, 0.5, 1.3), **_DOOR}
# What stands together in one room. With the floors, that makes 16 places, for which the best order is still quick.
_SUITES = (
    {"countertop.n.01_1": _TOP, "fridge.n.01_1": _CUPBOARD},
    {"dining_table.n.01_1": _TOP, "sofa.n.01_1": _TOP},
    {"bed.n.01_1": _TOP, "wardrobe.n.01_1": _CUPBOARD},
    {"desk.n.01_1": _TOP, "shelf.n.01_1": _TOP},
    {"coffee_table.n.01_1": _TOP},
    {"bench.n.01_1": _TOP},
)


@dataclass(frozen=True)
class Home:
    name: str
    floor_map: FloorMap
    rooms: dict[str, Room]
    furniture: dict[str, Furniture]

    def room_of(self, piece: str) -> Room:
        return next(room for room in self.rooms.values() if room.contains(self.furniture[piece].at))


def in_front(piece: Furniture, by: float) -> np.ndarray:
    return piece.frame.apply((piece.size[0] / 2 + by, 0, 0))[:2]


def simulated() -> Iterator[Home]:
    folders = find_file("world", "house").parent, Path(__file__).parents[1] / "unmeasured" / "worlds"
    for path in (path for folder in folders for path in sorted(folder.glob("*.yaml"))):
        if len((world := read_yaml(path, WorldFile)).rooms) > 1:
            yield _home_of(path.stem, world)


def generated(seed: int) -> Home:
    """Rooms on a grid, with just enough doorways to reach them all, or one more. So neighbours may be far apart."""
    dice = random.Random(f"plan {seed}")
    xs, ys = ([0, *accumulate(round(dice.uniform(3, 5), 1) for _ in range(count))] for count in (3, 2))
    cells = list(product(range(3), range(2)))
    pairs = [(a, b) for a in cells for b in cells if a < b and math.dist(a, b) == 1]
    part, spare, walls = {cell: cell for cell in cells}, dice.random() < 0.3, []
    for a, b in dice.sample(pairs, len(pairs)):
        start = np.array([xs[b[0]], ys[b[1]]])
        end = np.array([xs[a[0] + 1], ys[a[1] + 1]])
        if part[a] == part[b] and not spare:
            walls.append([start, end])
            continue
        spare &= part[a] != part[b]
        part = {cell: part[a] if it == part[b] else it for cell, it in part.items()}
        along, at = (end - start) / math.dist(start, end), dice.uniform(0.2, math.dist(start, end) - DOORWAY - 0.2)
        walls += [[start, start + at * along], [start + (at + DOORWAY) * along, end]]
    walls.append([(0, 0), (xs[-1], 0), (xs[-1], ys[-1]), (0, ys[-1]), (0, 0)])
    rooms = {f"room_{n + 1}": {"corners": [(xs[i], ys[j]), (xs[i + 1], ys[j + 1])]} for n, (i, j) in enumerate(cells)}
    walls = [np.array(wall).tolist() for wall in walls]
    world = WorldFile.model_validate({"version": 1, "start": {"at": (1.5, 1.5)}, "rooms": rooms, "walls": walls})
    return _furnished(_home_of(f"plan {seed}", world), dice)


def mapped(folder: Path, seed: int) -> Iterator[Home]:
    """The rooms are those that the bridge finds, or six of them."""
    for file in sorted(folder.rglob("*.yaml")):
        floor_map, dice = read_map(file), random.Random(f"map {seed}")
        spots = centres(floor_map, np.argwhere(drivable(floor_map)))
        found = [Room(corners=it.corners) for it in rooms_of(floor_map)]
        rooms = [it for it in found if it.contains(spots[np.linalg.norm(spots - middle(it), axis=1).argmin()])]
        named = {f"room_{n + 1}": room for n, room in enumerate(dice.sample(rooms, min(ROOMS, len(rooms))))}
        yield _furnished(Home(file.parent.name, floor_map, named, {}), dice)


def middle(room: Room) -> np.ndarray:
    return np.add(np.min(room.polygon, axis=0), np.max(room.polygon, axis=0)) / 2


def _home_of(name: str, world: WorldFile) -> Home:
    corner, cells = occupancy(world)
    pieces = {name: it.model_dump(include=set(Furniture.model_fields)) for name, it in world.furniture.items()}
    furniture = {name: Furniture.model_validate(piece) for name, piece in pieces.items()}
    return Home(name, FloorMap(Pose.at(*corner, 0), CELL, cells), dict(world.rooms), furniture)


def _furnished(home: Home, dice: random.Random) -> Home:
    """Each piece has its back to a wall, and wide floor before it."""
    floor_map, furniture = home.floor_map, dict[str, Furniture]()
    gap = ndimage.distance_transform_edt(floor_map.cells == 0) * floor_map.resolution
    floor = drivable(floor_map)
    by_a_wall = np.argwhere(floor & (gap < 0.41))
    up, right = (slope[tuple(by_a_wall.T)] for slope in np.gradient(gap))
    away = np.column_stack([up, right]) / np.maximum(np.hypot(up, right), 1e-9)[:, None]
    ahead = np.clip(by_a_wall + np.rint(away * 0.8 / floor_map.resolution).astype(int), 0, np.subtract(gap.shape, 1))
    is_roomy = gap[tuple(ahead.T)] > 1.0
    facings = np.degrees(np.arctan2(up, right) + floor_map.origin.yaw)
    sites = list(zip(centres(floor_map, by_a_wall)[is_roomy].tolist(), facings[is_roomy].tolist(), strict=True))
    dice.shuffle(sites)
    rooms = dice.sample(list(home.rooms.values()), len(home.rooms))
    for number, suite in enumerate(_SUITES):
        room = rooms[number % len(rooms)]
        for name, shape in suite.items():
            for at, facing_deg in sites:
                if room.contains(at) and all(math.dist(at, other.at) > APART for other in furniture.values()):
                    piece = Furniture.model_validate({"at": at, "facing_deg": facing_deg, **shape})
                    if not _blocks_a_way(piece, floor_map, floor):
                        furniture[name], floor_map = piece, _with(piece, floor_map)
                        floor &= ~_covered(piece, floor_map, RADIUS)
                        break
    return replace(home, floor_map=floor_map, furniture=furniture)


def _covered(piece: Furniture, floor_map: FloorMap, margin: float) -> np.ndarray:
    corners = floor_map.origin.inverse().apply([(x, y, 0) for x, y in piece.box.grown(margin).footprint()])[:, :2]
    outline = (corners / floor_map.resolution).astype(np.int32)
    return cv2.fillConvexPoly(np.zeros(floor_map.cells.shape, np.uint8), outline, 1) > 0


def _with(piece: Furniture, floor_map: FloorMap) -> FloorMap:
    return replace(floor_map, cells=np.where(_covered(piece, floor_map, 0), 100, floor_map.cells).astype(np.int8))


def _blocks_a_way(piece: Furniture, floor_map: FloorMap, floor: np.ndarray) -> bool:
    sizes = np.sort(np.bincount(ndimage.label(floor & ~_covered(piece, floor_map, RADIUS + 0.1))[0].ravel())[1:])
    return bool(sizes[:-1].sum() * floor_map.resolution**2 > NOOK)
