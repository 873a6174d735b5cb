"""Brings the furniture that is believed in line with what depth has shown: the file is a hint, and the sensors win."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.mapping.furniture_map import FurnitureMap, SeenPiece
from planbridge_bridge.perception.view import View
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Box

ASTRAY = 0.6  # how far from its believed place a piece is looked for
SAME_LEVEL, SAME_SIDES = 0.15, 0.15
TOUCHING = 0.05
MOST_OF_IT = 0.8
WORTH_TELLING = (0.1, 0.03)  # an error of place, and of height


class Furnishing:
    """Reconciles the believed furniture with the measured.

    `furniture` is what is believed, and the other methods change it. It is for one thread at a time.
    """

    def __init__(self) -> None:
        self.map = FurnitureMap()
        self.furniture: dict[str, Furniture] = {}
        self.found: set[str] = set()  # the pieces that only the sensors know, and whose shape may yet change
        self.missing: set[str] = set()  # those whose place has been seen empty
        self.seen: dict[str, SeenPiece] = {}  # what this map shows of the found ones
        self._as_given: dict[str, Furniture] = {}

    def begin_from(self, furniture: Mapping[str, Furniture]) -> None:
        """A piece that somebody else has changed meanwhile is theirs from now on."""
        same = {name for name, piece in furniture.items() if self.furniture.get(name) == piece}
        self._as_given = {name: self._as_given[name] if name in same else it for name, it in furniture.items()}
        self.furniture, self.found, self.missing = dict(furniture), self.found & same, self.missing & same

    def correct(self, views: Sequence[View] | None, floor_map: FloorMap | None) -> None:
        """Fit each piece that these views bear on to the evidence, or with None every piece."""
        for name, piece in self.furniture.items():
            if views is None or any(_bears_on(view, piece.box) for view in views):
                located = self.map.locate(piece, floor_map)
                self.missing = self.missing - {name} if located else self.missing | {name}
                self.furniture[name] = located or piece

    def discover(self, floor_map: FloorMap | None, taken: Collection[str], may_rename: bool) -> dict[str, str]:
        """Add what no known piece accounts for. Returns the new name of each piece that has turned out another kind."""
        given = [piece for name, piece in self.furniture.items() if name not in self.found | self.missing]
        earlier, self.seen, renamed = self.seen, {}, dict[str, str]()
        pieces = [it for it in self.map.pieces(floor_map) if not any(_is_part(it.furniture, of) for of in given)]
        for seen in sorted(pieces, key=lambda it: -_area(it.furniture)):
            name = self._same_place(seen.furniture) or self._same_shape(seen.furniture)
            if name and name not in self.found:
                self._move(name, seen.furniture, floor_map)
            elif name and name not in earlier and _is_less(seen, self.furniture[name]):
                continue  # an earlier survey saw more of it
            else:
                is_another_kind = name and seen.is_named and seen.furniture.category != self.furniture[name].category
                if not name or (may_rename and is_another_kind):
                    new = self._free_name(seen.furniture, {*taken, *renamed})
                    renamed.update({name: new} if name else {})
                    name = new
                self._adopt(name, seen)
        for name in {*renamed, *(self.found & (earlier.keys() | self.missing) - self.seen.keys())}:
            self._drop(name)
        return renamed

    def applied_to(self, plan: FloorPlan) -> FloorPlan:
        """A plan as the files have it, with the corrections that still hold."""
        given = plan.furniture.items()
        furniture = {name: self.furniture[name] if self._as_given.get(name) == it else it for name, it in given}
        for name in self.found & furniture.keys():  # as it was rounded for its file
            self.furniture[name] = self._as_given[name] = furniture[name]
        return replace(plan, furniture=furniture)

    def errors(self) -> dict[str, str]:
        """In words, for each piece of the owner's that is not as given."""
        errors = dict.fromkeys(self.missing - self.found, "is not where it was said to be, nor near there")
        for name in self.furniture.keys() - self.found - self.missing:
            piece, given = self.furniture[name], self._as_given[name]
            off, higher = math.dist(piece.at, given.at), piece.size[2] - given.size[2]
            parts = [f"{off:.2f} m from where it was said to be, at [{piece.at[0]:.2f}, {piece.at[1]:.2f}]"]
            parts = parts * (off > WORTH_TELLING[0])
            parts += [f"{piece.size[2]:.2f} m high, and not {given.size[2]:.2f}"] * (abs(higher) > WORTH_TELLING[1])
            errors.update({name: f"is {', and '.join(parts)}"} if parts else {})
        return errors

    def _same_place(self, seen: Furniture) -> str | None:
        names = [name for name in self.found - self.seen.keys() if _is_part(seen, self.furniture[name])]
        return min(names, key=lambda name: math.dist(self.furniture[name].at, seen.at), default=None)

    def _same_shape(self, seen: Furniture) -> str | None:
        """A piece that has left its place, if just one looks like this."""
        names = [name for name in self.missing if _looks_like(seen, self.furniture[name])]
        return names[0] if len(names) == 1 else None

    def _move(self, name: str, seen: Furniture, floor_map: FloorMap | None) -> None:
        piece = self.furniture[name]
        is_turned = (piece.size[0] > piece.size[1]) != (seen.size[0] > seen.size[1])
        there = piece.model_copy(update={"at": seen.at, "facing_deg": seen.facing_deg + 90 * is_turned})
        self.furniture[name] = self.map.locate(there, floor_map) or there
        self.missing.discard(name)

    def _adopt(self, name: str, seen: SeenPiece) -> None:
        """A piece stays of the kind that its name says."""
        kind = self.furniture.get(name, seen.furniture).category
        self.furniture[name] = self._as_given[name] = seen.furniture.model_copy(update={"category": kind})
        self.seen[name] = seen
        self.found.add(name)
        self.missing.discard(name)

    def _drop(self, name: str) -> None:
        del self.furniture[name], self._as_given[name]
        self.found.discard(name)
        self.missing.discard(name)

    def _free_name(self, piece: Furniture, taken: Collection[str]) -> str:
        names = (f"{piece.category}_{n}" for n in count(1))
        return next(name for name in names if name not in self.furniture and name not in taken)


def _bears_on(view: View, box: Box) -> bool:
    steps = np.linspace(-0.5, 0.5, 5)
    grid = np.stack(np.meshgrid(steps, steps, (-0.5, 0, 0.5)), axis=-1).reshape(-1, 3)
    return bool(view.frames(box.pose.apply(grid * np.add(box.size, (2 * ASTRAY, 2 * ASTRAY, 0)))).any())


def _is_part(seen: Furniture, of: Furniture) -> bool:
    is_level = of.box.bottom - SAME_LEVEL <= seen.size[2] <= of.size[2] + SAME_LEVEL
    is_within = of.box.floor_distance(seen.at) <= TOUCHING or seen.box.floor_distance(of.at) <= TOUCHING
    return is_level and is_within


def _looks_like(seen: Furniture, piece: Furniture) -> bool:
    sides = np.subtract(sorted(seen.size[:2]), sorted(piece.size[:2]))
    return bool(np.abs(sides).max() <= SAME_SIDES and abs(seen.size[2] - piece.size[2]) <= SAME_LEVEL)


def _is_less(seen: SeenPiece, known: Furniture) -> bool:
    return bool(len(seen.unseen)) and _area(seen.furniture) < MOST_OF_IT * _area(known)


def _area(piece: Furniture) -> float:
    return piece.size[0] * piece.size[1]
