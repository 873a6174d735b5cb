"""Garbage collection in short pauses, however many robots are connected.

Left to itself, Python now and then walks every robot's objects, which stops a fleet of 10,000 for a second or more.
"""

from __future__ import annotations

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

_YOUNG_SEC = 1.0
_YOUNG_ROBOTS = 500  # more of them leave new objects faster, which are then collected sooner
_CHECK_SEC = 30.0
_REST_PER_PAUSE = 1000
_PAUSE_SEC_PER_ROBOT = 0.0001
_BLOCKS_PER_ROBOT = 1000  # of memory; about twice what a new one takes


@dataclass(frozen=True)
class _FullCollection:
    ended_at: float
    pause_sec: float
    robots: int
    blocks: int

    def is_due_again(self, robots: int) -> bool:
        """When it would take a thousandth of the time since, or when the memory in use has doubled."""
        pause_sec = max(self.pause_sec, robots * _PAUSE_SEC_PER_ROBOT)
        expected_blocks = self.blocks + max(robots - self.robots, 0) * _BLOCKS_PER_ROBOT
        has_rested = time.monotonic() - self.ended_at >= _REST_PER_PAUSE * pause_sec
        return has_rested or sys.getallocatedblocks() > 2 * expected_blocks


async def collect_garbage(robots: Callable[[], int]) -> None:
    """Until cancelled. What outlives its first collection is frozen, and only a rare full one looks at it again."""
    gc.set_threshold(50_000)  # a scene is many small objects, so frequent collections cost much time
    last, checked_at = _collect_everything(robots()), time.monotonic()
    try:
        while True:
            gc.freeze()
            await asyncio.sleep(_YOUNG_SEC / max(robots() / _YOUNG_ROBOTS, 1))
            gc.collect()
            if time.monotonic() - checked_at >= _CHECK_SEC:
                checked_at = time.monotonic()
                if last.is_due_again(robots()):
                    last = _collect_everything(robots())
    finally:
        gc.unfreeze()


def _collect_everything(robots: int) -> _FullCollection:
    """Ended tasks and connections leave cycles."""
    began = time.thread_time()
    gc.unfreeze()
    gc.collect()
    return _FullCollection(time.monotonic(), time.thread_time() - began, robots, sys.getallocatedblocks())
