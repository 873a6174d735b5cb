"""One floor plan from the robot's file and the home file."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.home_file import HomeFile, PicturedFurniture
from planbridge_bridge.store import precedence
from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.yaml_file import error_at


class HomeSources:
    """Merges the two files. The owner's entries in either win over the survey's."""

    def __init__(self, robot: FloorPlan, home: HomeFile) -> None:
        self.robot, self.home = robot, home
        self.own = FloorPlan(
            {**robot.rooms, **home.rooms},
            {**robot.places, **home.places},
            {**robot.furniture, **_plain(home.furniture)},
            {**home.forbidden_zones, **robot.zones},
        )

    def check(self, path: Path) -> None:
        """Raises FileError, with the line of the home file at `path`."""
        taken = dict.fromkeys([*self.robot.rooms, *self.robot.places, *self.robot.furniture], "the robot's file")
        for section in ("rooms", "places", "furniture"):
            for name in getattr(self.home, section):
                if name in taken:
                    raise error_at(path, (section, name), f"{taken[name]} has this name too; remove or rename one")
                taken[name] = f"the section `{section}`"
        for name in self.home.forbidden_zones.keys() & self.robot.zones.keys():
            raise error_at(path, ("forbidden_zones", name), "the robot's file has this name too; remove or rename one")

    @cached_property
    def surveyed_rooms(self) -> dict[str, Room]:
        """Those that count, by the survey's names."""
        return {
            name: room
            for name, room in self.home.surveyed.rooms.items()
            if not precedence.is_covered_room(room, self.own.rooms.values())
            and not precedence.is_deleted_room(room, self.home.deleted.rooms)
        }

    @cached_property
    def surveyed_pieces(self) -> dict[str, PicturedFurniture]:
        """Those that count, by the survey's names."""
        return {name: piece for name, piece in self._undeleted.items() if name not in self._owners}

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """The plan's name for each surveyed entry that counts. The owner may have taken the survey's."""
        entries = [*(("rooms", it) for it in self.surveyed_rooms), *(("furniture", it) for it in self.surveyed_pieces)]
        taken, wanted = {*self.own.rooms, *self.own.places, *self.own.furniture}, {name for _, name in entries}
        names = {}
        for section, name in entries:
            names[section, name] = precedence.free_name(name, taken | wanted) if name in taken else name
            taken.add(names[section, name])
        return names

    @cached_property
    def plan(self) -> FloorPlan:
        rooms = {self.names["rooms", name]: room for name, room in self.surveyed_rooms.items()}
        pieces = {self.names["furniture", name]: piece for name, piece in _plain(self.surveyed_pieces).items()}
        own = self.own
        return FloorPlan({**own.rooms, **rooms}, own.places, {**own.furniture, **pieces}, own.zones)

    @cached_property
    def pictures(self) -> dict[str, str]:
        """By the plan's names. A piece of the owner's has the picture of the surveyed one that it stands for."""
        seen = {mine: self.home.surveyed.furniture[name] for name, mine in reversed(self._owners.items())}
        shown = {self.names["furniture", name]: piece for name, piece in self.surveyed_pieces.items()}
        return {
            name: it.picture for each in (self.home.furniture, seen, shown) for name, it in each.items() if it.picture
        }

    def surveyed_as(self, name: str) -> list[PicturedFurniture]:
        """The surveyed pieces that one of the owner's stands for."""
        return [self.home.surveyed.furniture[seen] for seen, mine in self._owners.items() if mine == name]

    def twins_of(self, entry: Room | Furniture) -> list[Room | Furniture]:
        """The surveyed entries of nearly its place and size."""
        if isinstance(entry, Room):
            return [room for room in self.home.surveyed.rooms.values() if precedence.is_same_room(room, entry)]
        return [piece for piece in self.home.surveyed.furniture.values() if precedence.is_same_piece(piece, entry)]

    @cached_property
    def _undeleted(self) -> dict[str, PicturedFurniture]:
        pieces, deleted = self.home.surveyed.furniture, self.home.deleted.furniture
        return {name: piece for name, piece in pieces.items() if not precedence.is_deleted_piece(piece, deleted)}

    @cached_property
    def _owners(self) -> dict[str, str]:
        # The deleted ones take part, or a piece that the owner has nudged would take its neighbour for itself.
        return precedence.covered_pieces(self.own.furniture, self.home.surveyed.furniture)


def _plain(pieces: Mapping[str, PicturedFurniture]) -> dict[str, Furniture]:
    return {name: piece.without_picture() for name, piece in pieces.items()}
