"""What each piece is called: by a detector's votes, or else by its shape."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from planbridge_bridge.mapping.fusion.arrangement import SEAT, are_levels
from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.scan import RANGE, DepthScan
from planbridge_bridge.mapping.fusion.solids import Solid
from planbridge_bridge.mapping.fusion.voxels import FLOOR
from planbridge_bridge.perception.view import View
from planbridge_scene.geometry import Array
from planbridge_scene.taxonomy import kinds_of

Corners = tuple[float, float, float, float]  # left, top, right, bottom

BINS = {"ashcan.n.01", "bin.n.01", "basket.n.01", "hamper.n.02", "bucket.n.01", "crate.n.01", "bathtub.n.01"}
TALL = {"refrigerator.n.01", "wardrobe.n.01", "cabinet.n.01", "bookcase.n.01"}
# The least and greatest height of its top, by the first of these kinds that it is.
HEIGHTS = {
    **dict.fromkeys(sorted(BINS), (0.15, 1.1)),
    "seat.n.03": (0.2, 1.1),
    "bed.n.01": (0.15, 0.9),
    "coffee_table.n.01": (0.2, 0.62),
    "table.n.02": (0.25, 1.2),
    "desk.n.01": (0.5, 1.25),
    "countertop.n.01": (0.6, 1.25),
    "refrigerator.n.01": (0.7, 2.5),
    "toilet.n.02": (0.3, 0.9),
    "lamp.n.02": (0.9, 2.5),
    **dict.fromkeys(("white_goods.n.01", "stove.n.01", "oven.n.01", "sink.n.01", "piano.n.01"), (0.6, 2.5)),
    **dict.fromkeys(("furniture.n.01", "drawer.n.01", "sideboard.n.01"), (0.1, 2.5)),
}
LONGEST = {"stool.n.01": 0.8, "chair.n.01": 1.25, "nightstand.n.01": 1.0}
SAMPLES, PLACE, VOTES_AT_A_PLACE = 7, 0.75, 12
LEAST_OVERLAP = 0.3


@dataclass(frozen=True, eq=False)
class Vote:
    """A detector's box, and a sample of the surfaces in it."""

    category: str
    score: float
    view: View
    corners: Corners
    points: Array


def votes_from(scan: DepthScan, view: View, named: Sequence[tuple[str, float, Corners]]) -> list[Vote]:
    """Turn one image's detections of furniture into votes, each with a sample of the points in its box."""
    votes, scale = [], np.tile(np.divide(scan.view.lens.size, view.lens.size), 2)
    for category, score, corners in named:
        if _heights(category) is None or not (np.isfinite([score, *corners]).all() and score > 0):
            continue
        left, top, right, bottom = np.clip(scale * corners, 0, np.tile(scan.view.lens.size, 2)).astype(int)
        points, depth = scan.points[top:bottom, left:right], scan.depth[top:bottom, left:right]
        points = points[(points[..., 2] > FLOOR + 0.03) & (depth < RANGE)]
        if len(points) >= SAMPLES**2:
            sample = points[np.random.default_rng(0).integers(len(points), size=SAMPLES**2)]
            votes.append(Vote(category, float(score), view, corners, sample))
    return votes


