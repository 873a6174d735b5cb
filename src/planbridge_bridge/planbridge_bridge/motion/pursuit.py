"""Driving towards a goal that keeps moving."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator

from planbridge_bridge.motion.base import Base, BlockedError, is_worth_a_retry
from planbridge_bridge.motion.cancelling import run_to_completion
from planbridge_bridge.ros.actions import ActionOutcome
from planbridge_scene.geometry import Pose


class Pursuit:
    """A series of Nav2 goals. A new one pre-empts the last, which Nav2 does without stopping the robot."""

    def __init__(self, base: Base) -> None:
        self._base = base
        self._drives: list[asyncio.Task[ActionOutcome]] = []  # the last one counts; the others are being pre-empted

    @property
    def is_driving(self) -> bool:
        return bool(self._drives) and not self._drives[-1].done()

    def head_for(self, pose: Pose) -> None:
        self._drives = [drive for drive in self._drives if not _has_ended(drive)]
        self._drives.append(asyncio.create_task(self._base.send(pose)))

    def take_failure(self) -> BlockedError | None:
        """Why the last goal was not reached, once. Raises what no other goal would cure."""
        if not self._drives or self.is_driving:
            return None
        outcome = self._drives[-1].result()
        self._drives = [drive for drive in self._drives if not _has_ended(drive)]
        if outcome.succeeded:
            return None
        if not is_worth_a_retry(outcome):
            raise self._base.failure(outcome)
        return BlockedError(str(self._base.failure(outcome)))

    async def halt(self) -> None:
        """Returns once the robot is still."""
        drives, self._drives = self._drives, []
        for drive in drives:
            drive.cancel()

        async def ended() -> None:
            await asyncio.gather(*drives, return_exceptions=True)

        await run_to_completion(asyncio.create_task(ended()))


@contextlib.asynccontextmanager
async def pursuing(base: Base) -> AsyncIterator[Pursuit]:
    """Within the speed limit. The robot is still when the block ends."""
    async with base.speed_limit.held():
        pursuit = Pursuit(base)
        try:
            yield pursuit
        finally:
            await pursuit.halt()


def _has_ended(drive: asyncio.Task[ActionOutcome]) -> bool:
    if drive.done() and not drive.cancelled():
        drive.exception()  # nobody else asks for it
    return drive.done()
