"""What the page is told, kept for pages that come later and queued for slow ones."""

from __future__ import annotations

import asyncio
import itertools
from collections import deque

from planbridge_protocol.journal import LOGS

TALK, DETAILS, RECORDING, REPLIES = "talk", "details", "recorded", "reply"
# Each has its own bound, so that protocol messages cannot push out what was said.
DEPTHS: dict[str, int | None] = {**LOGS, TALK: 1000, DETAILS: 300, REPLIES: 8, RECORDING: None}


class PageQueue:
    """The last of each state, and the latest of each log, so that it is bounded however slowly it is read."""

    def __init__(self) -> None:
        self.states: dict[str, str] = {}
        self.logs = {name: deque[tuple[int, str]](maxlen=depth) for name, depth in DEPTHS.items()}
        self._filled = asyncio.Event()

    def add(self, channel: str, number: int, text: str) -> None:
        if channel in self.logs:
            self.logs[channel].append((number, text))
        else:
            self.states[channel] = text
        self._filled.set()

    async def take(self) -> str:
        """The states first, and then the logs' entries in the order in which they came."""
        while not (self.states or any(self.logs.values())):
            self._filled.clear()
            await self._filled.wait()
        if self.states:
            return self.states.pop(next(iter(self.states)))
        return min(filter(None, self.logs.values()), key=lambda log: log[0][0]).popleft()[1]


class Feed:
    """Hands each message to every open page, and keeps recent ones for the next page that opens."""

    def __init__(self) -> None:
        self._kept = PageQueue()
        self._readers: set[PageQueue] = set()
        self._numbers = itertools.count()

    def tell(self, channel: str, text: str) -> None:
        number = next(self._numbers)
        for backlog in (self._kept, *self._readers):
            backlog.add(channel, number, text)

    def join(self) -> PageQueue:
        reader = PageQueue()
        reader.states.update(self._kept.states)
        for name, log in self._kept.logs.items():
            reader.logs[name].extend(log)
        self._readers.add(reader)
        return reader

    def leave(self, reader: PageQueue) -> None:
        self._readers.discard(reader)

    @property
    def is_watched(self) -> bool:
        return bool(self._readers)
