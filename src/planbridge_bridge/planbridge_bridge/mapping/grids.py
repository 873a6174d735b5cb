"""Shapes on a grid of square cells, with their sizes in metres."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from planbridge_scene.geometry import Array

CELL = 0.05

Cells = NDArray[np.bool_]
Labels = NDArray[np.int32]  # 0 is none
Window = tuple[slice, slice]


def clearance(cells: Cells) -> Array:
    """From each of these cells to the nearest that is not one of them."""
    return np.asarray(cv2.distanceTransform(cells.astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE) * CELL)


def grown(cells: Cells, by: float) -> Cells:
    """Dilate a shape by a distance in metres."""
    return clearance(~cells) <= by + 1e-4 if cells.any() else cells


def wider_than(cells: Cells, width: float) -> Cells:
    """The part that a disc of this width can sweep."""
    return cells & grown(clearance(cells) > width / 2 + 1e-4, width / 2 + CELL)


def parts(cells: Cells) -> Labels:
    """Label the connected components from 1 up; the background is 0."""
    return np.asarray(ndimage.label(cells)[0], dtype=np.int32)


def windows(labels: Labels, margin: float = CELL) -> list[tuple[int, Window]]:
    """Each label that occurs, with the rows and columns round it."""
    more = round(margin / CELL)
    return [
        (label, (_widened(box[0], more), _widened(box[1], more)))
        for label, box in enumerate(ndimage.find_objects(labels), 1)
        if box
    ]


def area(cells: Cells) -> float:
    """A shape's area in square metres."""
    return float(np.count_nonzero(cells)) * CELL**2


def rim(cells: Cells, width: float = CELL) -> Cells:
    """The cells just outside."""
    return grown(cells, width) & ~cells


def spread(labels: Labels, into: Cells, by: float) -> Labels:
    """Each label flows this far into those cells, and stops where it meets another."""
    flowing = labels.astype(np.float32)
    for _ in range(round(by / CELL)):
        beside = cv2.dilate(flowing, np.ones((3, 3), np.uint8))
        if not (reached := into & (flowing == 0) & (beside > 0)).any():
            break
        flowing[reached] = beside[reached]
    return flowing.astype(np.int32)


def sides_of(cells: Cells) -> Array:
    """Of the smallest rectangle round them."""
    return np.asarray(np.add(cv2.minAreaRect(np.argwhere(cells).astype(np.float32))[1], 1) * CELL)


def length_of(cells: Cells) -> float:
    """The longer of a shape's sides, in metres."""
    return float(sides_of(cells).max())


def _widened(span: slice, by: int) -> slice:
    return slice(max(span.start - by, 0), span.stop + by)
