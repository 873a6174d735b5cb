"""Which solids are furniture, given the others: not what lies on a top, nor a sofa's back."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from planbridge_bridge.mapping.fusion.solids import Solid

CUSHION = 0.14  # two tops over each other that are closer than this are one uneven top
SEAT = (0.3, 0.65)
BACKREST, BACKREST_RISE = 0.36, 0.65  # its greatest thickness, and height above the seat
DEEPEST_SHELF = 0.7


def furniture_among(solids: list[Solid]) -> list[Solid]:
    """The solids that are pieces of their own: not small, not part of a larger one, and not a backrest."""
    kept: list[Solid] = []
    for solid in sorted(solids, key=lambda solid: -solid.footprint.area * (1.5 if solid.is_top_seen else 1)):
        if not (_is_small(solid) or any(_belongs_to(solid, other) for other in kept)):
            kept.append(next((_level_of(solid, other) for other in kept if are_levels(solid, other)), solid))
    return [solid for solid in kept if not any(_is_backrest(solid, other) for other in kept)]


def are_levels(one: Solid, other: Solid) -> bool:
    """Of one shelf. The upper one hides the back of the lower one, but not its ends."""
    small, large = sorted((one.footprint, other.footprint), key=lambda footprint: footprint.area)
    return bool(
        abs(one.top - other.top) >= CUSHION
        and max(one, other, key=lambda solid: solid.top).underside
        and large.size.min() < DEEPEST_SHELF
        and small.size.max() > 0.7 * large.size.max()
        and small.share_in(large, 0.08) > 0.8
    )


def _level_of(solid: Solid, shelf: Solid) -> Solid:
    return replace(solid, footprint=shelf.footprint)


def _is_small(solid: Solid) -> bool:
    """As a box or a bag on the floor is."""
    return bool(solid.top < 0.28 and solid.footprint.size.max() < 0.45 and not solid.is_hollow)


def _belongs_to(solid: Solid, larger: Solid) -> bool:
    share = solid.footprint.share_in(larger.footprint, 0.06)
    if share > 0.2 and solid.footprint.size.min() < BACKREST and abs(solid.top - larger.top) < CUSHION:
        share = solid.footprint.share_in(larger.footprint, BACKREST)  # as the end of a bed that the duvet leaves bare
    if share < 0.5 or are_levels(solid, larger):
        return False
    if solid.top > larger.top - CUSHION or larger.is_hollow:
        return True
    return share > 0.9 or not solid.is_top_seen  # a seat that is pushed under a table sticks out


def _is_backrest(solid: Solid, seat: Solid) -> bool:
    """Or an armrest, or a headboard."""
    footprint = solid.footprint
    return bool(
        SEAT[0] < seat.top < SEAT[1]
        and 0.05 < solid.top - seat.top < BACKREST_RISE
        and not (seat.is_hollow or solid.is_hollow or solid.underside or are_levels(solid, seat))
        and footprint.size.min() < BACKREST
        and footprint.size.max() > 1.8 * footprint.size.min()
        and np.mean(seat.footprint.contains(footprint.grid(), footprint.size.min() + 0.12)) > 0.7
    )
