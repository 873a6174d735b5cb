"""Named boxes in a picture, from any detector, and which of them are around the same thing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from planbridge_models.sight.colours import Picture

MAX_FOUND = 50
SAME_THING = 0.5  # the overlap of two boxes, over their union
Corners = tuple[float, float, float, float]  # left, top, right, bottom


class NamedBox(NamedTuple):
    """One detection, with its corners in pixels: left, top, right, bottom."""

    score: float
    name: str
    corners: Corners


class BoxDetector(Protocol):
    """A model that finds boxes in a picture for the names that it is given."""

    device: str  # where it runs, in words
    min_score: float

    def boxes(self, picture: Picture, names: Sequence[str]) -> list[NamedBox]:
        """All that reach its threshold, with duplicates, in the picture's pixels."""


def distinct(boxes: Iterable[NamedBox]) -> list[NamedBox]:
    """The likeliest first. Of those around one thing, it alone is kept."""
    kept: list[NamedBox] = []
    for box in sorted(boxes, reverse=True):
        if len(kept) < MAX_FOUND and all(overlap(box.corners, other.corners) < SAME_THING for other in kept):
            kept.append(box)
    return kept


def compared(score: float, min_score: float) -> float:
    """A score that is 0.5 at the threshold, so that those of different models can be compared."""
    return 0.5 + 0.5 * (score - min_score) / max(1 - min_score, 1e-6)


def area(corners: Corners) -> float:
    """In square pixels; 0 if the corners are crossed."""
    return max(corners[2] - corners[0], 0) * max(corners[3] - corners[1], 0)


def shared_area(a: Corners, b: Corners) -> float:
    """The area of two boxes' intersection, in square pixels."""
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def overlap(a: Corners, b: Corners) -> float:
    """Intersection over union, from 0 to 1."""
    shared = shared_area(a, b)
    return shared / max(area(a) + area(b) - shared, 1e-9)
