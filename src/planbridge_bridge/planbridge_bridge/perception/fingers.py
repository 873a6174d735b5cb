"""What a gripper's width says, sample by sample."""

from __future__ import annotations

import math

STILL = 0.0005  # fingers that move less than this ...
STILL_SEC = 0.04  # ... for this long are at rest
END_STOP = 0.003  # this close to either end, the fingers hold nothing
LET_GO = 0.006  # opened by this much, they have let go


class Fingers:
    def __init__(self, max_width: float) -> None:
        self.max_width = max_width
        self.width = 0.0
        self.stamp = -math.inf
        self.moved_at = -math.inf  # when the fingers reached their present width
        self.direction = 0  # of the last move: 1 opening, -1 closing, 0 if they have not moved since the start
        self._resting_width: float | None = None

    def measure(self, stamp: float, width: float) -> None:
        if self._resting_width is None or abs(width - self._resting_width) > STILL:
            if self._resting_width is not None:
                self.direction = 1 if width > self._resting_width else -1
            self._resting_width, self.moved_at = width, stamp
        self.width, self.stamp = width, stamp

    def forget_times(self) -> None:
        self.stamp = self.moved_at = -math.inf

    @property
    def at_rest(self) -> bool:
        return self.stamp >= self.moved_at + STILL_SEC

    @property
    def are_apart(self) -> bool:
        """Neither closed nor open."""
        return END_STOP < self.width < self.max_width - END_STOP

    def have_opened(self, grip_width: float) -> bool:
        return self.width > grip_width + LET_GO or self.width >= self.max_width - END_STOP / 2

    def have_lost(self, grip_width: float) -> bool:
        """Closed on nothing. Soft things give, but not by half."""
        return self.width <= max(END_STOP, grip_width / 2)
