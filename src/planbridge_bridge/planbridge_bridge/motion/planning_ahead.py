"""Planning the next motion while the present one runs."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from planbridge_bridge.motion.cancelling import cancel_and_wait

HEAD_START_SEC = 0.03  # so that the motion's goal does not queue behind the planning

Plan = TypeVar("Plan")


async def planned_during(motion: Coroutine[Any, Any, None], plan: Callable[[], Coroutine[Any, Any, Plan]]) -> Plan:
    """The plan, once both have ended. A cancel ends the motion first, and a failed plan does not cut it short."""
    tasks: list[asyncio.Task[Any]] = [moving := asyncio.create_task(motion)]
    try:
        await asyncio.wait([moving], timeout=HEAD_START_SEC)
        tasks.append(planning := asyncio.create_task(plan()))
        await moving
        return await planning
    finally:
        try:
            await cancel_and_wait(moving)
        finally:
            await cancel_and_wait(tasks[-1])
