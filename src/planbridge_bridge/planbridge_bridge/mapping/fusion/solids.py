"""The shape of the piece that a patch is the top, the rim or the underside of."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.footprint import Footprint, weighted_quantile
from planbridge_bridge.mapping.fusion.outline import faces_of, own_faces, snug
from planbridge_bridge.mapping.fusion.patches import Patch, patches_of, rectangular_parts
from planbridge_bridge.mapping.fusion.surfels import Surfels
from planbridge_bridge.mapping.fusion.voxels import CELL, cells_of
from planbridge_scene.geometry import Array

NARROWEST, LEAST_TOP, LOWEST = 0.18, 0.05, 0.13  # of a piece, in metres and square metres
LARGEST_BIN, COUNTER = 1.0, 0.7  # and the least height of a counter
DEEPEST = 1.1  # of a piece of which only the front is seen
BOARD = 0.04  # the thickness of a top whose edge has not been seen


@dataclass(frozen=True, eq=False)
class Solid:
    """A piece's shape, before it has a name and a front."""

    footprint: Footprint
    top: float
    underside: float = 0.0
    is_hollow: bool = False
    is_top_seen: bool = True


def solids_in(evidence: Evidence) -> list[Solid]:
    """Fit a solid to each top, rim and underside in the evidence, and drop those too narrow for furniture."""
    crests = evidence.crests(LOWEST)
    found = [_over(evidence, patch, crests) for patch in patches_of(evidence, evidence.undersides())]
    for whole in patches_of(evidence, evidence.tops(), crests):
        if whole.height > LOWEST and np.ptp(whole.xy, axis=0).max() > NARROWEST:
            near = evidence.around(tuple(whole.footprint.centre), whole.footprint.radius + DEEPEST + 0.2)
            found += [_under(near, patch) for patch in rectangular_parts(near, whole)]
    return [solid for solid in found if solid and solid.footprint.size.min() >= NARROWEST]


def _under(evidence: Evidence, patch: Patch) -> Solid | None:
    footprint, top = patch.footprint, patch.height
    inner = footprint.grid(min(0.1, 0.35 * footprint.size.min()))
    is_wide = footprint.size.min() >= NARROWEST - 0.02
    is_open = evidence.is_open(inner, top - 0.02)
    if len(patch.level):
        is_open &= cKDTree(patch.level.xy).query(inner)[0] > CELL
    if is_open.mean() > 0.5:
        is_bin = is_wide and max(*footprint.size, top) < LARGEST_BIN and _walled_share(evidence, footprint, top) > 0.45
        return Solid(_snug(evidence, footprint, top, 0.008), top, is_hollow=True) if is_bin else None
    if is_wide and patch.level_area >= max(LEAST_TOP, 0.2 * footprint.area):
        footprint = _snug(evidence, footprint, top)
        underside = _underside(evidence, footprint, top)
        return Solid(footprint if underside else _back_to_the_wall(evidence, footprint, top), top, underside)
    return _behind_faces(evidence, patch) if is_open.mean() < 0.25 or not is_wide else None


def _over(evidence: Evidence, patch: Patch, crests: Surfels) -> Solid | None:
    """A table as a low camera sees it."""
    if patch.level_area < LEAST_TOP or patch.footprint.size.min() < NARROWEST:
        return None
    rise = crests.high - patch.height
    edge = crests[(rise > 0) & (rise < 0.2) & patch.footprint.contains(crests.xy, 0.15)]
    if len(edge) < 6:
        return None
    whole = Patch(edge)
    footprint = Footprint.around(np.concatenate([patch.xy, edge.xy]), edge.xy)
    return Solid(_snug(evidence, footprint, whole.height), whole.height, patch.height, is_top_seen=False)


