"""Depth from one camera, as another beside it would have measured it."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.perception.view import Lens
from planbridge_scene.geometry import Array, Pose

COARSER = 0.85  # than the depth camera's own pixels, so that a surface arrives without holes


def registered(depth: Array, own: Lens, pose: Pose, other: Lens) -> Array:
    """It covers the other's image, at about its own resolution. `pose` is its optical frame in the other's."""
    width, height = np.ceil(np.multiply(other.size, np.minimum(COARSER * np.divide(own.focal, other.focal), 1)))
    across = ((np.arange(depth.shape[1]) - own.centre[0]) / own.focal[0]).astype(np.float32)
    down = ((np.arange(depth.shape[0]) - own.centre[1]) / own.focal[1]).astype(np.float32)[:, None]
    rows = zip(pose.rotation.tolist(), pose.position.tolist(), strict=True)
    x, y, z = ((a * across + (b * down + c)) * depth + shift for (a, b, c), shift in rows)
    with np.errstate(divide="ignore", invalid="ignore"):
        u = (x / z * other.focal[0] + (other.centre[0] + 0.5)) * float(width / other.size[0])
        v = (y / z * other.focal[1] + (other.centre[1] + 0.5)) * float(height / other.size[1])
        inside = (z > 0) & (u >= 0) & (u < width) & (v >= 0) & (v < height)
    cells, z = v[inside].astype(int) * int(width) + u[inside].astype(int), z[inside]
    nearest = np.full(int(width * height), np.nan, dtype=z.dtype)
    while len(cells):  # of the points that share a pixel the nearest wins; np.minimum.at is many times slower
        nearest[cells] = z
        nearer = z < nearest[cells]
        cells, z = cells[nearer], z[nearer]
    return nearest.reshape(int(height), int(width))
