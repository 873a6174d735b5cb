"""Durations in ROS time."""

from __future__ import annotations

from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.world import SensorError


class Stopwatch:
    """Measures elapsed ROS time, and runs on when simulated time jumps back."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.restart()

    def restart(self) -> None:
        self._last, self._elapsed = self._clock.now(), 0

    @property
    def seconds(self) -> float:
        """Raises SensorError if simulated time stands still, so that no wait lasts for ever."""
        if problem := self._clock.problem():
            raise SensorError(problem)
        now = self._clock.now()
        self._elapsed += max(now - self._last, 0) if self._last else 0  # simulated time is 0 until it is known
        self._last = now
        return self._elapsed / 1e9
