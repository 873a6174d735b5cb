"""Where the base should stand, and which way it should face, for its cameras to show some points."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from planbridge_bridge.config.body import BaseConfig
from planbridge_bridge.motion.base_placement import is_permitted
from planbridge_bridge.perception.floor import Floor, distance_to
from planbridge_bridge.perception.view import Mask, View
from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Array, Pose

HEADINGS = 24
BEARINGS = 16
DISTANCES = 6
FARTHEST = 4.0
ONE_STOP = 1.5  # metres of driving that take as long as stopping to look
# Nav2 stops near its goal and not on it, so the edges of the picture and of the range are not counted on.
NARROWER = 1.08
SHORTER = 0.1
ANOTHER_VIEWPOINT = 0.3
SAME_HEIGHT = 0.1

Unobstructed = Callable[[Array, Array], Mask]


class Viewpoints:
    """View planning for the base. `mounts` are the views of the detectors' cameras in the base's frame."""

    def __init__(self, base: BaseConfig, mounts: Sequence[View], unobstructed: Unobstructed) -> None:
        self._base, self._unobstructed = base, unobstructed
        self._mounts = [_with_a_margin(mount) for mount in mounts]
        # A head's many views have much the same obstacles, which take longest to work out.
        self._by_height: dict[float, list[View]] = {}
        for mount in self._mounts:
            height = float(mount.pose.position[2])
            alike = next((known for known in self._by_height if abs(known - height) < SAME_HEIGHT), height)
            self._by_height.setdefault(alike, []).append(mount)

    def best(self, world: WorldState, points: Array, avoid: Sequence[Pose]) -> tuple[Pose | None, Mask]:
        """The pose that shows most for the least driving, and the points that it shows. Without one, those given up.

        It is sought round the nearest point, so that the work does not grow with the room.
        """
        here = world.base.position
        nearest = int(np.linalg.norm(points[:, :2] - here[:2], axis=1).argmin())
        best: tuple[float, Pose | None, Mask] = (0.0, None, np.arange(len(points)) == nearest)
        for spot in self._spots(world, points[nearest], avoid):
            shown = self._shown_from(spot, points)
            gains = shown.sum(axis=1) * shown[:, nearest]
            if (worth := gains.max() / (ONE_STOP + math.dist(spot, here[:2]))) > best[0]:
                heading = _middle_of(gains == gains.max())
                best = worth, Pose.at(spot[0], spot[1], 0, heading * math.tau / HEADINGS), shown[heading]
        return best[1], best[2]

    def _spots(self, world: WorldState, focus: Array, avoid: Sequence[Pose]) -> list[Array]:
        farthest = min(max((mount.lens.range[1] for mount in self._mounts), default=0.0), FARTHEST)
        angles = np.linspace(0, math.tau, BEARINGS, endpoint=False)
        rings = np.linspace(self._base.radius + 0.25, 0.8 * farthest, DISTANCES)[:, None, None]
        spots = (focus[:2] + rings * np.column_stack([np.cos(angles), np.sin(angles)])).reshape(-1, 2)
        # A door may be anywhere on its track by now.
        doors = [box for piece in world.furniture.values() for at in (0.5, 1) for box in piece.moving_solids(at)]
        room = np.minimum(Floor(world, self._base.radius).room_around(spots), distance_to(doors, spots))
        free = spots[room >= self._base.radius + self._base.clearance]
        return [
            spot
            for spot in (world.base.position[:2], *free)
            if is_permitted(spot, world, self._base)
            and all(math.dist(spot, pose.position[:2]) >= ANOTHER_VIEWPOINT for pose in avoid)
        ]

    def _shown_from(self, spot: Array, points: Array) -> Mask:
        """For each heading, which points."""
        x, y = (points[:, :2] - spot).T
        cos, sin = (f(np.linspace(0, math.tau, HEADINGS, endpoint=False))[:, None] for f in (np.cos, np.sin))
        local = np.stack(np.broadcast_arrays(cos * x + sin * y, cos * y - sin * x, points[:, 2]), axis=-1)
        shown = np.zeros(local.shape[:2], dtype=bool)
        for height, mounts in self._by_height.items():
            framed = np.any([mount.frames(local.reshape(-1, 3)) for mount in mounts], axis=0).reshape(shown.shape)
            clear = np.asarray(framed.any(axis=0))
            clear[clear] = self._unobstructed(np.array([*spot, height]), points[clear])
            shown |= framed & clear
        return shown


def _with_a_margin(mount: View) -> View:
    (across, down), (least, most) = mount.lens.focal, mount.lens.range
    lens = replace(mount.lens, focal=(across * NARROWER, down * NARROWER), range=(least, most - SHORTER))
    return View(mount.pose, lens)


def _middle_of(equals: Mask) -> int:
    """Among equally good headings, the one that has most of them on both sides."""
    neighbours = sum(np.roll(equals, shift) / abs(shift) for shift in (-3, -2, -1, 1, 2, 3))
    return int(np.argmax(equals * (1 + neighbours)))
