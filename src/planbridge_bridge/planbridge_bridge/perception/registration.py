"""Depth from one camera, or a point cloud, as another camera would have measured it."""

from __future__ import annotations

import math

import numpy as np

from planbridge_bridge.perception.view import Lens
from planbridge_scene.geometry import Array, Pose

COARSER = 0.85  # than the depth camera's own pixels, so that a surface arrives without holes
NARROWEST = 16  # pixels


def registered(depth: Array, own: Lens, pose: Pose, other: Lens) -> Array:
    """It covers the other's image, at about its own resolution. `pose` is its optical frame in the other's."""
    width, height = np.ceil(np.multiply(other.size, np.minimum(COARSER * np.divide(own.focal, other.focal), 1)))
    across = ((np.arange(depth.shape[1]) - own.centre[0]) / own.focal[0]).astype(np.float32)
    down = ((np.arange(depth.shape[0]) - own.centre[1]) / own.focal[1]).astype(np.float32)[:, None]
    rows = zip(pose.rotation.tolist(), pose.position.tolist(), strict=True)
    x, y, z = ((a * across + (b * down + c)) * depth + shift for (a, b, c), shift in rows)
    return _nearest(*_in_view(x, y, z, other), int(width), int(height))


def projected(cloud: tuple[Array, Array, Array], pose: Pose, lens: Lens) -> Array:
    """It covers the lens's image, as finely as the cloud fills it. `pose` is the cloud's frame in the optical one."""
    rows = zip(pose.rotation.tolist(), pose.position.tolist(), strict=True)
    x, y, z = (a * cloud[0] + b * cloud[1] + c * cloud[2] + shift for (a, b, c), shift in rows)
    if _is_an_image(x, y, z, lens):
        return np.where(z > 0, z, np.float32("nan"))
    u, v, z = _in_view(x, y, z, lens)
    filled = np.count_nonzero(np.bincount((v * 16).astype(int) * 16 + (u * 16).astype(int))) / 256
    scale = min(COARSER * math.sqrt(len(z) / max(filled, 1e-3) / math.prod(lens.size)), 1)
    width = max(round(lens.size[0] * scale), NARROWEST)
    return _nearest(u, v, z, width, max(round(width * lens.size[1] / lens.size[0]), 1))


def _is_an_image(x: Array, y: Array, z: Array, lens: Lens) -> bool:
    """Whether the cloud is organised, with each point in its own pixel."""
    if min(z.shape) < NARROWEST:
        return False
    own, sample = lens.scaled_to((z.shape[1], z.shape[0])), np.s_[::7, ::7]
    rows, columns = np.nonzero(z[sample] > 0)
    x, y, z = (part[sample][rows, columns] for part in (x, y, z))
    off = np.hypot(x / z * own.focal[0] + own.centre[0] - 7 * columns, y / z * own.focal[1] + own.centre[1] - 7 * rows)
    return bool(len(off) and (off < 1).mean() > 0.95)


def _in_view(x: Array, y: Array, z: Array, lens: Lens) -> tuple[Array, Array, Array]:
    """Of the points that the image has: where, from 0 to 1 across and down, and their depth."""
    with np.errstate(all="ignore"):
        u = (x / z * lens.focal[0] + (lens.centre[0] + 0.5)) / lens.size[0]
        v = (y / z * lens.focal[1] + (lens.centre[1] + 0.5)) / lens.size[1]
        inside = (z > 0) & (u >= 0) & (u < 1 - 1e-6) & (v >= 0) & (v < 1 - 1e-6)
    return u[inside], v[inside], z[inside]


def _nearest(u: Array, v: Array, z: Array, width: int, height: int) -> Array:
    cells = (v * height).astype(int) * width + (u * width).astype(int)
    nearest = np.full(width * height, np.nan, dtype=z.dtype)
    while len(cells):  # of the points that share a pixel the nearest wins; np.minimum.at is many times slower
        nearest[cells] = z
        nearer = z < nearest[cells]
        cells, z = cells[nearer], z[nearer]
        if len(cells) > 0.7 * len(nearer):  # so many share a pixel that there would be no end of it
            order = np.argsort(-z)
            cells, z = cells[order], z[order]
    return nearest.reshape(height, width)
