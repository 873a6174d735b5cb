"""What the page is told, kept for pages that come later and queued for slow ones."""

from __future__ import annotations

import asyncio
from collections import deque

from planbridge_protocol.journal import LOG_DEPTH, LOGS


class Backlog:
    """The last of each state, and the latest of the log, so that it is bounded however slowly it is read."""

    def __init__(self, depth: int | None = LOG_DEPTH) -> None:
        self.states: dict[str, str] = {}
        self.log: deque[str] = deque(maxlen=depth)
        self._filled = asyncio.Event()

    def add(self, channel: str, text: str) -> None:
        if channel in (*LOGS, "log"):
            self.log.append(text)
        else:
            self.states[channel] = text
        self._filled.set()

    async def take(self) -> str:
        while not (self.states or self.log):
            self._filled.clear()
            await self._filled.wait()
        return self.states.pop(next(iter(self.states))) if self.states else self.log.popleft()


class Feed:
    def __init__(self, depth: int | None = LOG_DEPTH) -> None:
        self._kept = Backlog(depth)
        self._readers: set[Backlog] = set()

    def tell(self, channel: str, text: str) -> None:
        for backlog in (self._kept, *self._readers):
            backlog.add(channel, text)

    def join(self) -> Backlog:
        reader = Backlog(self._kept.log.maxlen)
        reader.states.update(self._kept.states)
        reader.log.extend(self._kept.log)
        self._readers.add(reader)
        return reader

    def leave(self, reader: Backlog) -> None:
        self._readers.discard(reader)

    @property
    def is_watched(self) -> bool:
        return bool(self._readers)
