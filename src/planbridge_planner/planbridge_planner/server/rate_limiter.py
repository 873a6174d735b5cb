"""A rate limit that allows short bursts."""

from __future__ import annotations

import time

_BURST_SEC = 2.0


class RateLimiter:
    """A token bucket, counted in seconds: work is charged to it, and the caller waits out the debt."""

    def __init__(self) -> None:
        self._paid_until = time.monotonic()

    @property
    def debt_sec(self) -> float:
        """How long it is until more may be spent."""
        return max(self._paid_until - time.monotonic() - _BURST_SEC, 0)

    def spend(self, seconds_worth: float) -> None:
        """Charge an amount of work, given as the time that it would take at the permitted rate."""
        self._paid_until = max(self._paid_until, time.monotonic()) + seconds_worth
