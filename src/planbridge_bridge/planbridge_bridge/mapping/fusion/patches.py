"""Connected parts of the evidence that lie at one height: tops, rims and undersides."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.footprint import Footprint, weighted_quantile
from planbridge_bridge.mapping.fusion.scan import SIDE
from planbridge_bridge.mapping.fusion.surfels import Surfels
from planbridge_bridge.mapping.fusion.voxels import CELL, cells_of, column_keys
from planbridge_scene.geometry import Array

GAP, STEP = 0.11, 0.022  # between neighbours in a patch: across, and in height
SHADOW = 0.5  # the widest unseen gap between two parts of one top
FEWEST = 5


@dataclass(frozen=True, eq=False)
class Patch:
    """A connected cluster of surfels at about one height."""

    surfels: Surfels  # level ones, and crests; not sorted

    @property
    def xy(self) -> Array:
        return self.surfels.xy

    @cached_property
    def level(self) -> Surfels:
        return self.surfels[self.surfels.facing != SIDE]

    @cached_property
    def level_area(self) -> float:
        return len(np.unique(column_keys(*cells_of(self.level.xy).T))) * CELL**2

    @cached_property
    def height(self) -> float:
        if len(self.level) >= max(FEWEST, len(self.surfels) / 4):
            return weighted_quantile(self.level.z, self.level.weight)
        # The highest pixel on a face lies a little under its edge.
        return weighted_quantile(_heights(self.surfels), self.surfels.weight, 0.88)

    @cached_property
    def footprint(self) -> Footprint:
        return Footprint.around(self.xy, self.xy[self.surfels.facing == SIDE])


def patches_of(evidence: Evidence, *parts: Surfels) -> list[Patch]:
    """Cluster surfels by position and height, and join the clusters that only an occlusion separates."""
    surfels = _joined(parts)
    points = np.column_stack([surfels.xy, _heights(surfels) * GAP / STEP])
    patches = [Patch(surfels[group]) for group in clusters(points, GAP) if len(group) >= FEWEST]
    return [Patch(_joined([patches[n].surfels for n in group])) for group in _across_shadows(evidence, patches)]


def clusters(points: Array, gap: float) -> list[NDArray[np.intp]]:
    """Euclidean clustering: the indices of each group of points that are linked by steps of at most `gap`."""
    return _groups(len(points), cKDTree(points).query_pairs(gap, output_type="ndarray")) if len(points) else []


def rectangular_parts(evidence: Evidence, patch: Patch, cuts: int = 3) -> list[Patch]:
    """A counter that goes round a corner is cut where its width jumps."""
    footprint = patch.footprint
    if not cuts or patch.level_area < 0.5 or evidence.is_open(footprint.grid(0.08), patch.height).mean() < 0.2:
        return [patch]
    local = footprint.local(patch.xy)
    cells = np.unique(cells_of(local + footprint.size / 2).clip(0), axis=0)
    jumps = []
    for axis in (0, 1):
        widths = np.bincount(cells[:, axis])
        jumps += [(abs(widths[n - 3 : n].sum() - widths[n : n + 3].sum()), axis, n) for n in range(5, len(widths) - 4)]
    jump, axis, at = max(jumps, default=(0, 0, 0))
    is_before = local[:, axis] + footprint.size[axis] / 2 < at * CELL
    if jump / 3 * CELL < 0.25 or min(is_before.sum(), (~is_before).sum()) < FEWEST:
        return [patch]
    halves = (patch.surfels[is_before], patch.surfels[~is_before])
    return [
        part
        for half in halves
        for group in clusters(half.xy, 2 * GAP)
        if len(group) >= FEWEST
        for part in rectangular_parts(evidence, Patch(half[group]), cuts - 1)
    ]


def _across_shadows(evidence: Evidence, patches: list[Patch]) -> list[NDArray[np.intp]]:
    """Which patches are one top, parted only by what stands on it or by the gaps between a far view's rows."""
    if not patches:
        return []
    heights = np.array([patch.height for patch in patches])
    low, high = (np.array([end(patch.xy, axis=0) for patch in patches]) for end in (np.min, np.max))
    are_near = (low[:, None] - high[None] < SHADOW).all(axis=2)
    pairs = np.argwhere(np.triu(are_near & are_near.T & (np.abs(heights[:, None] - heights) < STEP), 1))
    joined = [pair for pair in pairs if _are_one(evidence, patches[pair[0]], patches[pair[1]])]
    return _groups(len(patches), np.array(joined, dtype=np.intp).reshape(-1, 2))


def _are_one(evidence: Evidence, one: Patch, other: Patch) -> bool:
    small, large = sorted((one.xy, other.xy), key=len)
    distances, nearest = cKDTree(large).query(small)
    if distances.min() > SHADOW:
        return False
    closest = np.flatnonzero(distances < distances.min() + 0.1)[:40]
    lines = small[closest, None] + np.linspace(0, 1, 13)[1:-1, None] * (large[nearest] - small)[closest, None]
    # Between two parts of one crest, a line may run just outside the piece.
    offsets = (0,) if max(one.level_area, other.level_area) > 0.02 else (-0.06, 0, 0.06)
    aside = (large[nearest] - small)[closest, None, ::-1] * (-1, 1) / np.maximum(distances[closest, None, None], 1e-3)
    beside = np.stack([lines + offset * aside for offset in offsets])
    is_open = np.any(evidence.is_open(beside, min(one.height, other.height)).all(axis=0), axis=1)
    # What stands on a top ends soon above it, or is narrow. A wall does neither.
    above = at_heights(lines, one.height + np.array([0.3, 0.35, 0.4, 0.45]))
    is_walled = evidence.surfels.occupy(above).any(axis=(1, 2)) | ~np.all(evidence.free.at(above).any(axis=2), axis=1)
    return bool(is_open.mean() < 0.3 and is_walled.mean() < 0.7)


def _groups(count: int, pairs: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    links = coo_matrix((np.ones(len(pairs), bool), (pairs[:, 0], pairs[:, 1])), shape=(count, count))
    labels = connected_components(links, directed=False)[1]
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])


def _heights(surfels: Surfels) -> Array:
    return np.where(surfels.facing == SIDE, surfels.high, surfels.z)


def _joined(parts: list[Surfels] | tuple[Surfels, ...]) -> Surfels:
    return Surfels(np.concatenate([part.keys for part in parts]), np.concatenate([part.rows for part in parts]))
