"""A share of the planner's time, for work that it can do without."""

from __future__ import annotations

import time
from collections.abc import Callable

_BURST_SEC = 2.0


class Allowance:
    def __init__(self, share: float) -> None:
        self._share = share
        self._paid_until = time.monotonic()

    def if_left(self, work: Callable[[], object]) -> None:
        now, began = time.monotonic(), time.thread_time()
        if self._paid_until < now + _BURST_SEC:
            try:
                work()
            finally:
                self._paid_until = max(self._paid_until, now) + (time.thread_time() - began) / self._share
