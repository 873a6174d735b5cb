"""What a job asks of the pose at which the robot stands."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.perception.floor import distance_to
from planbridge_bridge.world import WorldState
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Array, Box

EDGE_INSET = 0.15
EDGE_STEP = 0.25
FRONT_CONE = math.radians(28)
PERSONAL_SPACE = (0.9, 1.15)
HANDLE_STEPS = 7
MAX_FLOOR_SPOTS = 24
NARROWEST_BAND = 0.2  # of distances at which to stand
LEVEL_HAND_REACH = 0.1  # a level hand gets farther than one that points down

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Workplace:
    """The constraints that a job puts on the base pose.

    The robot must face one of `foci` (rows of x and y, the best first) from a distance within `reach`.
    """

    foci: Array
    reach: tuple[float, float]
    square_to: float | None = None  # a direction with which it should line up, if it can
    allows: Callable[[Array], Mask] = field(default=lambda positions: np.ones(len(positions), dtype=bool))
    side: float = 0.0  # the direction from the base in which the focus must lie, give or take `arc`
    arc: float = math.radians(50)

    def for_arm(self, arm: ArmConfig) -> Workplace:
        return replace(self, side=math.radians(arm.facing_deg), arc=math.radians(arm.arc_deg))


def carrier_of(world: WorldState, name: str) -> Furniture | None:
    """The piece of furniture on or in which a thing lies, however deep."""
    supports = {fact[1]: fact[2] for fact in world.scene.facts if fact[0] in ("ontop", "inside")}
    for _ in supports:
        if name not in supports:
            break
        name = supports[name]
    return world.furniture.get(name)


def for_thing(world: WorldState, name: str, reach: tuple[float, float]) -> Workplace:
    """Where the base may stand to reach a thing, or to face a person at a polite distance."""
    thing = world.things[name]
    focus = np.array([thing.box.center[:2]])
    if thing.is_person:
        return Workplace(focus, PERSONAL_SPACE)
    piece = carrier_of(world, name)
    if piece and reached_from_front(piece, thing.box):
        # The hand lines up outside the front, so the robot stands back by the thing's depth.
        depth = piece.size[0] / 2 - float(piece.frame.inverse().apply(thing.box.center)[0])
        return _in_front(piece, focus[0], (min(reach[0] + depth, reach[1] - NARROWEST_BAND), reach[1]))
    return Workplace(focus, reach, piece.box.yaw if piece else None)


def for_top(piece: Furniture, reach: tuple[float, float]) -> Workplace:
    """Along the edge, the middle of the front first."""
    half = np.maximum(np.array(piece.size[:2]) / 2 - EDGE_INSET, 0)
    xs, ys = (np.linspace(-extent, extent, 1 + 2 * math.ceil(extent / EDGE_STEP)) for extent in half)
    edge = {(x, y) for x in xs for y in (ys[0], ys[-1])} | {(x, y) for x in (xs[0], xs[-1]) for y in ys}
    ordered = sorted(edge, key=lambda spot: (math.dist(spot, (half[0], 0)), spot))
    return Workplace(piece.frame.apply([(x, y, 0) for x, y in ordered])[:, :2], reach, piece.box.yaw)


def for_floor(spots: Array, reach: tuple[float, float]) -> Workplace:
    """Any of these spots, the best first. The arm needs room to bend down, and does not get as far there."""
    least, most = reach
    return Workplace(spots[:MAX_FLOOR_SPOTS], (least + (most - least) / 4, most - (most - least) / 6))


def for_hollow(piece: Furniture, opening: float, reach: tuple[float, float]) -> Workplace:
    """Where the base may stand to reach into a drawer, a cupboard or an open-topped piece."""
    if piece.drawer:
        return Workplace(np.array([pulled_out_part(piece, opening).center[:2]]), reach, piece.box.yaw)
    if piece.has_top:
        return _in_front(piece, piece.frame.apply((max(piece.size[0] / 2 - EDGE_INSET, 0), 0, 0))[:2], reach)
    return for_top(piece, reach) if piece.box.radius > 0.4 else Workplace(np.array([piece.at]), reach, piece.box.yaw)


def for_switch(piece: Furniture, reach: tuple[float, float]) -> Workplace:
    """Where the base may stand to press a piece's button."""
    face, direction = piece.button()
    return Workplace(face[None, :2], reach, piece.box.yaw) if direction[2] else _in_front(piece, face[:2], reach)


def for_handle(piece: Furniture, reach: tuple[float, float], clear: float) -> Workplace:
    """The handle stays in reach and on the robot's side all along its track, and the panel misses the base."""
    reach = (reach[0], reach[1] + LEVEL_HAND_REACH)
    # The hand meets a door that stands wide open from the side; a drawer is pulled from straight ahead.
    least_facing = 0.85 if piece.drawer else -0.3
    openings = np.linspace(0, 1, HANDLE_STEPS)
    handles = [piece.handle(opening) for opening in openings]
    swept = [box for opening in openings for box in piece.moving_solids(opening)]

    def allows(positions: Array) -> Mask:
        fine = distance_to(swept, positions) >= clear
        for handle in handles:
            offset = positions - handle.position[:2]
            distance = np.linalg.norm(offset, axis=1)
            facing = offset @ handle.rotation[:2, 0] / np.maximum(distance, 1e-6)
            fine &= (distance >= reach[0]) & (distance <= reach[1]) & (facing > least_facing)
        return fine

    return Workplace(np.mean([handle.position[:2] for handle in handles], axis=0)[None], reach, None, allows)


def reached_from_front(piece: Furniture, box: Box) -> bool:
    """Whether this box lies under the piece's ceiling, so that the hand must go in through the front."""
    hollow = piece.hollow()
    return bool(hollow and piece.has_top and not piece.drawer and hollow.distance(box.center) == 0)


def pulled_out_part(piece: Furniture, opening: float) -> Box:
    """The part of a drawer's hollow that has nothing above it."""
    hollow = piece.hollow(opening)
    assert hollow and piece.drawer
    length = max(opening * piece.drawer.travel - (piece.size[0] - hollow.size[0]) / 2, 1e-3)
    return Box(((hollow.size[0] - length) / 2, 0, 0), (length, *hollow.size[1:])).seen_from_parent_of(hollow.pose)


def _in_front(piece: Furniture, focus: Array, reach: tuple[float, float]) -> Workplace:
    def allows(positions: Array) -> Mask:
        offset = positions - focus
        return np.asarray(offset @ piece.frame.rotation[:2, 0] >= math.cos(FRONT_CONE) * np.linalg.norm(offset, axis=1))

    return Workplace(focus[None], reach, piece.box.yaw, allows)
