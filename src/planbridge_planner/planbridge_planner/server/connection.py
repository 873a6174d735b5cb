"""A connection that cannot take more than its share."""

from __future__ import annotations

import asyncio
import contextlib
import random
import time
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from planbridge_planner.server.rate_limiter import RateLimiter

FRAMES_PER_SEC = 1000
BYTES_PER_SEC = 16 * 2**20


class PacedConnection(ServerConnection):
    """Past its rate a robot is read more slowly, and TCP passes the delay back to it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._heard_at = time.monotonic()
        self._limiter = RateLimiter()
        if self.ping_interval:  # or robots that came together would for ever be pinged together
            self.ping_interval *= random.uniform(0.75, 1)

    @property
    def silent_sec(self) -> float:
        return time.monotonic() - self._heard_at

    async def answers_within(self, timeout_sec: float) -> bool:
        """Whether the other end is still there."""

        async def ping() -> None:
            await asyncio.shield(await self.ping())

        with contextlib.suppress(ConnectionClosed, asyncio.TimeoutError):
            await asyncio.wait_for(ping(), timeout_sec)
            return True
        return False

    async def recv(self, decode: bool | None = None) -> Any:
        if debt_sec := self._limiter.debt_sec:
            await asyncio.sleep(debt_sec)
        frame = await super().recv(decode)
        self._heard_at = time.monotonic()
        self._limiter.spend(1 / FRAMES_PER_SEC + len(frame) / BYTES_PER_SEC)
        return frame
