"""The surfaces seen so far: for each voxel and way of facing, one averaged point."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.fusion.scan import RANGE, DepthScan
from planbridge_bridge.mapping.fusion.voxels import CEILING, FLOOR, ROW, Keys, cells_of, column_keys, look_up
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

FACINGS, COLUMN = 4, 256  # what a layer and a column add to a key
LOW, HIGH, WEIGHT, SUPPORT, FIELDS = 3, 4, 5, 6, 7  # after x, y and z
MOST_WEIGHT, MOST_SUPPORT = 8.0, 2.0  # so that old views give way to new ones


@dataclass(frozen=True, eq=False)
class Surfels:
    """An immutable set of surface elements, sorted by key."""

    keys: Keys = field(default_factory=lambda: np.zeros(0, np.int64))
    rows: Array = field(default_factory=lambda: np.zeros((0, FIELDS)))

    @classmethod
    def of(cls, scan: DepthScan) -> Surfels:
        heights = scan.points[..., 2]
        kept = (heights > FLOOR + 0.01 * scan.depth) & (heights < CEILING - 1e-3) & (scan.depth < RANGE)
        if not kept.any():
            return cls()
        points = scan.points[kept]
        keys = voxel_keys(points) + scan.facings()[kept]
        order = np.argsort(keys)
        keys, points = keys[order], points[order].astype(float)
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
        counts = np.diff(np.append(starts, len(keys)))
        means = np.add.reduceat(points, starts) / counts[:, None]
        low, high = np.minimum.reduceat(points[:, 2], starts), np.maximum.reduceat(points[:, 2], starts)
        trust = _trust(scan, means)
        return cls(keys[starts], np.column_stack([means, low, high, trust**2 * np.minimum(counts, 4) / 4, trust]))

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, which: Mask | slice | NDArray[np.intp]) -> Surfels:
        return Surfels(self.keys[which], self.rows[which])

    @property
    def points(self) -> Array:
        return self.rows[:, :3]

    @property
    def xy(self) -> Array:
        return self.rows[:, :2]

    @property
    def z(self) -> Array:
        return self.rows[:, 2]

    @property
    def low(self) -> Array:
        return self.rows[:, LOW]

    @property
    def high(self) -> Array:
        return self.rows[:, HIGH]

    @property
    def weight(self) -> Array:
        return self.rows[:, WEIGHT]

    @property
    def facing(self) -> Keys:
        return self.keys % FACINGS

    def around(self, centre: Array | tuple[float, ...], reach: float) -> Surfels:
        """Those in a square."""
        strip = self[self._strip(centre[0] - reach, centre[0] + reach)]
        return strip[np.abs(strip.rows[:, 1] - centre[1]) <= reach]

    def occupy(self, points: Array) -> Mask:
        """Which points have a surface in their voxel."""
        keys = voxel_keys(points)
        return np.asarray(np.searchsorted(self.keys, keys + FACINGS) > np.searchsorted(self.keys, keys))

    def fused_with(self, scan: DepthScan) -> Surfels:
        """Less what the scan sees through, and with what it sees."""
        strip = self._strip(*scan.x_range())
        keys, rows, seen = self.keys[strip], self.rows[strip].copy(), Surfels.of(scan)
        through, surely = scan.sees_through(rows[:, :3])
        rows[through, SUPPORT] -= _trust(scan, rows[through, :3])
        rows[surely, SUPPORT] = 0
        index, is_known = look_up(keys, seen.keys)
        rows[index[is_known]] = _averaged(rows[index[is_known]], seen.rows[is_known])
        new = seen[~is_known]
        keys, rows = np.concatenate([keys, new.keys]), np.concatenate([rows, new.rows])
        order = np.argsort(keys, kind="stable")
        order = order[rows[order, SUPPORT] > 1e-3]
        return Surfels(
            np.concatenate([self.keys[: strip.start], keys[order], self.keys[strip.stop :]]),
            np.concatenate([self.rows[: strip.start], rows.take(order, axis=0), self.rows[strip.stop :]]),
        )

    def highest_beside(self, others: Surfels, layers: int) -> Array:
        """How high the surfaces in and around each other one's column go, up to so many layers above it."""
        highest = others.high
        for step in (x * ROW + y for x in (-1, 0, 1) for y in (-1, 0, 1)):
            voxel = others.keys - others.facing + step * COLUMN
            last = np.searchsorted(self.keys, voxel + (layers + 1) * FACINGS) - 1
            is_there = (last >= 0) & (self.keys[last] >= voxel)
            highest = np.maximum(highest, np.where(is_there, self.high[last], 0))
        return highest

    def _strip(self, least_x: float, greatest_x: float) -> slice:
        ends = (cells_of(np.array([least_x, greatest_x])) + np.array([0, 1])) * ROW - ROW // 2
        return slice(*np.searchsorted(self.keys, ends * COLUMN).tolist())


def voxel_keys(points: Array) -> Keys:
    """A sortable integer for each point's voxel, spaced so that a facing can be added to it."""
    cells = cells_of(points)
    return column_keys(cells[..., 0], cells[..., 1]) * COLUMN + np.clip(cells[..., 2], 0, 63) * FACINGS


def _trust(scan: DepthScan, points: Array) -> Array:
    return np.asarray(1 / np.maximum(np.linalg.norm(points - scan.view.pose.position, axis=1), 1.0))


def _averaged(old: Array, new: Array) -> Array:
    weight = old[:, WEIGHT] + new[:, WEIGHT]
    rows = old + (new - old) * (new[:, WEIGHT] / weight)[:, None]
    rows[:, WEIGHT] = np.minimum(weight, MOST_WEIGHT)
    rows[:, SUPPORT] = np.minimum(old[:, SUPPORT] + new[:, SUPPORT], MOST_SUPPORT)
    return rows
