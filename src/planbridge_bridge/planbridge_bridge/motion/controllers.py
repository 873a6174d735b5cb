"""A way to stop an arm that does not lead through MoveIt. If MoveIt dies, the controllers run its trajectory on."""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Coroutine, Iterable
from typing import Any

from action_msgs.srv import CancelGoal

from planbridge_bridge.motion.cancelling import run_to_completion
from planbridge_bridge.motion.controller_search import ControllerSearch
from planbridge_bridge.ros.clients import Clients

# MoveIt gets the first chance to stop, since it throws if a goal ends just as it goes to cancel it.
PATIENCE_SEC = 0.2


class Controllers:
    """Stops an arm at its trajectory controllers: those that the file names, or else those that are discovered."""

    def __init__(self, clients: Clients, actions: Iterable[str], moveit_action: str) -> None:
        self._cancels = [clients.service(CancelGoal, f"{action}/_action/cancel_goal") for action in actions]
        self._search = None if self._cancels else ControllerSearch(clients, moveit_action)

    async def supervise(self, motion: Coroutine[Any, Any, int], joints: Collection[str]) -> int:
        """Await MoveIt's execution of a trajectory. If that is cancelled or raises, the controllers are stopped too."""
        running = asyncio.create_task(motion)
        try:
            return await asyncio.shield(running)
        except (asyncio.CancelledError, Exception):
            running.cancel()
            await run_to_completion(asyncio.create_task(self._stop(running, joints)))
            raise

    async def _stop(self, running: asyncio.Task[int], joints: Collection[str]) -> None:
        while True:
            has_ended, _ = await asyncio.wait([running], timeout=PATIENCE_SEC)
            await self._cancel_all_goals(joints)
            if has_ended:
                return

    async def _cancel_all_goals(self, joints: Collection[str]) -> None:
        """A request with neither a goal id nor a time means every goal."""
        cancels = self._search.cancels_for(joints) if self._search else self._cancels
        answers = [cancel.send(CancelGoal.Request()) for cancel in cancels if cancel.is_ready]
        if answers:
            await asyncio.wait(answers, timeout=PATIENCE_SEC)
        for answer in answers:
            answer.cancel()
