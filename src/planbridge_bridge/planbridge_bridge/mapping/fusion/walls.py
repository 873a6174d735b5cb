"""Tells walls from the faces of tall pieces, by their length."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array


def on_long_lines(xy: Array, length: float) -> Mask:
    """Which points lie on a straight line that is filled for more than this length."""
    on_line = np.zeros(len(xy), bool)
    yaws = np.radians(np.arange(0, 180, 2))
    normals = np.column_stack([np.cos(yaws), np.sin(yaws)])
    left = np.ones(len(xy), bool)
    for _ in range(8):
        if left.sum() < 10:
            break
        local = xy - xy.mean(axis=0)
        bins = np.round(normals @ local[left].T / 0.06).astype(int)
        least, span = bins.min(), np.ptp(bins) + 1
        counts = np.bincount((bins - least + span * np.arange(len(yaws))[:, None]).ravel())
        turn, offset = divmod(int(counts.argmax()), span)
        across, along = local @ normals[turn] - (offset + least) * 0.06, local @ (normals[turn][::-1] * (-1, 1))
        near = np.abs(across) < 0.08
        if len(np.unique(np.floor(along[left & (np.abs(across) < 0.05)] / 0.1))) * 0.1 > length:
            on_line |= near
        left &= ~near
    return on_line
