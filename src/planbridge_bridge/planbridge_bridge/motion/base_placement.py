"""Free poses for the base, chosen from the map. A thing's own position lies inside an obstacle, so it is no goal."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from planbridge_bridge.config.body import BaseConfig
from planbridge_bridge.motion.workplaces import Workplace
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.world import WorldState
from planbridge_scene.furniture import Room
from planbridge_scene.geometry import Array, Pose, wrap_angle

BEARINGS = 72
DISTANCES = 10
ARRIVAL_SLACK = 0.05  # Nav2 stops near its goal, not on it
ROOM_STEP = 0.15
COMFORT = 0.25  # more free space than this is no better


def suits(workplace: Workplace, base: Pose) -> bool:
    """Whether the job can be done from this pose."""
    offsets = workplace.foci - base.position[:2]
    least, most = workplace.reach
    return bool(workplace.allows(base.position[None, :2])[0]) and any(
        least - ARRIVAL_SLACK <= math.hypot(x, y) <= most
        and abs(wrap_angle(math.atan2(y, x) - base.yaw - workplace.side)) < workplace.arc
        for x, y in offsets
    )


def around(workplace: Workplace, world: WorldState, base: BaseConfig) -> Iterator[Pose]:
    """Base poses from which the job can be done, the best first."""
    if not len(workplace.foci):
        return
    least, most = workplace.reach
    index, heading, distance = (
        axis.ravel()
        for axis in np.meshgrid(
            np.arange(len(workplace.foci)),
            np.linspace(0, math.tau, BEARINGS, endpoint=False) + (workplace.square_to or 0),
            np.linspace(least + ARRIVAL_SLACK, most - ARRIVAL_SLACK, DISTANCES),
        )
    )
    foci = workplace.foci[index.astype(int)]
    spots = foci - distance[:, None] * np.column_stack([np.cos(heading), np.sin(heading)])
    floor = Floor(world, base.radius)
    spare = floor.room_around(spots) - base.radius
    cost = (
        np.abs(distance - (least + most) / 2)
        + 0.3 * np.linalg.norm(foci - workplace.foci[0], axis=1)
        + 0.03 * np.linalg.norm(spots - world.base.position[:2], axis=1)
        + 0.5 * np.maximum(COMFORT - spare, 0)
    )
    if workplace.square_to is not None:
        cost += 0.2 * np.abs(np.sin(2 * (heading - workplace.square_to)))
    # A base pose on the very edge of what the job allows is missed by the first inexact arrival.
    for nudge in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        cost += 0.3 * ~workplace.allows(spots + ARRIVAL_SLACK * np.array(nudge))
    usable = np.flatnonzero((spare >= base.clearance) & workplace.allows(spots))
    for n in usable[np.argsort(cost[usable], kind="stable")]:
        if is_permitted(spots[n], world, base) and not floor.wall_between(spots[n], foci[n]):
            yield Pose.at(spots[n, 0], spots[n, 1], 0, heading[n] - workplace.side)


def within(room: Room, world: WorldState, base: BaseConfig) -> Iterator[Pose]:
    """Poses in a room, those with free space near its middle first."""
    corners, spots = np.array(room.polygon), spots_over(room)
    spare = Floor(world, base.radius).room_around(spots) - base.radius
    cost = 0.2 * np.linalg.norm(spots - corners.mean(axis=0), axis=1) - np.minimum(spare, 2 * COMFORT)
    for n in np.argsort(cost, kind="stable"):
        if spare[n] >= base.clearance and room.contains(spots[n]) and is_permitted(spots[n], world, base):
            x, y = spots[n] - world.base.position[:2]
            yield Pose.at(spots[n, 0], spots[n, 1], 0, math.atan2(y, x))


def spots_over(room: Room) -> Array:
    """A grid over the rectangle round it."""
    low, high = np.min(room.polygon, axis=0), np.max(room.polygon, axis=0)
    xs, ys = (np.linspace(a, b, min(2 + int((b - a) / ROOM_STEP), 100)) for a, b in zip(low, high, strict=True))
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def is_permitted(spot: Array, world: WorldState, base: BaseConfig) -> bool:
    """Whether the base, with its clearance, would stand outside every forbidden zone."""
    return all(zone.distance(spot) > base.radius + base.clearance for zone in world.zones.values())
