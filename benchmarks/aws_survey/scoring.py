"""Which of the house's tables, seats and beds a survey has found and named."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from benchmarks.aws_survey.house import TruePiece
from planbridge_scene.furniture import Furniture
from planbridge_scene.taxonomy import is_a

SYNSETS = {"table": ("table.n.02", "desk.n.01"), "seat": ("seat.n.03",), "bed": ("bed.n.01",)}
OFF_BY = 0.15  # how far a found piece's middle may lie outside the true footprint
AREAS = (0.25, 3.0)  # the least and the most that its footprint may be of the true one


def kind_of(piece: Furniture) -> str | None:
    return next((kind for kind, of in SYNSETS.items() if any(is_a(piece.category or "", it) for it in of)), None)


def matched(truth: Sequence[TruePiece], found: Mapping[str, Furniture]) -> dict[TruePiece, str]:
    """One to one: those of the right kind first, and then the nearest."""
    pairs = [
        (kind_of(piece) != true.kind, math.dist(piece.at, true.box.center[:2]), number, name)
        for number, true in enumerate(truth)
        for name, piece in found.items()
        if true.box.floor_distance(piece.at) <= OFF_BY
        and AREAS[0] <= math.prod(piece.size[:2]) / math.prod(true.box.size[:2]) <= AREAS[1]
    ]
    names: dict[TruePiece, str] = {}
    for *_, number, name in sorted(pairs):
        if truth[number] not in names and name not in names.values():
            names[truth[number]] = name
    return names
