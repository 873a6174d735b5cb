"""One observation that is made of many views, since a room or a long table fits into none."""

from __future__ import annotations

import math
import time

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.perception.coverage import ENOUGH, Coverage, carried_over
from planbridge_bridge.perception.view import is_same_pose
from planbridge_scene.geometry import Array

MOVED_ON = 0.1


class ViewSweep:
    """Accumulates the coverage of several views of one surface.

    Once it has ended, all that it showed counts as present for as long as any data does, unless the robot moves on or
    gets a new instruction.
    """

    def __init__(self, coverage: Coverage, surface: str, things: set[str], doors: set[str]) -> None:
        self.surface = surface
        self.shown = things  # and the surface if it was seen
        self.doors = doors
        self.has_ended = False
        self._coverage = coverage
        self._seen = coverage.in_view.copy()
        self._base = coverage.base
        self._stale_at = math.inf

    def rearrange(self, rows: NDArray[np.intp]) -> None:
        self._seen = carried_over(self._seen, rows)

    def unseen(self) -> Array:
        return self._coverage.points[self._coverage.in_the_open(self.surface) & ~self._seen]

    def see(self, things: set[str], doors: set[str]) -> bool:
        """Returns whether it still holds."""
        if self.has_ended:
            return is_same_pose(self._coverage.base, self._base, MOVED_ON) and time.monotonic() < self._stale_at
        self._base = self._coverage.base
        self._seen |= self._coverage.in_view
        self.shown |= things
        self.doors |= doors
        return True

    def end(self, stale_sec: float) -> None:
        """No viewpoint is left that would show more."""
        self.has_ended, self._stale_at = True, time.monotonic() + stale_sec
        seen = self._seen[self._coverage.rows_of(self.surface)]
        if len(seen) and seen.mean() >= ENOUGH:
            self.shown.add(self.surface)
            self._coverage.unexplored.discard(self.surface)
