"""How often a detector reports, and how late. One that takes seconds for a frame is given those seconds."""

from __future__ import annotations

import statistics
from collections import deque

SLOW_SEC = 0.5  # a detector with a shorter period gets no allowance
LONGEST_SEC = 10.0  # of a period, and of a latency
RECENT = 8  # reports from which it is learnt
MARGIN = 1.5


class Pace:
    """A detector's period and latency, in wall-clock seconds, since it does not keep up with a simulation's."""

    def __init__(self, stale_sec: float) -> None:
        self.period_sec = 0.0
        self.stale_sec = self._least_sec = stale_sec  # the age from which its newest report is not of the present
        self._arrived: float | None = None
        self._gaps, self._latencies = deque[float](maxlen=RECENT), deque[float](maxlen=RECENT)

    @property
    def is_slow(self) -> bool:
        return self.period_sec > SLOW_SEC

    def note(self, arrived: float, latency_sec: float) -> None:
        """A report has come, that long after its frame was taken."""
        if self._arrived is not None and arrived - self._arrived <= LONGEST_SEC:
            self._gaps.append(arrived - self._arrived)
        self._arrived = arrived
        if not 0 <= latency_sec <= LONGEST_SEC:
            latency_sec = 0.0  # the fault of a clock
        self._latencies.append(latency_sec)
        # The median, so that a fast detector's pause does not make a slow one of it.
        self.period_sec = statistics.median_low(self._gaps) if self._gaps else latency_sec
        oldest = max(self._gaps, default=latency_sec) + max(self._latencies)
        self.stale_sec = max(self._least_sec, MARGIN * oldest if self.is_slow else 0.0)
