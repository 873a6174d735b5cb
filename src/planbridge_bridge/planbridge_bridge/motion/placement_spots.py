"""Free spots at which a held thing can be set down."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.perception.floor import distance_to
from planbridge_scene.geometry import Array, Box, Point, Pose, point, wrap_angle

STEP = 0.02
MAX_SPOTS_A_SIDE = 80
EDGE_MARGIN = 0.03
THING_MARGIN = 0.025
HAND_MARGIN = 0.02  # beside the open hand
HAND_THICKNESS = 0.06
DISTINCT = 0.07  # spots closer than this would fail alike
BEYOND_THE_ARC = 1.2  # a base pose keeps a margin that a spot does not need


@dataclass(frozen=True)
class Payload:
    """A held thing."""

    size: Point
    hand_heading: float  # on the compass, when the thing's own yaw is 0
    release_width: float  # of the hand


@dataclass(frozen=True)
class Surface:
    """Where a thing may be placed. The bottom of `area` is what it will stand on."""

    area: Box
    walled: bool = False  # whether the open hand must fit within the area too
    overhang: bool = False  # whether it is enough that the thing's centre is over the area


def free_spots(
    surface: Surface, load: Payload, others: Sequence[Box], arm: ArmConfig, base: Pose, cost: Callable[[Array], Array]
) -> Iterator[Box]:
    """Where the thing would stand, cheapest first. An infinite cost rules a spot out."""
    area = surface.area
    xs, ys = (np.linspace(-s / 2, s / 2, 1 + 2 * min(int(s / STEP / 2), MAX_SPOTS_A_SIDE // 2)) for s in area.size[:2])
    spots = area.pose.apply(np.stack(np.meshgrid(xs, ys, [0.0]), axis=-1).reshape(-1, 3))[:, :2]
    distance = np.linalg.norm(spots - base.position[:2], axis=1)
    costs = cost(spots)
    slim = min(load.size[:2]) / 2
    usable = np.flatnonzero(
        (distance >= arm.reach[0])
        & (distance <= arm.reach[1])
        & (distance_to(others, spots) > slim)
        & np.isfinite(costs)
    )
    given: list[Array] = []
    for spot in spots[usable[np.argsort(costs[usable], kind="stable")]]:
        toward = bearing(base, spot)
        aside = abs(wrap_angle(toward - base.yaw - math.radians(arm.facing_deg)))
        if aside > BEYOND_THE_ARC * math.radians(arm.arc_deg) or any(math.dist(spot, it) < DISTINCT for it in given):
            continue
        square = toward - math.remainder(toward - area.yaw, math.pi / 2)
        for heading in (square, square + math.copysign(math.pi / 2, wrap_angle(toward - square))):
            thing = Box(point([*spot, area.bottom + load.size[2] / 2]), load.size, heading - load.hand_heading)
            hand = Box(thing.center, (HAND_THICKNESS, load.release_width + 2 * HAND_MARGIN, 1), heading)
            if _fits(surface, thing, hand) and all(
                other.floor_gap(thing) > THING_MARGIN and other.floor_gap(hand) > 0 for other in others
            ):
                given.append(spot)
                yield thing
                break


def _fits(surface: Surface, thing: Box, hand: Box) -> bool:
    area = surface.area
    if surface.overhang:
        return True
    from_the_edge = min(EDGE_MARGIN, min(area.size[:2]) / 8)  # or hardly anything would fit into a small box
    for box, margin in [(thing, from_the_edge), *([(hand, EDGE_MARGIN / 2)] if surface.walled else [])]:
        corners = (box.footprint() - area.center[:2]) @ area.pose.rotation[:2, :2]
        if (np.abs(corners) > np.array(area.size[:2]) / 2 - margin).any():
            return False
    return True
