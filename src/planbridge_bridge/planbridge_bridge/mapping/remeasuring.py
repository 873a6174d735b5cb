"""A known thing's box and a known piece's heights, taken again from depth."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.surfaces import SupportSurface
from planbridge_bridge.mapping.thing_boxes import LARGEST, segmented_thing
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.world import WorldState
from planbridge_scene.furniture import PANEL, Furniture
from planbridge_scene.geometry import Box, Point

SAME_HEIGHT = 0.004
WRONG_HEIGHT = 0.12  # the most by which a piece's height is put right
MIN_SHARE, ENOUGH_AREA = 0.2, 0.15  # of a piece's top that must be seen
SAME_BOX = 0.008  # beyond a pixel's width
ASTRAY = 0.06  # how far from its box a thing is looked for
HIDDEN = 0.15  # the share of a thing's picture from which the rest is not relied on
ROUNDS = 3
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


def remeasured_piece(world: WorldState, name: str, surfaces: Sequence[SupportSurface], spot: Point) -> Furniture:
    """With its top and the floor of its hollow as high as they are seen to be, near `spot`."""
    piece = world.furniture[name]
    (depth, width, top), inside = piece.size, piece.inside
    own = [
        surface
        for surface in surfaces
        if piece.box.floor_distance(surface.centre) == 0
        and surface.area > min(MIN_SHARE * depth * width, ENOUGH_AREA)
        and not any(_is_its_top(surface, thing.box) for thing in world.things.values())
    ]
    heights = [it.height_at(*spot[:2]) if it.beyond(np.array(spot)) < ASTRAY else it.height for it in own]
    halfway = (inside.floor + top) / 2 if inside else -math.inf
    if piece.has_top and (seen := _corrected(top, [it for it in heights if it > halfway])) != top:
        underside = max(piece.underside + seen - top, 0.0) if piece.underside else 0.0
        if inside and inside.ceiling:
            inside = inside.model_copy(update={"ceiling": min(inside.ceiling, seen - PANEL / 2)})
        underside = min(underside, inside.floor) if inside else underside
        piece = piece.model_copy(update={"size": (depth, width, seen), "underside": underside, "inside": inside})
    if inside and not piece.drawer:
        floor = max(_corrected(inside.floor, [it for it in heights if it <= halfway]), piece.underside)
        piece = piece.model_copy(update={"inside": inside.model_copy(update={"floor": floor})})
    hollow = piece.hollow()
    return piece if piece.size[2] > 0 and (not hollow or hollow.size[2] > 0) else world.furniture[name]


def _is_its_top(surface: SupportSurface, thing: Box) -> bool:
    return thing.distance(surface.centre) < SAME_BOX and surface.area < 1.5 * thing.size[0] * thing.size[1]


def _corrected(height: float, seen: Sequence[float]) -> float:
    """By the first, and so the largest, of the surfaces that could be it."""
    found = next((it for it in seen if abs(it - height) < WRONG_HEIGHT), height)
    return found if abs(found - height) > SAME_HEIGHT else height


def remeasured_thing(world: WorldState, name: str, frame: DepthFrame) -> Box | None:
    """None if this image does not show it whole and apart from others. Its own box if that agrees."""
    thing = world.things.get(name)
    if not thing or thing.is_living or max(thing.box.size) > LARGEST:
        return None
    box = known = thing.box
    slack = SAME_BOX + frame.view.distance(known.center) / min(frame.view.lens.focal)
    # A box that is off, or too small, takes in only a part of the thing. That part leads to the rest.
    for _ in range(ROUNDS):
        pixels = _in_the_image(box, frame)
        if not (pixels and (found := segmented_thing(frame, pixels))):
            return None
        box, last = found, box
        if _agree(box, last, slack):
            break
    if _agree(box, known, slack):
        return known
    is_near = box.floor_gap(known) < ASTRAY and max(box.bottom - known.top, known.bottom - box.top) < ASTRAY
    others = [it.box for key, it in world.things.items() if key != name]
    is_another = any(box.grown(-SAME_BOX).overlaps(other.grown(-SAME_BOX / 2)) for other in others)
    return box if is_near and not is_another and not _is_hidden(box, frame) else None


def _in_the_image(box: Box, frame: DepthFrame) -> PixelBox | None:
    """None unless all of it is."""
    view = frame.view
    corners = (view.pose.inverse() @ box.pose).apply(_CORNERS * box.size)
    if corners[:, 2].min() <= 0:
        return None
    pixels = corners[:, :2] / corners[:, 2:] * view.lens.focal + view.lens.centre
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    return (
        PixelBox.between(*low.tolist(), *high.tolist()) if (low >= 0).all() and (high < view.lens.size).all() else None
    )


def _is_hidden(box: Box, frame: DepthFrame) -> bool:
    """Whether more of it could be behind something, such as the robot's own arm, which has no depth."""
    if not (pixels := _in_the_image(box.grown(2 * SAME_BOX), frame)):
        return True
    left, top, right, bottom = map(round, pixels.corners)
    window = frame.depth[top : bottom + 1, left : right + 1]
    nearest = (frame.view.pose.inverse() @ box.pose).apply(_CORNERS * box.size)[:, 2].min()
    return bool(np.mean(~(window > nearest - 2 * SAME_BOX)) > HIDDEN)


def _agree(one: Box, other: Box, slack: float) -> bool:
    """A round thing's box may be turned any way."""
    sides = np.sort(one.size[:2]) - np.sort(other.size[:2])
    turn = abs(math.remainder(_long_way(one) - _long_way(other), math.pi))
    return bool(
        math.dist(one.center[:2], other.center[:2]) < slack
        and max(abs(one.top - other.top), abs(one.bottom - other.bottom)) < slack
        and np.abs(sides).max() < 2 * slack
        and math.sin(turn) * abs(one.size[0] - one.size[1]) < 2 * slack
    )


def _long_way(box: Box) -> float:
    return box.yaw + (math.pi / 2 if box.size[1] > box.size[0] else 0.0)
