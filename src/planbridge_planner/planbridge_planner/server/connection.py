"""A connection that cannot take more than its share."""

from __future__ import annotations

import asyncio
import time
from typing import Any

from websockets.asyncio.server import ServerConnection

FRAMES_PER_SEC = 1000
BYTES_PER_SEC = 16 * 2**20
_BURST_SEC = 2.0


class PacedConnection(ServerConnection):
    """Past its rate a robot is read more slowly, and TCP passes the delay back to it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._heard_at = self._paid_until = time.monotonic()

    @property
    def silent_sec(self) -> float:
        return time.monotonic() - self._heard_at

    async def recv(self, decode: bool | None = None) -> Any:
        if (debt_sec := self._paid_until - time.monotonic() - _BURST_SEC) > 0:
            await asyncio.sleep(debt_sec)
        frame = await super().recv(decode)
        self._heard_at = time.monotonic()
        self._paid_until = max(self._paid_until, self._heard_at) + 1 / FRAMES_PER_SEC + len(frame) / BYTES_PER_SEC
        return frame
