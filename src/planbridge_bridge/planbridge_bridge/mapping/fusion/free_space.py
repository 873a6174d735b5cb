"""The voxels that depth rays have crossed, in tiles that exist only where the camera has looked."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from planbridge_bridge.mapping.fusion.scan import RANGE, DepthScan
from planbridge_bridge.mapping.fusion.voxels import CELL, LAYERS, Keys, cells_of, column_keys, look_up
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

TILE = 12  # cells along each side
SHAPE = (TILE, TILE, LAYERS)
CLEAR, SKIN = 0.03, 0.08  # a voxel is free so far before a surface, and no longer free up to so far behind it
SHADOW = 1.0  # how far behind a newcomer the space is unknown again
_OFFSETS = ((np.indices(SHAPE).reshape(3, -1) + 0.5) * CELL).astype(np.float32)


@dataclass(frozen=True, eq=False)
class FreeSpace:
    """An immutable, sparse grid of the voxels that depth rays have crossed. Its tiles are sorted by key."""

    keys: Keys = field(default_factory=lambda: np.zeros(0, np.int64))
    tiles: tuple[Mask, ...] = ()

    def at(self, points: Array) -> Mask:
        """For points in an array of any shape."""
        x, y, z = cells_of(points).reshape(-1, 3).T
        index, is_known = look_up(self.keys, column_keys(x // TILE, y // TILE))
        is_known &= (z >= 0) & (z < LAYERS)
        is_free = np.zeros(len(x), bool)
        if is_known.any():
            used = np.flatnonzero(np.bincount(index[is_known]))
            tiles = np.stack([self.tiles[n] for n in used])
            which = np.searchsorted(used, index[is_known])
            is_free[is_known] = tiles[which, x[is_known] % TILE, y[is_known] % TILE, z[is_known]]
        return is_free.reshape(points.shape[:-1])

    def fused_with(self, scan: DepthScan, newcomers: Mask) -> FreeSpace:
        """`newcomers` are the pixels that show something where there was nothing."""
        tiles = dict(zip(self.keys.tolist(), self.tiles, strict=True))
        pose, depths = scan.view.pose, scan.nearest(0)
        hides = np.append(np.where(newcomers, np.float32(SHADOW), np.float32(SKIN)), np.float32(0))
        offsets = pose.rotation.T.astype(np.float32) @ _OFFSETS
        for x, y in _tiles_in_view(scan):
            corner = (np.array([x * TILE * CELL, y * TILE * CELL, 0]) - pose.position) @ pose.rotation
            pixel, depth = scan.pixels_of_local(*(offsets + corner.astype(np.float32)[:, None]))
            ahead = depths[pixel] - depth
            is_free = (ahead > CLEAR + np.float32(0.005) * depth * depth).reshape(SHAPE)
            if (key := int(column_keys(x, y))) in tiles:
                tiles[key] = is_free | (tiles[key] & ~((ahead < 0) & (-ahead < hides[pixel])).reshape(SHAPE))
            elif is_free.any():
                tiles[key] = is_free
        keys = sorted(tiles)
        return FreeSpace(np.array(keys, np.int64), tuple(tiles[key] for key in keys))


def _tiles_in_view(scan: DepthScan) -> Keys:
    """Those that a ray passes over, as far as a sample of the rays tells."""
    eye, side = scan.view.pose.position[:2], TILE * CELL
    ends, depth = scan.points[::5, ::5, :2].reshape(-1, 2), scan.depth[::5, ::5].ravel()
    is_seen = np.isfinite(depth)
    rays = (ends[is_seen] - eye) * np.minimum(RANGE / depth[is_seen], 1 + 0.3 / depth[is_seen])[:, None]
    if not len(rays):
        return np.zeros((0, 2), np.int64)
    lengths, bearings = np.hypot(*rays.T), np.round(np.arctan2(rays[:, 1], rays[:, 0]) * 40)
    order = np.lexsort((lengths, bearings))
    longest = rays[order[np.append(np.diff(bearings[order]) != 0, True)]]
    passed = eye + np.linspace(0, 1, math.ceil(lengths.max() / 0.1) + 1)[:, None, None] * longest
    tiles = np.floor(passed.reshape(-1, 2) / side).astype(np.int64)
    return np.asarray(tiles[np.unique(column_keys(*tiles.T), return_index=True)[1]])
