"""From the cells of rooms to outlines of few corners, which do not overlap."""

from __future__ import annotations

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping import grids
from planbridge_bridge.mapping.grids import CELL, Cells, Labels
from planbridge_scene.polygons import outline

TOLERANCES = (0.25, 0.1, 0.05)  # the first with which no outline crosses itself or another
MAX_CORNERS = 1000

Corners = NDArray[np.int32]  # by column and row
Arc = tuple[tuple[int, int], ...]


def outlines_of(labels: Labels) -> list[Corners]:
    """The largest first, as column and row of the cells' corners. Neighbours get the same line between them."""
    labels = _in_one_piece_each(labels)
    around = np.sort([np.roll(labels, shift, (0, 1)) for shift in np.ndindex(2, 2)], axis=0)
    is_junction = np.count_nonzero(np.diff(around, axis=0), axis=0) > 1
    rings = [np.add(_ring(labels[at] == label), (at[1].start, at[0].start)) for label, at in grids.windows(labels)]
    arcs = [_arcs(ring, is_junction) for ring in rings]
    coarseness = dict.fromkeys((arc for its in arcs for arc, _ in its), 0)
    for _ in TOLERANCES:
        shapes = [_joined(its, coarseness) for its in arcs]
        for index in (faulty := _faulty(shapes, labels.shape)):
            for arc, _ in arcs[index]:
                coarseness[arc] = min(coarseness[arc] + 1, len(TOLERANCES) - 1)
        if not faulty:
            break
    usable = [shape for shape in shapes if 2 < len(shape) <= MAX_CORNERS and cv2.contourArea(shape) > 0]
    return sorted(usable, key=lambda shape: -cv2.contourArea(shape))


def _in_one_piece_each(labels: Labels) -> Labels:
    """And without holes: a corridor that runs round other rooms is cut in two."""
    whole = np.zeros_like(labels)
    for label, window in grids.windows(labels):
        pending = [grids.wider_than(labels[window] == label, 0.25)]
        while pending:
            pieces = grids.parts(pending.pop())
            for piece in (pieces == n for n in range(1, pieces.max() + 1)):
                if grids.area(piece) < 1.0:
                    continue
                outside = grids.parts(~piece)
                holes = (outside > 0) & (outside != outside[0, 0])
                if (rows := np.nonzero(holes & (labels[window] > 0) & (labels[window] != label))[0]).size:
                    is_above = np.arange(len(piece))[:, None] < rows[len(rows) // 2]
                    pending += [piece & is_above, piece & ~is_above]
                else:
                    whole[window][piece | holes] = whole.max() + 1
    return grids.spread(whole, labels > 0, 2 * CELL)


def _ring(cells: Cells) -> Corners:
    """Along the cells' edges, which a neighbour shares, and not through their middles."""
    doubled = cells.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
    contour = max(cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    ring = (contour[:, 0] + 1) // 2
    return np.asarray(ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)])


def _arcs(ring: Corners, is_junction: Cells) -> list[tuple[Arc, bool]]:
    """The stretches between junctions, each in one direction whoever's it is, and whether the ring runs against it."""
    pins = np.flatnonzero(is_junction[ring[:, 1], ring[:, 0]]).tolist()
    if len(pins) < 2:
        far = pins[0] if pins else int(np.linalg.norm(ring - ring.mean(axis=0), axis=1).argmax())
        pins = sorted([far, int(np.linalg.norm(ring - ring[far], axis=1).argmax())])
    points = [(x, y) for x, y in ring.tolist()] * 2
    stretches = (tuple(points[start : end + 1]) for start, end in pairwise([*pins, pins[0] + len(ring)]))
    return [(min(arc, arc[::-1]), arc > arc[::-1]) for arc in stretches]


def _joined(arcs: list[tuple[Arc, bool]], coarseness: dict[Arc, int]) -> Corners:
    corners = []
    for arc, is_reversed in arcs:
        few = cv2.approxPolyDP(np.array(arc, np.int32), TOLERANCES[coarseness[arc]] / CELL, closed=False)[:, 0]
        corners += (few[::-1] if is_reversed else few)[:-1].tolist()
    return np.array(corners, np.int32).reshape(-1, 2)


def _faulty(shapes: list[Corners], size: tuple[int, ...]) -> set[int]:
    """Those that cross themselves or another."""
    faulty, owners = set(), np.full(size, -1, np.int32)
    for index, shape in enumerate(shapes):
        corners = [(x, y) for x, y in shape.tolist()]
        if len(corners) < 3 or len(corners) > MAX_CORNERS or outline(corners) != corners:
            faulty.add(index)
            continue
        x, y, width, height = cv2.boundingRect(shape)
        inside, local = np.zeros((height, width), np.uint8), [shape - np.array([x, y], np.int32)]
        cv2.polylines(cv2.fillPoly(inside, local, (1,)), local, True, (0,))
        mine = owners[y : y + height, x : x + width]
        if others := set(mine[inside > 0].tolist()) - {-1}:
            faulty |= {index, *others}
        mine[inside > 0] = index
    return faulty
