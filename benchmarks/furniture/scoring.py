"""How near a piece is to the true one."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from planbridge_scene.furniture import Furniture


def outline_error(found: Furniture, true: Furniture) -> float:
    """How far a corner of either lies outside the other, at most."""
    pairs = ((found.box, true.box), (true.box, found.box))
    return max(one.floor_distance(corner) for one, other in pairs for corner in other.footprint())


def height_error(found: Furniture, true: Furniture) -> float:
    return abs(found.size[2] - true.size[2])


def turn_deg(found: Furniture, true: Furniture) -> float:
    return abs(math.remainder(found.facing_deg - true.facing_deg, 360))


def matched(found: Sequence[Furniture], true: Mapping[str, Furniture]) -> dict[str, int]:
    """For each true piece that was found, which one it is. Each is used once."""
    pairs = sorted(
        (math.dist(piece.at, real.at) + height_error(piece, real), name, index)
        for name, real in true.items()
        for index, piece in enumerate(found)
        if real.box.floor_distance(piece.at) < 0.05 and height_error(piece, real) < (0.1 if real.size[2] < 1.5 else 0.4)
    )
    matches: dict[str, int] = {}
    for _, name, index in pairs:
        if name not in matches and index not in matches.values():
            matches[name] = index
    return matches


def misplaced(piece: Furniture, random: np.random.Generator) -> Furniture:
    """As a careless owner enters it: 40 cm off in place, 10 cm in height, and a little turned."""
    way, rise = random.uniform(0, math.tau), random.choice([-0.1, 0.1])
    changes = {
        "at": (piece.at[0] + 0.4 * math.cos(way), piece.at[1] + 0.4 * math.sin(way)),
        "facing_deg": piece.facing_deg + random.uniform(-15, 15),
        "size": (*piece.size[:2], piece.size[2] + rise),
        "underside": piece.underside and piece.underside + rise,
    }
    if piece.inside and piece.inside.ceiling:
        changes["inside"] = piece.inside.model_copy(update={"ceiling": piece.inside.ceiling + rise})
    return piece.model_copy(update=changes)
