"""Ending a motion that runs as a task of its own."""

from __future__ import annotations

import asyncio
from typing import Any


async def cancel_and_wait(motion: asyncio.Task[Any]) -> None:
    """Returns once it has ended, which is when the robot is still."""
    motion.cancel()
    await run_to_completion(motion)
    if not motion.cancelled():
        motion.exception()  # whoever ends a motion has a better reason to report


async def run_to_completion(work: asyncio.Task[Any]) -> None:
    """Cancels, which the runner repeats, take effect only once the work is done."""
    interrupted = False
    while not work.done():
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError:
            interrupted = True
    if interrupted:
        raise asyncio.CancelledError
