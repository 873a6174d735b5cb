"""Why there is no plan, and the bound on looking for one."""

from __future__ import annotations

import threading
import time

_CHECK_EVERY = 128
_QUICK_SEC = 0.05
_GIVE_WAY_SEC = 1e-5  # after a sleep of 0, Python 3.10 takes the GIL back before any other thread has woken
_SLOW_LANE = threading.Lock()


class NoPlanError(Exception):
    """`reason` is a phrase's key. Among its `values`, `thing` is a name from the scene."""

    def __init__(self, reason: str, **values: str) -> None:
        super().__init__(" ".join([reason, *values.values()]))
        self.reason = reason
        self.values = values


class StuckError(NoPlanError):
    """A dead end in the search, from which it backtracks."""


class Budget:
    """Processor time for one search, spent in the thread that made it. Use it as a context manager.

    Searches that take long go on one at a time, so that any number of them leave the GIL to quick ones.
    """

    def __init__(self, cpu_sec: float = 5.0, abandoned: threading.Event | None = None) -> None:
        self._began = time.thread_time()
        self._cpu_sec = cpu_sec
        self._abandoned = abandoned or threading.Event()
        self._ticks = 0
        self._in_slow_lane = False

    def __enter__(self) -> Budget:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._in_slow_lane:
            self._in_slow_lane = False
            _SLOW_LANE.release()

    def extend(self, cpu_sec: float) -> None:
        self._cpu_sec += cpu_sec

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % _CHECK_EVERY:
            return
        spent = time.thread_time() - self._began
        if spent > self._cpu_sec or self._abandoned.is_set():
            raise NoPlanError("too_hard")
        if spent > _QUICK_SEC:
            self.__exit__()
            time.sleep(_GIVE_WAY_SEC)
            while not self._in_slow_lane and not self._abandoned.is_set():
                self._in_slow_lane = _SLOW_LANE.acquire(timeout=0.5)
