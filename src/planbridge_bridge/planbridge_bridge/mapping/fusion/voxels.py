"""The grid that the evidence is kept on."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array

Keys = NDArray[np.int64]

CELL = 0.05
LAYERS = 42
FLOOR, CEILING = 0.08, LAYERS * CELL  # no surface is kept below the one or above the other
ROW = 1 << 24  # what one step in x adds to a column's key
FARTHEST = 1e5  # from the map's origin, so that keys cannot overflow


def cells_of(metres: Array | float) -> Keys:
    """The grid indices of coordinates in metres."""
    return np.asarray(np.floor(np.asarray(metres) / CELL), dtype=np.int64)


def column_keys(x: Keys, y: Keys) -> Keys:
    """One integer for each column of the grid. They sort by x, then by y."""
    return x * ROW + y


def look_up(keys: Keys, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each wanted key is among the sorted ones, and whether it is there at all."""
    if not len(keys):
        return np.zeros(wanted.shape, np.intp), np.zeros(wanted.shape, bool)
    index = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return index, keys[index] == wanted
