"""Where a known door's or drawer's handle is seen to be, since TF may be off by more than the fingers forgive."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.mapping.organised_cloud import OrganisedCloud
from planbridge_scene.furniture import PANEL, Furniture
from planbridge_scene.geometry import Array, point

ASTRAY = 0.06  # how far from its place it is looked for
SAME_PLACE = 0.008
BAR_LENGTH, WIDEST_BAR = 0.08, 0.04  # the part of it that is looked at
FRONT_PIXELS, BAR_PIXELS = 50, 6


def aligned_to_handle(piece: Furniture, opening: float, cloud: OrganisedCloud) -> Furniture:
    """The piece, shifted so that its front and its handle lie where the cloud shows them."""
    if not piece.handled:
        return piece
    piece = _moved(piece, _front_offset(piece, opening, cloud) * piece.frame.rotation[:, 0])
    return _moved(piece, _bar_offset(piece, opening, cloud) * piece.handle(opening).rotation[:, 1])


def _moved(piece: Furniture, offset: Array) -> Furniture:
    if np.linalg.norm(offset) < SAME_PLACE:
        return piece
    return piece.model_copy(update={"at": point(piece.frame.position + offset)[:2]})


def _front_offset(piece: Furniture, opening: float, cloud: OrganisedCloud) -> float:
    """Of a shut door, or of what is below a drawer, which itself may stand out."""
    if not piece.inside or (piece.door and opening * piece.size[1] > SAME_PLACE):
        return 0.0
    (depth, width, top), frame = piece.size, piece.frame
    x, y, z = ((cloud.points[cloud.normals @ frame.rotation[:, 0] > 0.8] - frame.position) @ frame.rotation).T
    ahead = x - depth / 2 - (PANEL if piece.door else 0)
    highest = piece.inside.floor - 2 * PANEL if piece.drawer else top
    own = ahead[(np.abs(ahead) < ASTRAY) & (np.abs(y) < width / 2) & (z > piece.underside + PANEL) & (z < highest)]
    return float(np.median(own)) if len(own) >= FRONT_PIXELS else 0.0


def _bar_offset(piece: Furniture, opening: float, cloud: OrganisedCloud) -> float:
    """Along the panel. Nothing, unless one narrow upright thing stands before it."""
    assert piece.handled
    handle = piece.handle(opening)
    x, y, z = ((cloud.points[~cloud.flying] - handle.position) @ handle.rotation).T
    own = y[(np.abs(x) < piece.handled.handle_gap / 2) & (np.abs(y) < ASTRAY) & (np.abs(z) < BAR_LENGTH / 2)]
    if len(own) < BAR_PIXELS or np.ptp(np.percentile(own, [10, 90])) > WIDEST_BAR:
        return 0.0
    return float(np.median(own))
