"""Keeps the distances on the map up to date for the planner, apart from every request and action."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_protocol.distances import Distances

if TYPE_CHECKING:
    from planbridge_bridge.mapping.travel import TravelTable

EVERY_SEC = 1.0
FIRST_SEC = 2.0
SHARE_OF_A_CORE = 0.05  # at most, while a map that is being made changes all the time


class DistanceReports:
    """Measures in a thread, one at a time."""

    def __init__(self, senses: Senses, radius: float) -> None:
        self._senses, self._radius = senses, radius
        self._table: TravelTable | None = None
        self._measuring: asyncio.Future[None] | None = None
        self._latest: Distances | None = None
        self._given: Distances | None = None
        self._cpu_sec = 0.0

    async def latest(self) -> Distances | None:
        """Only the first are waited for, so that a task that is given at once has them too."""
        if not self._table:
            await asyncio.wait([self._measurement()], timeout=FIRST_SEC)
        self._given = self._latest
        return self._latest

    async def keep_up(self, send: Callable[[], Awaitable[object]]) -> None:
        """Calls `send` when they have changed. That the robot has moved, or has picked something up, is no change."""
        while True:
            await asyncio.sleep(max(EVERY_SEC, self._cpu_sec / SHARE_OF_A_CORE))
            await asyncio.shield(self._measurement())
            if (now := self._latest) and not (self._given and _still_hold(self._given, now)):
                await send()

    def _measurement(self) -> asyncio.Future[None]:
        if not self._measuring or self._measuring.done():
            self._measuring = asyncio.ensure_future(asyncio.to_thread(self._measure))
        return self._measuring

    def _measure(self) -> None:
        try:
            world = self._senses.world()
        except SensorError:
            return
        if world.floor_map:
            from planbridge_bridge.mapping.travel import TravelTable  # SciPy takes long to load

            table, began = self._table or TravelTable(self._radius), time.thread_time()
            self._latest = table.measure(world)
            self._table, self._cpu_sec = table, time.thread_time() - began


def _still_hold(given: Distances, now: Distances) -> bool:
    return given.metres == now.metres if given.places == now.places else set(now.places) <= set(given.places)
