"""The last centimetres before a hand moves: what a fresh depth image says against what the robot believes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.handles import aligned_to_handle
from planbridge_bridge.mapping.obstacle_boxes import obstacle_boxes
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, thinned
from planbridge_bridge.mapping.remeasuring import remeasured_piece, remeasured_thing
from planbridge_bridge.mapping.surfaces import SupportSurface, find_surfaces
from planbridge_bridge.perception.view import Mask
from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Array, Box, Point

COLUMNS = 320  # of the image in which obstacles are looked for
MAX_OBSTACLES = 48
# How far beside each kind of thing a point is still part of it. Furniture is on the map, which TF may be off.
BESIDE_FURNITURE, BESIDE_A_DOOR, BESIDE_A_THING, BESIDE_THE_LIVING = 0.05, 0.1, 0.025, 0.25
SKIN = 0.012  # over a surface, beyond the noise
ON_THE_FLOOR = 0.03
OFF_LEVEL = 0.06  # how far a tilted TF may put a known surface from its height
TRUNK = (0.3, 0.3, 2.0)  # the least room that a robot takes up over its base
ROUND_THE_TARGET, ROUND_THE_HAND = 0.01, 0.08


def seen_closely(world: WorldState, frames: Sequence[DepthFrame], name: str, spot: Point, horizon: float) -> WorldState:
    """With the thing `name` and the surfaces within `horizon` of the base as measured, and all else as obstacles.

    The hand is to work at `spot`.
    """
    surfaces = [find_surfaces(frame) for frame in frames]
    all_surfaces = [surface for each in surfaces for surface in each]
    pieces = {
        key: remeasured_piece(world, key, all_surfaces, spot)
        for key, piece in world.furniture.items()
        if piece.box.floor_distance(world.base.position) < horizon
    }
    clouds = [OrganisedCloud.of(thinned(frame, math.ceil(frame.depth.shape[1] / COLUMNS))) for frame in frames]
    for cloud in clouds if name in pieces else ():
        pieces[name] = aligned_to_handle(pieces[name], world.openings.get(name, 0.0), cloud)
    world = replace(world, furniture={**world.furniture, **pieces})
    for frame in sorted(frames, key=lambda frame: frame.view.distance(spot)):
        if box := remeasured_thing(world, name, frame):
            world = replace(world, things={**world.things, name: replace(world.things[name], box=box)})
            break
    obstacles: list[Box] = []
    for cloud, own in zip(clouds, surfaces, strict=True):
        unexplained, clear = _unexplained(world, cloud, own, horizon), list(_to_keep_clear(world, name))
        obstacles += obstacle_boxes(cloud, unexplained, clear, spot, MAX_OBSTACLES // len(frames))
    return replace(world, obstacles=obstacles)


def _unexplained(world: WorldState, cloud: OrganisedCloud, surfaces: Sequence[SupportSurface], horizon: float) -> Mask:
    found: Mask = np.linalg.norm(cloud.points[..., :2] - world.base.position[:2], axis=-1) < horizon
    points, noise = cloud.points[found], 2 * cloud.scatter[found]
    known = points[:, 2] < ON_THE_FLOOR + noise
    for surface in surfaces:
        on_it = np.abs(surface.above(points)) < SKIN + noise
        known |= on_it & (points[:, 2] < 2 * OFF_LEVEL if abs(surface.height) < OFF_LEVEL else False)
        for solid in _solids_under(world, surface):
            known |= on_it & _within(solid, points, BESIDE_FURNITURE, OFF_LEVEL)
    for box, beside, over in _known(world):
        if box.floor_distance(world.base.position) < horizon + beside:
            known |= _within(box, points, beside + noise, over + noise)
    found[found] = ~known
    return found


def _solids_under(world: WorldState, surface: SupportSurface) -> Iterator[Box]:
    """Those whose top it is, as a tilted TF shows it."""
    for piece in world.furniture.values():
        for solid in piece.fixed_solids():
            is_level = abs(surface.height - solid.top) < 2 * SKIN
            if is_level and solid.floor_distance(surface.centre) < BESIDE_FURNITURE:
                yield solid


def _known(world: WorldState) -> Iterator[tuple[Box, float, float]]:
    """Each box, with how far beside it and over it a point may be its own."""
    for name, piece in world.furniture.items():
        opening = world.openings.get(name, 0.0)
        yield from ((solid, BESIDE_FURNITURE, SKIN) for solid in piece.fixed_solids())
        yield from ((solid, BESIDE_A_DOOR, SKIN) for solid in piece.moving_solids(opening))
        if piece.handled:
            yield Box((0, 0, 0), (0, 0, 0)).seen_from_parent_of(piece.handle(opening)), BESIDE_A_DOOR, 2 * BESIDE_A_DOOR
        if piece.switch:
            yield Box(piece.switch.at, (0, 0, 0)).seen_from_parent_of(piece.frame), BESIDE_A_DOOR, BESIDE_FURNITURE
    for thing in world.things.values():
        margin = BESIDE_THE_LIVING if thing.is_living else BESIDE_A_THING
        yield thing.box, margin, margin


def _to_keep_clear(world: WorldState, name: str) -> Iterator[Box]:
    """A box is larger than what is in it. It must not take in the target, nor pin the robot where it is."""
    yield Box((0, 0, TRUNK[2] / 2), TRUNK).seen_from_parent_of(world.base)
    if thing := world.things.get(name):
        raised = 2 * ROUND_THE_TARGET + SKIN  # it touches what it stands on
        box = thing.box.grown(ROUND_THE_TARGET)
        yield replace(box, center=(*box.center[:2], box.center[2] + raised))
    for hand in world.hands.values():
        yield Box((0, 0, 0), (2 * ROUND_THE_HAND,) * 3).seen_from_parent_of(hand.pose)
        if hand.held and hand.held in world.things:
            yield world.things[hand.held].box


def _within(box: Box, points: Array, beside: Array | float, over: Array | float) -> Mask:
    beyond = np.abs((points - box.center) @ box.pose.rotation) - np.array(box.size) / 2
    return np.asarray((np.maximum(beyond[:, 0], beyond[:, 1]) < beside) & (beyond[:, 2] < over))
