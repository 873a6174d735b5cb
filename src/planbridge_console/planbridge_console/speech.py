"""What a page has recorded, turned into text on this computer."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Callable

MAX_SOUND_BYTES = 30 * 16_000 * 2  # 30 s of 16-bit samples at 16 kHz
log = logging.getLogger(__name__)


class Transcriber:
    """`hear` takes those samples, and blocks. The text goes back to the page, which sends it as if it were typed."""

    def __init__(self, hear: Callable[[bytes], str]) -> None:
        self._hear, self._in_turn = hear, asyncio.Lock()

    async def answer_to(self, sound: bytes) -> str:
        try:
            async with self._in_turn:
                data = {"text": await asyncio.to_thread(self._hear, sound[: len(sound) // 2 * 2])}
        except Exception as error:
            log.exception("a recording could not be heard")
            data = {"error": str(error)}
        return json.dumps({"channel": "heard", "data": data})