def newest(votes: Iterable[Vote]) -> tuple[Vote, ...]:
    """Only so many for each place, so that they do not pile up."""
    counts: Counter[tuple[int, ...]] = Counter()
    kept = []
    for vote in reversed(list(votes)):
        place = tuple(int(part // PLACE) for part in vote.points[0, :2].tolist())
        counts[place] += 1
        if counts[place] <= VOTES_AT_A_PLACE:
            kept.append(vote)
    return tuple(reversed(kept))


def still_standing(evidence: Evidence, votes: Sequence[Vote]) -> list[Vote]:
    """Without those for a piece that has since gone."""
    if not votes:
        return []
    points = np.stack([vote.points for vote in votes])
    gone = (evidence.free.at(points) & ~evidence.surfels.occupy(points)).mean(axis=1)
    return [vote for vote, share in zip(votes, gone, strict=True) if share < 0.7]


def voted_names(solids: Sequence[Solid], votes: Sequence[Vote]) -> tuple[list[str | None], list[Vote]]:
    """Each vote goes to the piece that best fills its box, or is left over. A shelf's levels are one piece in this."""
    if not (solids and votes):
        return [None] * len(solids), list(votes)
    stacks = [[n for n, other in enumerate(solids) if other is one or are_levels(one, other)] for one in solids]
    points = np.stack([vote.points for vote in votes])
    fits = np.zeros((len(votes), len(solids)))
    for n, solid in enumerate(solids):
        highest = max(solids[level].top for level in stacks[n])
        shares = (solid.footprint.contains(points[..., :2], 0.12) & (points[..., 2] < highest + 0.5)).mean(axis=1)
        for index in np.flatnonzero(shares > 0.12).tolist():
            if len(stacks[n]) == 1 or "seat.n.03" not in kinds_of(votes[index].category):  # a seat has one level
                fits[index, n] = _fit(votes[index], solid, highest)
    tallies: list[dict[str, float]] = [defaultdict(float) for _ in solids]
    for vote, fit in zip(votes, fits, strict=True):
        if fit.max() > LEAST_OVERLAP:
            for level in stacks[int(fit.argmax())]:
                tallies[level][vote.category] += vote.score * fit.max()
    left_over = [vote for vote, fit in zip(votes, fits, strict=True) if fit.max() < LEAST_OVERLAP / 2]
    return [max(tally, key=tally.__getitem__, default=None) for tally in tallies], left_over


def guessed_name(solid: Solid, others: Sequence[Solid]) -> str:
    """A WordNet category from a solid's dimensions alone, for a piece that no detector has named."""
    narrow, long = sorted(solid.footprint.size)
    if solid.is_hollow:
        return "bin.n.01"
    if any(are_levels(solid, other) for other in others) or (solid.underside and solid.top > 0.85 and narrow < 0.5):
        return "shelf.n.01"
    if solid.top < SEAT[1] + 0.05 and narrow > 0.88 and long > 1.75 and solid.underside < 0.35:
        return "bed.n.01"
    if SEAT[0] < solid.top < SEAT[1] - 0.07 and (not solid.underside or narrow < 0.48 or long < 0.6):
        return "seat.n.03"
    if solid.underside:
        return "table.n.02"
    return "countertop.n.01" if 0.8 < solid.top < 1.05 and long > 1.3 and narrow > 0.35 else "cabinet.n.01"


def may_be_tall(category: str) -> bool:
    """Whether furniture of this category may reach higher than the camera sees."""
    return not TALL.isdisjoint(kinds_of(category))


def is_bin(category: str) -> bool:
    """Whether the category is one of `BINS`, or a kind of one."""
    return not BINS.isdisjoint(kinds_of(category))


@lru_cache(maxsize=1024)
def _heights(category: str) -> tuple[float, float] | None:
    """None for what is no furniture."""
    kinds = kinds_of(category)
    return next((heights for kind, heights in HEIGHTS.items() if kind in kinds), None)


def _is_misshapen(category: str, solid: Solid) -> bool:
    length = solid.footprint.size.max()
    if any(length > longest for kind, longest in LONGEST.items() if kind in kinds_of(category)):
        return True
    if "bed.n.01" in kinds_of(category):
        return bool(length < 1.0 or solid.underside > 0.45)
    return bool(is_bin(category) and solid.is_top_seen and not solid.is_hollow and length > 0.7)


def _fit(vote: Vote, solid: Solid, top: float) -> float:
    lowest, highest = _heights(vote.category) or (0, 0)
    if not lowest <= top <= highest or _is_misshapen(vote.category, solid):
        return 0.0
    # A box may take in the legs or leave them out, and a seat's takes in its back.
    spans = {(0.0, top), (solid.underside, solid.top), (0.0, top + 0.45 * (top < SEAT[1]))}
    overlap = max(_overlap(vote, solid, span) for span in spans)
    return overlap * (0.6 if is_bin(vote.category) != solid.is_hollow and solid.is_top_seen else 1.0)


_LATTICE = np.array(list(product(np.linspace(-0.5, 0.5, 9), repeat=2)))


def _overlap(vote: Vote, solid: Solid, span: tuple[float, float]) -> float:
    """Intersection over union, of the vote's box and the one around what the view had of the piece."""
    pose, lens = vote.view.pose, vote.view.lens
    points = at_heights(solid.footprint.on_map(_LATTICE * solid.footprint.size), np.linspace(*span, 4)).reshape(-1, 3)
    local = (points - pose.position) @ pose.rotation
    local = local[local[:, 2] > 0.1]
    pixels = local[:, :2] / local[:, 2:] * lens.focal + lens.centre
    pixels = pixels[(np.abs(pixels / lens.size - 0.5) < 0.55).all(axis=1)]
    if not len(pixels):
        return 0.0
    boxes = np.clip([[pixels.min(axis=0), pixels.max(axis=0)], np.reshape(vote.corners, (2, 2))], 0, lens.size)
    shared = np.maximum(boxes[:, 1].min(axis=0) - boxes[:, 0].max(axis=0), 0).prod()
    return float(shared / max((boxes[:, 1] - boxes[:, 0]).prod(axis=1).sum() - shared, 1.0))
