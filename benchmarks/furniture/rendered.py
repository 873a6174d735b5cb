"""Depth frames of a simulator's world, with a camera's noise and a robot's localisation error."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furniture_map import Corners
from planbridge_bridge.perception.view import Lens, View
from planbridge_bridge.world import FloorMap
from planbridge_scene.geometry import Pose, rotation_about
from planbridge_sim.files.world_file import WALL_HEIGHT, WorldFile, category_of
from planbridge_sim.physics.home import SimHome
from planbridge_sim.sensors import floor_sensing, rendering, visuals

OPTICAL = np.array([[0.0, 0, 1], [-1, 0, 0], [0, -1, 0]])
MISSED, MISNAMED = 0.2, 0.1
WRONG_NAMES = ("table.n.02", "bed.n.01", "chair.n.01", "cabinet.n.01", "ashcan.n.01", "box.n.01")

Names = list[tuple[str, float, Corners]]


@dataclass(frozen=True)
class Mount:
    """A camera on a robot. By default, the butler's."""

    height: float = 1.6
    tilt: float = 0.61
    field_of_view_deg: float = 96


LOW = Mount(0.3, 0.0, 70)


class Photographer:
    """People are left out, as the bridge blanks them."""

    def __init__(
        self,
        world: WorldFile,
        mount: Mount,
        seed: int,
        error: float = 0.03,
        width: int = 640,
        more: Sequence[visuals.Visual] = (),
    ) -> None:
        self.world, self._mount, self._error, self._random = world, mount, error, np.random.default_rng(seed)
        self._lens = rendering.Pinhole(width, width * 3 // 4, mount.field_of_view_deg)
        parts = [("", look) for look in (*visuals.walls(world, WALL_HEIGHT), *visuals.floors(world), *more)]
        for name, piece in world.furniture.items():
            parts += [(name, look) for look in visuals.carcass(piece, False) + visuals.door_or_drawer(piece, 0)]
        parts += [(name, look) for name, thing in SimHome(world).things.items() for look in visuals.movable(thing)]
        self._owners, self._looks = np.array([name for name, _ in parts]), [look for _, look in parts]

    def take(self, x: float, y: float, yaw: float) -> tuple[DepthFrame, Names]:
        lens, random = self._lens, self._random
        mount = Pose(np.array([0, 0, self._mount.height]), rotation_about((0, 1, 0), self._mount.tilt) @ OPTICAL)
        picture = rendering.render(self._looks, Pose.at(x, y, 0, yaw) @ mount, lens)
        depth = np.where(np.isfinite(picture.depth), picture.depth, np.float32(np.nan))
        depth += random.standard_normal(depth.shape, np.float32) * (0.0015 + 0.002 * depth**2)
        depth[random.random(depth.shape, np.float32) < 0.01] = np.nan
        dx, dy, turn = random.normal(0, self._error / math.sqrt(2), 3) * (1, 1, 0.4)
        optics = Lens((lens.width, lens.height), (lens.focal, lens.focal), lens.centre, (0.3, 2.5))
        return DepthFrame(depth, View(Pose.at(x + dx, y + dy, 0, yaw + turn) @ mount, optics)), self._names(picture)

    def tour(self, spacing: float = 1.5, turns: int = 6) -> Iterator[tuple[DepthFrame, Names]]:
        for x, y in viewpoints(self.world, spacing):
            first = self._random.uniform(0, math.tau)
            for turn in range(turns):
                yield self.take(x, y, first + turn * math.tau / turns)

    def _names(self, picture: rendering.Rendering) -> Names:
        named: Names = []
        index = picture.index[::4, ::4]
        for name in sorted(set(self._owners[np.unique(index[index >= 0])]) - {""}):
            rows, columns = np.nonzero((self._owners == name)[index] & (index >= 0))
            if len(rows) > 20 and self._random.random() > MISSED:
                box = 4 * np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], float)
                left, top, right, bottom = box + self._random.normal(0, 0.04, 4) * np.tile(box[2:] - box[:2], 2)
                label = self._random.choice(WRONG_NAMES) if self._random.random() < MISNAMED else category_of(name)
                named.append((str(label), self._random.uniform(0.3, 0.9), (left, top, right, bottom)))
        return named


def floor_map_of(world: WorldFile) -> FloorMap:
    corner, cells = floor_sensing.occupancy(world)
    return FloorMap(Pose.at(*corner), floor_sensing.CELL, cells)


def viewpoints(world: WorldFile, spacing: float) -> list[tuple[float, float]]:
    """Places with room for a robot, about so far apart."""
    x1, y1, x2, y2 = world.bounds
    boxes = [*world.wall_boxes(), *(piece.box for piece in world.furniture.values())]
    places = [(x, y) for x in np.arange(x1, x2, 0.2).tolist() for y in np.arange(y1, y2, 0.2).tolist()]
    indoors = [place for place in places if any(room.contains(place) for room in world.rooms.values())]
    room = {place: min(box.floor_distance(place) for box in boxes) for place in indoors}
    chosen: list[tuple[float, float]] = []
    for place in sorted(room, key=lambda place: -room[place]):
        if room[place] > 0.45 and all(math.dist(place, other) > spacing for other in chosen):
            chosen.append(place)
    return chosen
