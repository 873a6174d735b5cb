"""How far it is from one thing to another: by the robot's map if it gives distances, and else in straight lines."""

from __future__ import annotations

import math
from array import array
from dataclasses import dataclass, replace
from functools import cached_property

from planbridge_planner.planning import kinds
from planbridge_planner.planning.world import PlanningState
from planbridge_protocol.distances import Distances

_DETOUR_M = 2.0  # of a straight line that leaves its room
_GUESSED_M = 5.0  # to something of which no position is known

Spot = tuple[float, float]


@dataclass(frozen=True)
class MapDistances:
    """What a robot has measured on its map, in little memory, since a planner keeps it for each robot."""

    numbers: dict[str, int]
    metres: array[float]
    from_robot: array[float]

    @classmethod
    def of(cls, given: Distances) -> MapDistances:
        """From the protocol's form."""
        numbers = {name: number for number, name in enumerate(given.places)}
        return cls(numbers, array("f", given.metres), array("f", given.from_robot))

    def once_the_robot_has_moved(self) -> MapDistances:
        """What still holds then."""
        return replace(self, from_robot=array("f"))

    def between(self, start: str, end: str) -> float:
        """Both are among `numbers`."""
        low, high = sorted((self.numbers[start], self.numbers[end]))
        return self.metres[high * (high - 1) // 2 + low] if low != high else 0.0


class Travel:
    """Metres between the spots of a world. Unless it `is_known`, the robot has given no way to tell."""

    def __init__(self, world: PlanningState, on_the_map: MapDistances | None) -> None:
        self._world, self._map, self._start = world, on_the_map, world.at
        self.is_known = bool(on_the_map or world.scene.positions)
        self._entries: dict[str, tuple[str, float] | None] = {}

    def metres(self, start: str, end: str) -> float:
        """Each is a thing or a room."""
        start, end = self._spot(start), self._spot(end)
        if start == end:
            return 0.0
        first, last = self._entry(start), self._entry(end)
        is_one_room = self._room(start) == self._room(end)
        if self._map and first and last and not (is_one_room and (first[1] or last[1])):
            return first[1] + self._map.between(first[0], last[0]) + last[1]
        here, there = self._position(start), self._position(end)
        return (math.dist(here, there) if here and there else _GUESSED_M) + _DETOUR_M * (not is_one_room)

    def from_the_robot(self, end: str) -> float:
        """From where it is in the world as that is now."""
        at = self._world.at
        if self._map and self._map.from_robot and at == self._start and (last := self._entry(self._spot(end))):
            return self._map.from_robot[self._map.numbers[last[0]]] + last[1]
        return _GUESSED_M if at is None else self.metres(at, end)

    def _spot(self, name: str) -> str:
        return self._world.spot(name) if name in self._world.scene.things else self._floors.get(name, name)

    def _room(self, spot: str) -> str | None:
        return self._world.room(spot) if spot in self._world.scene.things else spot

    def _position(self, spot: str) -> Spot | None:
        position = self._world.scene.positions.get(spot)
        return position[:2] if position else self._middles.get(self._room(spot))

    def _entry(self, spot: str) -> tuple[str, float] | None:
        """The nearest place in its room that is on the map, and how far that is."""
        if not self._map:
            return None
        if spot in self._map.numbers:
            return spot, 0.0
        if spot not in self._entries:
            positions, here = self._world.scene.positions, self._position(spot)
            near = self._mapped_in.get(self._room(spot), ())
            options = [(name, math.dist(here, positions[name][:2])) for name in near] if here else []
            self._entries[spot] = min(options, key=lambda option: option[1], default=None)
        return self._entries[spot]

    @cached_property
    def _mapped_in(self) -> dict[str | None, list[str]]:
        found: dict[str | None, list[str]] = {}
        for name in self._map.numbers if self._map else ():
            if name in self._world.rooms and name in self._world.scene.positions:
                found.setdefault(self._world.rooms[name], []).append(name)
        return found

    @cached_property
    def _floors(self) -> dict[str, str]:
        return {room: name for name, room in self._world.rooms.items() if self._world.kind(name) in kinds.GROUND}

    @cached_property
    def _middles(self) -> dict[str | None, Spot]:
        """A room or a floor has no position, so that of its furniture stands for it."""
        spots: dict[str, list[Spot]] = {}
        for name, room in self._world.rooms.items():
            if position := self._world.scene.positions.get(name):
                spots.setdefault(room, []).append(position[:2])
        return {room: (sum(x for x, _ in it) / len(it), sum(y for _, y in it) / len(it)) for room, it in spots.items()}
