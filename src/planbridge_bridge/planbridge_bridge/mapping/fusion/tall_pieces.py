"""Pieces that go higher than the camera sees: those that stand out from the walls, and those that a detector names."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from scipy.spatial import cKDTree

from planbridge_bridge.mapping.fusion.evidence import Evidence
from planbridge_bridge.mapping.fusion.footprint import OUTWARDS, Footprint
from planbridge_bridge.mapping.fusion.naming import Vote, may_be_tall
from planbridge_bridge.mapping.fusion.outline import faces_of, snug
from planbridge_bridge.mapping.fusion.patches import clusters
from planbridge_bridge.mapping.fusion.scan import SIDE
from planbridge_bridge.mapping.fusion.solids import Solid
from planbridge_bridge.mapping.fusion.voxels import CEILING, CELL
from planbridge_scene.geometry import Array

BAND = (1.15, 1.35)  # above counters, and below the top of what most cameras see
WIDTHS, DEPTHS = (0.35, 2.4), (0.25, 0.95)
USUAL_DEPTH = 0.55
FEWEST_VOTES = 3


def standing_out(evidence: Evidence) -> list[Solid]:
    """Where the outline of the free space goes round a corner whose two faces are both short."""
    sides = evidence.facing(SIDE)
    faces = sides.xy[(sides.z > BAND[0]) & (sides.z < BAND[1])]
    found = []
    for group in clusters(faces, 0.15):
        if len(group) < 20:
            continue
        tree = cKDTree(faces[group])
        for outline in _outlines(evidence, faces[group]):
            corners = zip(np.roll(outline, 1, axis=0), outline, np.roll(outline, -1, axis=0), strict=True)
            found += [_solid(evidence, block) for corner in corners if (block := _block(tree, *corner))]
    return [solid for solid in found if solid]


def named_only(evidence: Evidence, votes: Sequence[Vote]) -> list[Solid]:
    """From votes that no piece has taken: a fridge that is built in shows nothing but a part of the wall."""
    found = []
    for category in sorted({vote.category for vote in votes if may_be_tall(vote.category)}):
        alike = [vote for vote in votes if vote.category == category]
        for group in clusters(np.array([np.median(vote.points[:, :2], axis=0) for vote in alike]), 0.35):
            if len(group) >= FEWEST_VOTES:
                found.append(_solid(evidence, _behind([alike[n] for n in group])))
    return [solid for solid in found if solid]


def _outlines(evidence: Evidence, faces: Array) -> Iterator[Array]:
    low, high = np.floor(faces.min(axis=0) / CELL) - 8, np.ceil(faces.max(axis=0) / CELL) + 8
    cells = (np.stack(np.meshgrid(np.arange(low[0], high[0]), np.arange(low[1], high[1])), axis=-1) + 0.5) * CELL
    is_free = evidence.free.at(np.dstack([cells, np.full(cells.shape[:2], sum(BAND) / 2)])).astype(np.uint8)
    opened = cv2.morphologyEx(is_free, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    for contour in cv2.findContours(opened, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        yield (cv2.approxPolyDP(contour, 2.0, True)[:, 0] + low + 0.5) * CELL


def _block(faces: cKDTree, before: Array, corner: Array, after: Array) -> Footprint | None:
    short, long = sorted((before - corner, after - corner), key=lambda edge: math.hypot(*edge))
    depth, width = math.hypot(*short), math.hypot(*long)
    if not (DEPTHS[0] < depth < DEPTHS[1] and WIDTHS[0] < width < WIDTHS[1]) or abs(short @ long) > 0.4 * depth * width:
        return None
    edges = corner + np.linspace(0.1, 0.9, 9)[:, None, None] * np.array([short, long])
    if (faces.query(edges)[0] < 0.13).mean(axis=0).min() < 0.75:
        return None
    return Footprint.along(math.atan2(long[1], long[0]), np.array([before, corner, after]))


def _behind(votes: Sequence[Vote]) -> Footprint:
    xy = np.concatenate([vote.points[:, :2] for vote in votes])
    front = Footprint.along(Footprint.around(xy, xy).yaw, xy, 0.06)
    if front.size.min() >= DEPTHS[0]:
        return front
    across = int(np.argmin(front.size))
    side = across + 2 * int(front.local(votes[0].view.pose.position[:2]) @ OUTWARDS[across] > 0)
    return front.pushed(side, USUAL_DEPTH - front.size.min())


def _solid(evidence: Evidence, footprint: Footprint) -> Solid | None:
    """Its height is as far up as it has been seen."""
    footprint = snug(footprint, faces_of(evidence, footprint, *BAND, 0.13))
    faces = faces_of(evidence, footprint, 0, CEILING, 0.08)
    narrow, long = sorted(footprint.size)
    if not (DEPTHS[0] < narrow < DEPTHS[1] and WIDTHS[0] < long < WIDTHS[1] and len(faces)):
        return None
    if evidence.is_empty(footprint.grid(0.1), np.array([0.5, 0.9, BAND[0]])).mean() > 0.15:
        return None
    # The walls at its back may go higher than it does.
    fronts = [side for side in range(4) if evidence.is_empty(footprint.beside(side, 0.2, 0.1), BAND[0]).mean() > 0.4]
    beyond = footprint.beyond(faces.xy)
    own = faces[np.isin(beyond.argmax(axis=1), fronts) & (np.sort(beyond, axis=1)[:, -2] < -0.1)]
    if len(own) < 20 or (own.z < 0.7).mean() < 0.05 or (top := float(np.quantile(own.high, 0.99))) < BAND[0]:
        return None
    edge = Evidence(own, evidence.free).crests(BAND[0])
    return Solid(footprint, float(np.median(edge.high)) if len(edge) >= 4 else top, is_top_seen=False)
