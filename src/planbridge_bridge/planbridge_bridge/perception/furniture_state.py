"""The fixed surroundings, and how far each door and drawer is open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.perception.floor import distance_to
from planbridge_bridge.perception.view import Mask
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import OPEN_ABOVE, Furniture
from planbridge_scene.geometry import Array, Box
from planbridge_scene.scene import category_in_name
from planbridge_scene.taxonomy import is_a, synset_for

FLOOR = "floor.n.01"
WIDE_ABOVE = 0.6  # the opening from which a hand can work inside
OPEN_MARGIN = 0.04  # how far past either limit an opening must go, either way, to change the fact
MAP_SLACK = 0.1  # a map's cells spill this far around the furniture
BEFORE_A_WALL = 0.06  # the localisation's error, and the depth's

Where = Sequence[float] | Array


class TrackedFurniture:
    """A piece of furniture as it stands now."""

    def __init__(self, name: str, furniture: Furniture, room: str) -> None:
        self.is_open = self.is_wide_open = False
        self.opening = 0.0
        self.describe(name, furniture, room)

    def describe(self, name: str, furniture: Furniture, room: str) -> None:
        self.name, self.furniture, self.room = name, furniture, room
        self.category = synset_for(furniture.category or category_in_name(name) or name)
        self.box = furniture.box
        self.set_opening(self.opening if furniture.handled else 0.0)

    def set_opening(self, opening: float) -> None:
        self.opening = opening
        self.is_open = opening > OPEN_ABOVE + (-OPEN_MARGIN if self.is_open else OPEN_MARGIN)
        self.is_wide_open = opening > WIDE_ABOVE + (-OPEN_MARGIN if self.is_wide_open else OPEN_MARGIN)
        self.hollow = self.furniture.hollow(opening)
        self.solids = self.furniture.solids(opening)
        self.handle = self.furniture.handle(opening).position if self.furniture.handled else None

    def is_called(self, category: str) -> bool:
        return is_a(category, self.category) or is_a(self.category, category)

    @property
    def shows_inside(self) -> bool:
        """A door that is only ajar still hides what is behind it."""
        return not self.furniture.handled or self.opening > 0.5


class FurnitureState:
    """The one store of furniture, rooms and places."""

    def __init__(self, plan: FloorPlan) -> None:
        self.floor_map: FloorMap | None = None
        self.names: set[str] = set()
        self.pieces: dict[str, TrackedFurniture] = {}
        self.floors: dict[str, str] = {}  # by room
        self.rearrange(plan, {})

    def rearrange(self, plan: FloorPlan, renamed: Mapping[str, str]) -> None:
        """A piece that stays, under whichever name, keeps its opening, and a room the name of its floor."""
        self.plan, self.rooms = plan, plan.rooms
        names = {*plan.furniture, *plan.places, *plan.rooms}
        self._default_room = next(name for name in ("room", "home", f"room_{len(names)}") if name not in names)
        known, pieces = {renamed.get(name, name): piece for name, piece in self.pieces.items()}, {}
        for name, furniture in plan.furniture.items():
            pieces[name] = known.get(name) or TrackedFurniture(name, furniture, "")
            pieces[name].describe(name, furniture, self.room_at(furniture.at))
        floors = {renamed.get(room, room): floor for room, floor in self.floors.items() if floor not in names}
        taken = names | {*floors.values()}
        free = (floor for n in count(1) if (floor := f"{FLOOR}_{n}") not in taken)
        self.pieces = pieces
        self.floors = {room: floors.get(room) or next(free) for room in (*plan.rooms, self._default_room)}
        self.names.clear()  # the tracks hold this very set
        self.names.update(names, self.floors.values())

    def room_at(self, where: Where) -> str:
        return next((name for name, room in self.rooms.items() if room.contains(where)), self._default_room)

    def handle_near(self, where: Where, within: float) -> tuple[TrackedFurniture, float] | None:
        """The piece whose handle can be at this point, and the opening at which it is."""
        fits = [
            (*piece.furniture.opening_nearest(where), piece)
            for piece in self.pieces.values()
            if (handled := piece.furniture.handled) and abs(handled.handle_height - where[2]) <= within
        ]
        best = min(fits, key=lambda fit: fit[1], default=None)
        return (best[2], best[0]) if best and best[1] <= within else None

    def is_furniture(self, box: Box) -> bool:
        """Whether a detected box is one of the pieces, which a detector may well recognise too."""
        return any(
            max(box.size) > max(piece.box.size) / 2
            and box.radius > piece.box.radius / 2
            and box.bottom < piece.box.top - max(box.size[2] / 2, 0.02)
            and piece.box.floor_distance(box.center) == 0
            and box.top > piece.box.top - 0.15
            for piece in self.pieces.values()
        )

    def wall_between(self, start: Where, end: Where) -> bool:
        return bool(self.walls_between(start, np.array([end]))[0])

    def walls_between(self, start: Where, ends: Array) -> Mask:
        """For each row of `ends`. By the map, in which furniture is no wall, or else by the rooms."""
        room = self.room_at(start)
        if (floor_map := self.floor_map) is None:
            return np.array([self.room_at(end) != room for end in ends.tolist()], dtype=bool)
        longest = np.linalg.norm(ends[:, :2] - start[:2], axis=1).max(initial=0)
        lines = np.linspace(start[:2], ends[:, :2], min(int(longest / floor_map.resolution * 2) + 2, 2000), axis=1)
        occupied = _occupied(floor_map, lines)
        walls: Mask = np.asarray(self._less_furniture(occupied, lines).any(axis=1))
        for n in np.flatnonzero(occupied.any(axis=1) & ~walls):  # a wall may stand right behind a piece
            walls[n] = self.room_at(ends[n]) != room
        return walls

    def on_walls(self, points: Array) -> Mask:
        """Which rows lie on or just before what the map shows, and is no furniture."""
        if self.floor_map is None:
            return np.zeros(len(points), dtype=bool)
        around = points[:, None, :2] + BEFORE_A_WALL * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
        return np.asarray(self._less_furniture(_occupied(self.floor_map, around), around).any(axis=1))

    def _less_furniture(self, occupied: Mask, spots: Array) -> Mask:
        walled = occupied.copy()
        walled[occupied] = distance_to([piece.box for piece in self.pieces.values()], spots[occupied]) > MAP_SLACK
        return walled


def _occupied(floor_map: FloorMap, spots: Array) -> Mask:
    local = (spots - floor_map.origin.position[:2]) @ floor_map.origin.rotation[:2, :2]
    columns, rows = np.moveaxis(np.floor(local / floor_map.resolution).astype(int), -1, 0)
    height, width = floor_map.cells.shape
    occupied: Mask = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    occupied[occupied] = floor_map.cells[rows[occupied], columns[occupied]] > 50
    return occupied
