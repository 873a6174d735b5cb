"""Doorways on a map: the narrows between two wider spaces, which are saddles of the distance to the walls."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from planbridge_bridge.mapping.grids import CELL, Cells, Labels, clearance
from planbridge_scene.geometry import Array

# By how many of its two sides are the ends of walls: the greatest width, and the greatest share of the width of the
# narrower space beside it. Furniture makes narrows too, so one between no walls' ends must be a marked one.
WIDEST = (1.5, 2.0, 2.6)
GREATEST_SHARE = (0.62, 0.9, 0.95)
MARKED_SHARE, WIDER_IF_MARKED = 0.55, 0.6  # an opening between much wider spaces may be wider itself
TIP_SHARE = 0.8  # up to this, the end of a wall that stands across the doorway's line is a jamb too
ROUND_A_TIP = 0.45
HALF_WALL = 0.3  # a wall has floor this near to its middle on both sides
ALONG_WALL = np.arange(1, 9) * CELL  # where that is tested


@dataclass(frozen=True)
class Doorway:
    """A line across the floor. Its ends are cells, as row and column."""

    ends: tuple[Array, Array]
    jambs: int  # how many of them are the ends of walls


def doorways_of(floor: Cells, walls: Cells) -> list[Doorway]:
    """The floor must keep a metre from the grid's edge. Only `walls` have ends: the unknown has none."""
    room = clearance(floor)
    smooth = np.asarray(cv2.GaussianBlur(room, (0, 0), 1.0) * floor, dtype=float)
    basins = _basins(smooth)
    peaks = np.zeros(basins.max() + 1)
    np.maximum.at(peaks, basins[floor], smooth[floor])
    joined, found = list(range(len(peaks))), []

    def space_of(basin: int) -> int:
        while joined[basin] != basin:
            joined[basin] = joined[joined[basin]]
            basin = joined[basin]
        return basin

    for height, cell, pair in _saddles(smooth, basins):
        narrower, wider = sorted(map(space_of, pair), key=lambda space: peaks[space])
        if narrower == wider:
            continue
        share = height / peaks[narrower]
        may_be = share <= GREATEST_SHARE[-1] and 2 * height <= WIDEST[-1] + WIDER_IF_MARKED
        if may_be and (doorway := _across(floor, walls, cell, room[tuple(cell)], share)):
            widest = WIDEST[doorway.jambs] + WIDER_IF_MARKED * (share <= MARKED_SHARE)
            if share <= GREATEST_SHARE[doorway.jambs] and 2 * height <= widest:
                found.append(doorway)
                continue
        joined[narrower] = wider
    return found


def _basins(heights: Array) -> Labels:
    """Cells from which the steepest way up ends at the same peak share a label."""
    rows, columns = np.nonzero(heights)
    number = np.zeros(heights.shape, dtype=np.int32)
    number[rows, columns] = up = np.arange(len(rows))
    best = heights[rows, columns]
    for down, right in np.ndindex(3, 3):
        beside = (rows + down - 1, columns + right - 1)
        is_higher = (heights[beside] > best) | ((heights[beside] == best) & (number[beside] > up))
        up, best = np.where(is_higher, number[beside], up), np.maximum(best, heights[beside])
    while ((further := up[up]) != up).any():
        up = further
    number[rows, columns] = np.unique(up, return_inverse=True)[1] + 1
    return number


def _saddles(heights: Array, basins: Labels) -> Iterator[tuple[float, Array, tuple[int, int]]]:
    """The highest cell between each two neighbouring basins, the highest first."""
    crossings = []
    for axis in (0, 1):
        beside, beside_height = np.roll(basins, 1, axis), np.roll(heights, 1, axis)
        at = np.nonzero((basins != beside) & (basins > 0) & (beside > 0))
        pairs = np.sort([basins[at], beside[at]], axis=0)
        crossings.append(np.column_stack([np.minimum(heights[at], beside_height[at]), *at, *pairs]))
    table = np.vstack(crossings)
    table = table[np.argsort(-table[:, 0], kind="stable")]
    firsts = np.unique(table[:, 3] * (basins.max() + 1) + table[:, 4], return_index=True)[1]
    for height, row, column, one, other in table[np.sort(firsts)].tolist():
        yield height, np.array([row, column], dtype=int), (int(one), int(other))


def _across(floor: Cells, walls: Cells, cell: Array, room: float, share: float) -> Doorway | None:
    """From the nearest obstacle to the nearest on the opposite side."""
    reach = int(room / CELL) + 5
    first = np.maximum(cell - reach, 0)
    offsets = np.argwhere(~floor[first[0] : cell[0] + reach + 1, first[1] : cell[1] + reach + 1]) + first - cell
    lengths = np.linalg.norm(offsets, axis=1)
    one = offsets[lengths.argmin()]
    is_opposite = offsets @ one < -0.6 * lengths * lengths.min()
    if not is_opposite.any():
        return None
    other = offsets[is_opposite][lengths[is_opposite].argmin()]
    onward, ends = (one - other) / np.linalg.norm(one - other), (cell + one, cell + other)
    jambs = [
        walls[tuple(end)] and (_is_jamb(floor, end, way) or (share <= TIP_SHARE and _is_tip(floor, end)))
        for end, way in zip(ends, (onward, -onward), strict=True)
    ]
    return Doorway(ends, int(sum(jambs)))


def _is_tip(floor: Cells, end: Array) -> bool:
    """Whether the floor runs nearly all round it, as it does round the end of a wall of any direction."""
    angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    rows, columns = np.rint(end + ROUND_A_TIP / CELL * np.column_stack([np.cos(angles), np.sin(angles)])).astype(int).T
    blocked = np.flatnonzero(~floor[rows, columns])
    return bool(blocked.size and np.diff(blocked, append=blocked[0] + 36).max() > 30)


def _is_jamb(floor: Cells, end: Array, onward: Array) -> bool:
    """Whether a wall carries the doorway's line on."""
    half = round(HALF_WALL / CELL)
    aside = np.arange(-half, half + 1)[:, None] * onward[::-1] * (1, -1)
    for distance in ALONG_WALL:
        rows, columns = np.rint(end + onward * distance / CELL + aside).astype(int).T
        is_floor = floor[rows, columns]
        if is_floor[half - 3 : half + 4].all() or not (is_floor[:half].any() and is_floor[half + 1 :].any()):
            return False
    return True