def _behind_faces(evidence: Evidence, patch: Patch) -> Solid | None:
    """A piece whose top is above the camera: its faces end at one height, and nothing is seen behind them."""
    footprint, top = patch.footprint, patch.height
    if footprint.size.max() < NARROWEST or top < 0.25:
        return None
    if footprint.size.min() < NARROWEST:
        across = int(np.argmin(footprint.size))
        depths = {side: _hidden_depth(evidence, footprint, side, top) for side in (across, across + 2)}
        side = max(depths, key=lambda side: depths[side])
        if footprint.size.max() < 0.35 or not NARROWEST < depths[side] < DEEPEST:
            return None
        footprint = footprint.pushed(side, depths[side])
    footprint = _snug(evidence, footprint, top)
    inner = footprint.grid(min(0.1, 0.35 * footprint.size.min()))
    is_solid = evidence.is_empty(inner, np.linspace(0.3, 0.9, 5) * top).mean() < 0.2
    if footprint.size.min() < NARROWEST + 0.03 or not is_solid or _walled_share(evidence, footprint, top) < 0.2:
        return None
    return Solid(_back_to_the_wall(evidence, footprint, top), top, is_top_seen=False)


def _back_to_the_wall(evidence: Evidence, footprint: Footprint, top: float) -> Footprint:
    """A counter's back is often hidden by what stands on it, or too glossy to give depth."""
    if top < COUNTER or footprint.size.min() > 0.5 or footprint.size.max() < 0.9:
        return footprint
    across = int(np.argmin(footprint.size))
    for side in (across, across + 2):
        depth = _hidden_depth(evidence, footprint, side, top)
        if 2 * CELL < depth < 0.75 - footprint.size.min():
            return footprint.pushed(side, depth)
    return footprint


def _hidden_depth(evidence: Evidence, footprint: Footprint, side: int, top: float) -> float:
    """How far it is from a side to a wall that shows above the piece, or to free space."""
    offsets = np.arange(CELL, DEEPEST + CELL, CELL)
    lines = np.stack([footprint.beside(side, offset, 0.08) for offset in offsets])
    is_wall = evidence.surfels.occupy(at_heights(lines, np.arange(top + 0.3, top + 1.3, CELL))).sum(axis=2) >= 3
    is_past = evidence.is_empty(lines, np.array([0.4, 0.7]) * top).any(axis=2)
    ends = (is_wall | is_past).mean(axis=1) > 0.4
    return float(offsets[np.argmax(ends)]) - CELL / 2 if ends.any() else 0.0


def _walled_share(evidence: Evidence, footprint: Footprint, top: float) -> float:
    """Of its rim, with an upright surface well below it."""
    faces = faces_of(evidence, footprint, 0.3 * top, 0.7 * top + 0.02, 0.08)
    return float((cKDTree(faces.xy).query(footprint.rim())[0] < 0.07).mean()) if len(faces) else 0.0


def _snug(evidence: Evidence, footprint: Footprint, top: float, margin: float = 0.0) -> Footprint:
    return snug(footprint, own_faces(evidence, footprint, top, 0.12), margin)


def _underside(evidence: Evidence, footprint: Footprint, top: float) -> float:
    """Where the faces under a top give way to free space; 0 if they do not."""
    heights: Array = np.arange(top - 0.075, max(top - 0.5, 0.05), -CELL)
    free = evidence.is_empty(footprint.grid(0.1), heights).mean(axis=0).max(initial=0)
    covers_a_seat = free < 0.35 and _covers_a_seat(evidence, footprint, top)
    if free < 0.12 and not covers_a_seat:
        return 0.0
    faces = faces_of(evidence, footprint, 0, top, 0.07)
    faces = faces[evidence.surfels.highest_beside(faces, 10) < top + 0.04]
    layers = int(cells_of(top - 0.01)) - cells_of(faces.z)
    counts = np.bincount(layers.clip(0), minlength=3)
    if counts[:2].max() < 4:
        return top - BOARD
    first = int(np.argmax(counts[:2]))
    last = first + int(np.argmax(np.append(counts[first:], 0) < 0.45 * counts[first])) - 1
    lowest = faces[layers.clip(0) == last]
    underside = min(weighted_quantile(lowest.low, lowest.weight, 0.3), top - 0.02)
    if underside > LOWEST:
        return underside
    return top - BOARD if free > 0.35 or covers_a_seat else 0.0  # a bookcase has sides that go down to the floor


def _covers_a_seat(evidence: Evidence, footprint: Footprint, top: float) -> bool:
    """Chairs hide the space under a table, but no cabinet has a chair in it."""
    tops = evidence.tops()
    return bool(footprint.contains(tops.xy[tops.z < top - 0.15], -0.08).sum() >= 10)
