"""All that the views so far have shown: surfaces, and free space."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from planbridge_bridge.mapping.fusion.free_space import FreeSpace
from planbridge_bridge.mapping.fusion.scan import DOWN, RANGE, SIDE, UP, DepthScan
from planbridge_bridge.mapping.fusion.surfels import Surfels
from planbridge_bridge.mapping.fusion.voxels import CELL, FLOOR
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array


@dataclass(frozen=True, eq=False)
class Evidence:
    """The fused surfels and free space. Immutable, so one thread may read it while another makes the next."""

    surfels: Surfels = field(default_factory=Surfels)
    free: FreeSpace = field(default_factory=FreeSpace)

    def fused_with(self, scan: DepthScan) -> Evidence:
        return Evidence(self.surfels.fused_with(scan), self.free.fused_with(scan, self._newcomers(scan)))

    def around(self, centre: Array | tuple[float, ...], reach: float) -> Evidence:
        return Evidence(self.surfels.around(centre, reach), self.free)

    def facing(self, facing: int) -> Surfels:
        return self.surfels[self.surfels.facing == facing]

    def is_empty(self, xy: Array, height: Array | float) -> Mask:
        """Whether each place has been seen to be free at a height, or at each of several, by column."""
        points = at_heights(xy, height)
        return self.free.at(points) & ~self.surfels.occupy(points)

    def is_open(self, xy: Array, top: float) -> Mask:
        """Whether each place has been seen to have no top at this height."""
        is_covered = self.surfels.occupy(at_heights(xy, np.array([top - 0.015, top + 0.015]))).any(axis=-1)
        return np.asarray(self.is_empty(xy, top - CELL / 2 - 0.005) & ~is_covered)

    def crests(self, lowest: float = 0.0, highest: float = np.inf) -> Surfels:
        """The upper edges of upright faces: a bin's rim, or all that a low camera sees of a counter's top."""
        sides = self.facing(SIDE)
        sides = sides[(sides.high > lowest) & (sides.high < highest)]
        sides = sides[self.free.at(sides.points + np.array([0, 0, 2 * CELL]))]
        return sides[self.surfels.highest_beside(sides, 4) < sides.high + 0.025]

    def tops(self) -> Surfels:
        """Not those at the foot of a wall: the jump to it from a top's far edge looks level too."""
        tops = self.facing(UP)
        return tops[self._stacked(tops, (1, 2, 3)) < 2]

    def undersides(self) -> Surfels:
        undersides = self.facing(DOWN)
        return undersides[self._stacked(undersides, (-1, -2, -3)) < 2]

    def _stacked(self, surfels: Surfels, layers: tuple[int, ...]) -> Array:
        """How many of these layers over each surfel have a surface."""
        return np.asarray(self.surfels.occupy(surfels.points[:, None] + np.outer(layers, (0, 0, CELL))).sum(axis=1))

    def _newcomers(self, scan: DepthScan) -> Mask:
        step = 4
        points, depth = scan.points[::step, ::step], scan.depth[::step, ::step]
        is_new = (depth < RANGE) & (points[..., 2] > 2 * FLOOR)
        seen = points[is_new]
        around = seen[:, None] + 1.5 * CELL * np.array([[0, 0, 0], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
        were_free = np.asarray(self.free.at(around).all(axis=1))
        were_free[were_free] = ~self.surfels.occupy(around[were_free]).any(axis=1)
        is_new[is_new.copy()] = were_free
        rows, columns = scan.depth.shape
        return np.asarray(is_new.repeat(step, 0).repeat(step, 1)[:rows, :columns])


def at_heights(xy: Array, height: Array | float) -> Array:
    """A point for each place, or with several heights a row of points for each."""
    heights = np.asarray(height, dtype=float)
    points = np.empty((*xy.shape[:-1], *heights.shape, 3))
    points[..., :2], points[..., 2] = xy[..., None, :] if heights.ndim else xy, heights
    return points
