"""A ROS action whose goals become instructions."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.qos import QoSProfile
from rclpy.task import Future

from planbridge_bridge.link.instructions import Instruction, Instructions
from planbridge_bridge.ros.thread import RosThread

MAX_TEXT = 20_000
MAX_OPEN = 16

log = logging.getLogger(__name__)


class GoalServer(ABC):
    """The base class of the action servers whose goals become instructions.

    Its callbacks run on the ROS thread, and `_follow` on the event loop.
    """

    def __init__(self, node: Any, ros: RosThread, instructions: Instructions, kind: Any, name: str) -> None:
        self._node, self._ros, self._instructions = node, ros, instructions
        self._open: dict[bytes, Instruction] = {}
        self._following: set[asyncio.Task[None]] = set()
        self.accepting = True  # an instruction that comes just before the activation waits for it
        self._server = ActionServer(
            node,
            kind,
            name,
            self._execute,
            goal_callback=lambda _: GoalResponse.ACCEPT,  # a rejection could not say why
            cancel_callback=self._on_cancel,
            feedback_pub_qos_profile=QoSProfile(depth=200),
        )

    async def finished(self) -> None:
        """Wait until no goal is open."""
        while self._open:
            await asyncio.sleep(0.01)

    @abstractmethod
    def _admit(self, handle: Any) -> Any:
        """The goal's instruction, or else the result with which it is turned away."""

    @abstractmethod
    async def _follow(self, instruction: Instruction, handle: Any) -> Any:
        """The result."""

    @abstractmethod
    def _failure(self, why: str) -> Any:
        """The result after a fault of ours."""

    @abstractmethod
    def _is_success(self, result: Any) -> bool: ...

    async def _execute(self, handle: Any) -> Any:
        if not isinstance(admitted := self._admit(handle), Instruction):
            handle.abort()
            return admitted
        key = bytes(handle.goal_id.uuid)
        self._open[key], result = admitted, Future(executor=self._node.executor)
        if handle.is_cancel_requested:
            self._on_cancel(handle)
        self._ros.to_asyncio(self._start, admitted, handle, result)
        try:
            await result
            if handle.is_cancel_requested:
                handle.canceled()
            elif self._is_success(result.result()):
                handle.succeed()
            else:
                handle.abort()
            return result.result()
        finally:
            del self._open[key]

    def _on_cancel(self, handle: Any) -> Any:
        if instruction := self._open.get(bytes(handle.goal_id.uuid)):
            self._ros.to_asyncio(self._instructions.cancel, instruction)
        return CancelResponse.ACCEPT

    def _start(self, instruction: Instruction, handle: Any, result: Any) -> None:
        async def follow() -> None:
            try:
                outcome = await self._follow(instruction, handle)
            except Exception as error:
                log.exception("an instruction could not be followed")
                self._instructions.cancel(instruction)
                outcome = self._failure(f"a fault in the bridge: {error!r}")
            self._ros.post(result.set_result, outcome)

        self._following.add(task := asyncio.create_task(follow()))
        task.add_done_callback(self._following.discard)
