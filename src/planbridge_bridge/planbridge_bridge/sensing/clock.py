"""ROS time, which in a simulation may start at 0, race, pause or jump back."""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from typing import Any

JUMP_NS = 50_000_000
AHEAD_SEC = 2.0  # localisers date their transforms about a second ahead
SIMULATED_AHEAD_SEC = 60.0  # in a fast simulation, /clock may reach us well after the data
HISTORY_STEP_SEC = 0.05
HISTORY_SEC = 30  # at least; the slowest detector's data is so old


class Clock:
    """The node's clock, watched for stalls and backward jumps, by which stamps are judged fresh or stale."""

    def __init__(self, node: Any, stale_sec: float) -> None:
        self.jumps = 0  # how often time has gone back
        self._clock, self._stale_sec = node.get_clock(), stale_sec
        self._lock = threading.Lock()
        self._last, self._changed_at = self._clock.now().nanoseconds, time.monotonic()
        self._history = deque[tuple[int, float]](maxlen=int(max(2 * stale_sec, HISTORY_SEC) / HISTORY_STEP_SEC) + 2)

    @property
    def is_simulated(self) -> bool:
        return bool(self._clock.ros_time_is_active)

    def now(self) -> int:
        """ROS time in nanoseconds."""
        with self._lock:
            now: int = self._clock.now().nanoseconds
            if now != self._last:
                if now < self._last - JUMP_NS:
                    self.jumps += 1
                    self._history.clear()
                self._last, self._changed_at = now, time.monotonic()
                if not self._history or self._changed_at - self._history[-1][1] >= HISTORY_STEP_SEC:
                    self._history.append((now, self._changed_at))
            return now

    def problem(self) -> str | None:
        now, still_sec = self.now(), time.monotonic() - self._changed_at
        if self.is_simulated and still_sec > self._stale_sec:
            if not now:
                return "use_sim_time is set, but no time has come on /clock"
            return f"the simulated time on /clock has stood still for {still_sec:.1f} s"
        return None

    def is_ahead(self, stamp: int) -> bool:
        return (stamp - self.now()) / 1e9 > (SIMULATED_AHEAD_SEC if self.is_simulated else AHEAD_SEC)

    def fault(self, stamp: int, stale_sec: float | None = None) -> str | None:
        """Why data with this stamp is not of the present, as words that follow its name; None if it is."""
        age_sec = (self.now() - stamp) / 1e9
        if problem := self.problem():
            return f"cannot be dated: {problem}"
        if self.is_ahead(stamp):
            return f"is stamped {-age_sec:.1f} s in the future; do all nodes agree on the time and on use_sim_time?"
        if age_sec <= (limit := stale_sec or self._stale_sec) or self.age_sec(stamp) <= limit:
            return None
        return f"is {age_sec:.1f} s old" + ("; do all nodes agree on use_sim_time?" if age_sec > 1e8 else "")

    def age_sec(self, stamp: int) -> float:
        """A fast simulation's seconds pass between two messages, so its data is no older than in real seconds."""
        age_sec = (self.now() - stamp) / 1e9
        if not self.is_simulated:
            return age_sec
        with self._lock:
            passed = next((when for then, when in reversed(self._history) if then <= stamp), -math.inf)
        return min(age_sec, time.monotonic() - passed)
