"""The town in a robot's terms: arenas are rooms, sectors are places, and game objects are things."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from planbridge_scene.taxonomy import synset_for
from planbridge_scene.yaml_file import FileError
from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.town.assets import Tile
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.life.streets import Streets

MAX_SIDE = 300  # tiles, of which each is a hundred cells of the robots' map
DEVICES = (
    *("computer", "cooking area", "fountain", "game console", "lamp", "microphone", "piano"),
    *("pump", "radio", "shower", "stove", "television", "toaster"),
)


@dataclass(frozen=True)
class Arena:
    """A room of the town, with the tiles that it covers."""

    name: str  # an address: hobbs_cafe.cafe
    sector: str
    label: str
    tiles: list[Tile]
    middle: Tile

    @property
    def description(self) -> str:
        room = self.label if self.label[:1].isupper() else f"the {self.label}"
        return self.sector if self.label.lower() in self.sector.lower() else f"{room} in {self.sector or 'town'}"


@dataclass(frozen=True)
class GameObject:
    """A thing of the town, with the tiles that it covers. `room` is None if it is in no arena."""

    name: str
    label: str
    address: str  # the subject of its events
    room: str | None
    tiles: list[Tile]
    tile: Tile  # the one at which robots and residents use it

    @property
    def is_device(self) -> bool:
        return self.label in DEVICES

    @property
    def state_topic(self) -> str:
        return "/devices/" + re.sub(r"[\W_]+", "_", self.name) + "/on"


class Directory:
    """The town's rooms, places and things by name. Raises FileError if the town is too large for robots."""

    def __init__(self, env: TownEnv) -> None:
        if max(env.maze_width, env.maze_height) > MAX_SIDE:
            raise FileError(f"{env.maze_asset_path}: robots need a town of at most {MAX_SIDE} by {MAX_SIDE} tiles")
        self.streets = Streets(env.collision_maze)
        arenas: dict[tuple[str, str], list[Tile]] = defaultdict(list)
        sectors: dict[str, list[Tile]] = defaultdict(list)
        objects: dict[str, list[Tile]] = defaultdict(list)
        for y, row in enumerate(env.tiles):
            for x, tile in enumerate(row):
                sectors[tile["sector"]].append((x, y))
                if tile["arena"]:
                    arenas[tile["sector"], tile["arena"]].append((x, y))
                if tile["game_object"]:
                    objects[env.get_tile_path((x, y), "game_object")].append((x, y))
        # How soon a walk from the middle of the street comes to each tile.
        self.connected = self._street(env, arenas.values())
        self.outdoors = [tile for tile in self.connected if not env.access_tile(tile)["sector"]] or [*self.connected]

        self.arenas: dict[str, Arena] = {}
        rooms: dict[tuple[str, str], str] = {}
        for key, tiles in arenas.items():
            name = rooms[key] = _unused(".".join(map(_name, filter(None, key))), self.arenas)
            self.arenas[name] = Arena(name, *key, tiles, self._middle(env, tiles))
        self.entrances: dict[str, Tile] = {}  # of each sector: the middle of its arena that is nearest to the street
        for sector, tiles in sectors.items():
            if sector:
                inside = [arena for arena in self.arenas.values() if arena.sector == sector]
                first = min(inside, key=lambda arena: min(map(self._remoteness, arena.tiles)), default=None)
                name = _unused(_name(sector), [*self.entrances, *self.arenas])
                self.entrances[name] = first.middle if first else self._middle(env, tiles)

        self.things: dict[str, GameObject] = {}
        counts: Counter[str] = Counter()
        for address, tiles in objects.items():
            details = env.access_tile(tiles[0])
            label, room = details["game_object"].lower(), rooms.get((details["sector"], details["arena"]))
            counts[category := synset_for(label)] += 1
            name = f"{category}_{counts[category]}"
            self.things[name] = GameObject(name, label, address, room, tiles, self._middle(env, tiles))

    def outline(self, arena: Arena) -> list[Spot]:
        """Of the part that has its middle."""
        mask = np.zeros(self.streets.blocked.shape, np.uint8)
        mask[tuple(np.array(arena.tiles).T[::-1])] = 1
        parts = cv2.connectedComponents(mask, connectivity=4)[1]
        # At double size each pixel has one corner of its tile, so the contour can be moved onto the tiles' edges.
        doubled = (parts == parts[arena.middle[::-1]]).astype(np.uint8).repeat(2, 0).repeat(2, 1)
        contour = cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        corners = [(float(x), float(self.streets.height - y)) for x, y in ((contour[:, 0] + 1) // 2).tolist()]
        return [corner for index, corner in enumerate(corners) if corner != corners[index - 1]]

    def _street(self, env: TownEnv, arenas: Iterable[list[Tile]]) -> dict[Tile, int]:
        """It is the free area that leads into the most arenas. The largest may be the land beyond the fence."""
        areas = cv2.connectedComponents((~self.streets.blocked).astype(np.uint8), connectivity=4)[1]
        entered = Counter(area for tiles in arenas for area in {int(areas[y, x]) for x, y in tiles} if area)
        if not entered:
            raise FileError(f"{env.maze_asset_path}: robots need a town with an arena that has a free tile")
        tiles = [(x, y) for y, x in np.argwhere(areas == entered.most_common(1)[0][0]).tolist()]
        centre = np.mean(tiles, axis=0).tolist()
        start = min(tiles, key=lambda tile: (bool(env.access_tile(tile)["sector"]), math.dist(tile, centre)))
        return {tile: order for order, (tile, _) in enumerate(self.streets.flood(start))}

    def _remoteness(self, tile: Tile) -> float:
        return self.connected.get(tile, math.inf)

    def _middle(self, env: TownEnv, tiles: list[Tile]) -> Tile:
        """The most central of the tiles that can best be stood on."""
        centre = np.mean(tiles, axis=0).tolist()

        def unfitness(tile: Tile) -> tuple[bool, bool, bool, float]:
            details = env.access_tile(tile)
            return (
                tile not in self.connected,
                details["collision"],
                bool(details["game_object"]),
                math.dist(tile, centre),
            )

        return min(tiles, key=unfitness)


def _name(words: str) -> str:
    """`Lin family's house` is `lin_family_house`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", words.lower()))) or "unnamed"


def _unused(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    return next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(names) + 2))) if one not in names)
