"""From each room's free floor to an outline of few corners, which takes in the furniture along its walls."""

from __future__ import annotations

from itertools import pairwise

import cv2
import numpy as np

from planbridge_bridge.mapping import grids
from planbridge_bridge.mapping.grids import CELL, Cells, Labels
from planbridge_scene.geometry import Array
from planbridge_scene.polygons import outline

LONGEST_PIECE = 2.6  # of furniture along a wall
DEEPEST_PIECE = 2.2
LARGEST_PIECE = 7.0  # square metres
DEEPEST_COUNTER = 0.7  # which may run the whole length of a wall
HALF_WALL = 0.1
TOLERANCES = (0.22, 0.1, 0.05, 0.0)  # the first with which no outline crosses itself or another
MAX_CORNERS = 1000


def up_to_the_walls(floors: Labels, occupied: Cells) -> Labels:
    """Small rooms take their share first, as a large one may lie round them."""
    labels, sizes = floors.copy(), np.bincount(floors.ravel())
    for label, window in sorted(grids.windows(floors, LONGEST_PIECE), key=lambda found: sizes[found[0]]):
        floor, others = floors[window] == label, (labels[window] > 0) & (floors[window] != label)
        labels[window][_furniture_beside(floor, grids.grown(others, HALF_WALL))] = label
    labels = grids.spread(labels, np.ones_like(occupied), HALF_WALL)
    return grids.spread(labels, grids.wider_than(occupied, 0.25), DEEPEST_COUNTER)


def _furniture_beside(floor: Cells, taken: Cells) -> Cells:
    """The notches that furniture leaves in the room's rectangle, and those in the walls of a room of another shape."""
    corners = grids.enclosing_rectangle(floor)
    rectangle = np.zeros(floor.shape, np.uint8)
    cv2.fillConvexPoly(rectangle, np.rint(corners).astype(np.int32), (1,))
    gaps = (rectangle > 0) & ~floor & ~taken
    notches, beside, found = grids.parts(grids.wider_than(gaps, 0.2)), grids.rim(floor, 2 * CELL), floor.copy()
    for label, window in grids.windows(notches):
        notch = notches[window] == label
        is_small = grids.area(notch) <= LARGEST_PIECE and 2 * grids.clearance(notch).max() <= DEEPEST_PIECE
        if is_small and (notch & beside[window]).any():
            found[window] |= notch
    filled = found.astype(np.uint8)
    for side in corners[1:3] - corners[:2]:
        found |= cv2.morphologyEx(filled, cv2.MORPH_CLOSE, _line(side), borderValue=(0,)) > 0
    return found & ~floor & ~taken


def _line(direction: Array) -> Array:
    half = round(LONGEST_PIECE / CELL / 2)
    steps = np.arange(-half, half + 1)[:, None] * direction / max(np.linalg.norm(direction), 1e-9)
    kernel = np.zeros((2 * half + 1, 2 * half + 1), np.uint8)
    columns, rows = np.rint(steps).astype(int).T + half
    kernel[rows, columns] = 1
    return kernel


def outlines_of(labels: Labels) -> list[Array]:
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
                coarseness[arc] = min(coarseness[arc] + 1, len(TOLERANCES) - 2)
        if not faulty:
            break
    usable = [shape for shape in shapes if 2 < len(shape) <= MAX_CORNERS and cv2.contourArea(shape) > 0]
    return sorted(usable, key=lambda shape: -cv2.contourArea(shape))


Arc = tuple[tuple[int, int], ...]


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


def _ring(cells: Cells) -> Array:
    """Along the cells' edges, which a neighbour shares, and not through their middles."""
    doubled = cells.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
    contour = max(cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    ring = (contour[:, 0] + 1) // 2
    return np.asarray(ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)])


def _arcs(ring: Array, is_junction: Cells) -> list[tuple[Arc, bool]]:
    """The stretches between junctions, each in one direction whoever's it is, and whether the ring runs against it."""
    pins = np.flatnonzero(is_junction[ring[:, 1], ring[:, 0]]).tolist()
    if len(pins) < 2:
        far = pins[0] if pins else int(np.linalg.norm(ring - ring.mean(axis=0), axis=1).argmax())
        pins = sorted([far, int(np.linalg.norm(ring - ring[far], axis=1).argmax())])
    points = [(x, y) for x, y in ring.tolist()] * 2
    stretches = (tuple(points[start : end + 1]) for start, end in pairwise([*pins, pins[0] + len(ring)]))
    return [(min(arc, arc[::-1]), arc > arc[::-1]) for arc in stretches]


def _joined(arcs: list[tuple[Arc, bool]], coarseness: dict[Arc, int]) -> Array:
    corners = []
    for arc, is_reversed in arcs:
        few = cv2.approxPolyDP(np.array(arc, np.int32), TOLERANCES[coarseness[arc]] / CELL, closed=False)[:, 0]
        corners += (few[::-1] if is_reversed else few)[:-1].tolist()
    return np.array(corners, np.int32).reshape(-1, 2)


def _faulty(shapes: list[Array], size: tuple[int, ...]) -> set[int]:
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
