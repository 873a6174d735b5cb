"""The outline that somebody means by a list of corners."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from planbridge_scene.geometry import Array

Corner = tuple[float, float]
LEAST_AREA = 1e-6  # square metres
BESIDE = 1e-6  # of an edge's length


def outline(corners: Sequence[Corner]) -> list[Corner]:
    """The corners as given, unless that outline crosses itself. Empty if they enclose nothing.

    Then it is the one outline through them with sides along the axes, such as an L, or else their convex hull.
    """
    hull = _convex_hull(corners)
    if len(hull) < 3 or _area(hull) < LEAST_AREA:
        return []
    if _is_simple(corners):
        return list(corners)
    square = _along_the_axes(corners)
    return square if square and _is_simple(square) else hull


def _cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def _area(corners: Sequence[Corner]) -> float:
    points = np.subtract(corners, corners[0])
    return abs(float(_cross(points, np.roll(points, -1, axis=0)).sum())) / 2


def _is_simple(corners: Sequence[Corner]) -> bool:
    """It may touch itself, as the outline of a room round a pillar does."""
    starts = np.array(corners, dtype=float)
    ends = np.roll(starts, -1, axis=0)
    edges = ends - starts
    straddles = _cross(edges, starts[:, None] - starts) * _cross(edges, ends[:, None] - starts) < -1e-12
    if (straddles & straddles.T).any():
        return False
    # An outline can also cross itself at a corner, or go round twice. Its winding numbers show that.
    middles, aside = (starts + ends) / 2, BESIDE * edges[:, ::-1] * (1, -1)
    probes = np.vstack([middles + aside, middles - aside])[np.tile(edges.any(axis=1), 2), None]
    angles = np.arctan2(_cross(starts - probes, ends - probes), ((starts - probes) * (ends - probes)).sum(axis=2))
    return set(np.rint(angles.sum(axis=1) / (2 * np.pi)).tolist()) - {0} in ({1}, {-1})


def _along_the_axes(corners: Sequence[Corner]) -> list[Corner] | None:
    """In such an outline, the corners of each row and of each column are joined in pairs."""
    distinct = sorted(set(corners))
    partners: list[dict[Corner, Corner]] = [{}, {}]
    for axis, partner in enumerate(partners):
        for _, group in groupby(sorted(distinct, key=lambda corner: corner[axis]), key=lambda corner: corner[axis]):
            if len(row := list(group)) % 2:
                return None
            partner.update({corner: row[index ^ 1] for index, corner in enumerate(row)})
    ring = [distinct[0]]
    while (following := partners[len(ring) % 2][ring[-1]]) != ring[0]:
        ring.append(following)
    return ring if len(ring) == len(distinct) else None


def _convex_hull(corners: Sequence[Corner]) -> list[Corner]:
    def half(ordered: Sequence[Corner]) -> list[Corner]:
        chain: list[Corner] = []
        for corner in ordered:
            while len(chain) > 1 and _cross(np.subtract(chain[-1], chain[-2]), np.subtract(corner, chain[-2])) <= 0:
                chain.pop()
            chain.append(corner)
        return chain[:-1]

    ordered = sorted(set(corners))
    return half(ordered) + half(ordered[::-1])
