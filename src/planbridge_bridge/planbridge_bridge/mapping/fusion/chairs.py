"""Chairs whose seat no view has shown, since their own back and arms or a table hide it. A detector points them out."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree

from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.footprint import Footprint
from planbridge_bridge.mapping.fusion.naming import Vote
from planbridge_bridge.mapping.fusion.patches import clusters
from planbridge_bridge.mapping.fusion.scan import UP
from planbridge_bridge.mapping.fusion.solids import Solid
from planbridge_bridge.mapping.fusion.surfels import Surfels
from planbridge_bridge.mapping.fusion.voxels import CELL
from planbridge_scene.taxonomy import is_a

BODY, BACKS = (0.3, 1.1), 0.62  # the heights of a chair above its legs, and the least of its back
WIDTHS = (0.3, 0.85)
USUAL_DEPTH, USUAL_SEAT = 0.45, 0.45
REACH, APART = 0.6, 0.09  # from the points in a box to the rest of their chair, and between two chairs
OF_A_BOX, LEAST_SCORE = 0.3, 1.0  # the share of a box that a chair must fill, and the sum of such boxes' scores


def named_chairs(evidence: Evidence, votes: Sequence[Vote], solids: Sequence[Solid]) -> list[Solid]:
    """Whatever stands free, has a chair's size, is no other piece, and has been called a chair more than once."""
    if not (votes := [vote for vote in votes if is_a(vote.category, "chair.n.01")]):
        return []
    sighted = np.stack([vote.points[:, :2] for vote in votes])
    spare, chairs = _unexplained(evidence, cKDTree(sighted.reshape(-1, 2)), solids), []
    for group in clusters(spare.xy, APART):
        body = spare[group]
        if len(body) < 20 or body.high.max() < BACKS:
            continue
        footprint = Footprint.around(body.xy, body.xy)
        shares = footprint.contains(sighted, CELL).mean(axis=1)
        score = sum(vote.score for vote, share in zip(votes, shares, strict=True) if share >= OF_A_BOX)
        if score < LEAST_SCORE or not WIDTHS[0] < footprint.size.max() < WIDTHS[1]:
            continue
        if (whole := _with_its_seat(footprint, solids)) and not _is_taken(whole, solids):
            seat = body.z[(body.facing == UP) & (body.z < BACKS - CELL)]
            chairs.append(Solid(whole, float(np.median(seat)) if len(seat) >= 8 else USUAL_SEAT, is_top_seen=False))
    return chairs


def _unexplained(evidence: Evidence, sighted: cKDTree, solids: Sequence[Solid]) -> Surfels:
    surfels = evidence.surfels
    surfels = surfels[(surfels.z > BODY[0]) & (surfels.z < BODY[1])]
    surfels = surfels[np.isfinite(sighted.query(surfels.xy, distance_upper_bound=REACH)[0])]
    for solid in solids:
        surfels = surfels[~solid.footprint.contains(surfels.xy, CELL)]
    is_wall = evidence.surfels.occupy(at_heights(surfels.xy, BODY[1] + CELL * np.arange(1, 5))).any(axis=1)
    return surfels[np.flatnonzero(~is_wall)]


def _with_its_seat(seen: Footprint, solids: Sequence[Solid]) -> Footprint | None:
    """A back alone is a chair's only where the seat can be under a table."""
    if seen.size.min() >= WIDTHS[0]:
        return seen
    across = int(np.argmin(seen.size))
    wholes = (seen.pushed(side, USUAL_DEPTH - seen.size.min()) for side in (across, across + 2))
    tables = [solid.footprint for solid in solids if solid.underside > USUAL_SEAT]
    return next((whole for whole in wholes if any(whole.share_in(table) > 0.2 for table in tables)), None)


def _is_taken(footprint: Footprint, solids: Sequence[Solid]) -> bool:
    """As by the seat whose back this is."""
    return any(footprint.share_in(it.footprint, CELL) > 0.25 for it in solids if it.underside <= USUAL_SEAT)
