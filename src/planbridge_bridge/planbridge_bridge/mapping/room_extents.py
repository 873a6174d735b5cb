"""Widens each room's free floor up to its walls, so that it takes in the furniture that stands against them."""

from __future__ import annotations

import cv2
import numpy as np

from planbridge_bridge.mapping import grids
from planbridge_bridge.mapping.grids import CELL, Cells, Labels
from planbridge_scene.geometry import Array

LONGEST_PIECE = 2.6  # of furniture along a wall
DEEPEST_PIECE = 2.2
LARGEST_PIECE = 8.0  # square metres
DEEPEST_COUNTER = 0.7  # which may run the whole length of a wall
HALF_WALL = 0.1
SHORTEST_WALL = 0.3  # that shows between two pieces
ROUGHNESS = 0.08  # of a scanned wall
ASKEW = 0.25  # the sine of the angle by which a wall may be off square


def up_to_the_walls(floors: Labels, occupied: Cells) -> Labels:
    """Small rooms take their share first, as a large one may lie round them."""
    labels, sizes = floors.copy(), np.bincount(floors.ravel())
    for label, window in sorted(grids.windows(floors, LONGEST_PIECE), key=lambda found: sizes[found[0]]):
        floor = floors[window] == label
        axes, bounds = _rectangle(floor, (floors[window] > 0) & ~floor)
        taken = grids.grown((labels[window] > 0) & ~floor, HALF_WALL)
        found = floor | _notches(floor, axes, bounds, taken)
        labels[window][_without_niches(found, axes) & ~floor & ~taken] = label
    labels = grids.spread(labels, np.ones_like(occupied), HALF_WALL)
    return grids.spread(labels, grids.wider_than(occupied, 0.25), DEEPEST_COUNTER)


def _rectangle(floor: Cells, others: Cells) -> tuple[Array, Array]:
    """The two directions of the room's walls, and how far along each its outermost walls are. A doorway is no wall."""
    contour = max(cv2.findContours(floor.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    starts = cv2.approxPolyDP(contour, ROUGHNESS / CELL, closed=True)[:, 0].astype(float)
    sides = np.roll(starts, -1, axis=0) - starts
    lengths = np.linalg.norm(sides, axis=1)
    turn = np.angle((lengths**2 * np.exp(4j * np.arctan2(sides[:, 1], sides[:, 0]))).sum()) / 4
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    columns, rows = np.rint(starts + np.linspace(0, 1, 12)[:, None, None] * sides).astype(int).T
    walled = lengths * CELL * (~grids.grown(others, 1.5 * CELL)[rows, columns]).mean(axis=1)
    bounds = np.zeros((2, 2))
    for index, axis in enumerate(axes):
        is_across = (walled >= SHORTEST_WALL) & (np.abs(sides @ axis) <= ASKEW * lengths)
        if (along := (starts + sides / 2)[is_across] @ axis).size:
            bounds[index] = along.min(), along.max()
    return axes, bounds


def _notches(floor: Cells, axes: Array, bounds: Array, taken: Cells) -> Cells:
    """What the floor leaves of that rectangle, where it is of a size with furniture."""
    corners = np.array([bounds[0, [0, 1, 1, 0]], bounds[1, [0, 0, 1, 1]]]).T @ axes
    rectangle = cv2.fillConvexPoly(np.zeros(floor.shape, np.uint8), np.rint(corners).astype(np.int32), (1,)) > 0
    gaps = rectangle & ~floor & ~taken
    wide, beside = grids.parts(grids.wider_than(gaps, 0.2)), grids.rim(floor, 2 * CELL)
    found = np.zeros_like(floor)
    for label, window in grids.windows(wide):
        notch = wide[window] == label
        is_small = grids.area(notch) <= LARGEST_PIECE and 2 * grids.clearance(notch).max() <= DEEPEST_PIECE
        if is_small and (notch & beside[window]).any():
            found[window] |= notch
    return gaps & grids.grown(found | floor, 3 * HALF_WALL)


def _without_niches(cells: Cells, axes: Array) -> Cells:
    """For a room that is no rectangle: what has the room on both sides of it."""
    half, filled = round(LONGEST_PIECE / CELL / 2), cells.copy()
    for axis in axes:
        line = np.zeros((2 * half + 1, 2 * half + 1), np.uint8)
        columns, rows = np.rint(np.arange(-half, half + 1)[:, None] * axis).astype(int).T + half
        line[rows, columns] = 1
        filled |= cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_CLOSE, line, borderValue=(0,)) > 0
    return filled
