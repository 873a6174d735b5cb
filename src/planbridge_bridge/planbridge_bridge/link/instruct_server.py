"""The ROS action through which people instruct the robot."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

from planbridge_msgs.action import Instruct
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.qos import QoSProfile
from rclpy.task import Future

from planbridge_bridge.link.instructions import Instruction, Instructions
from planbridge_bridge.ros.thread import RosThread
from planbridge_protocol.phrases import includes_stop, is_stop, verdict_in
from planbridge_protocol.system_messages import PREFIX

MAX_TEXT = 20_000
MAX_OPEN = 16

log = logging.getLogger(__name__)


class InstructServer:
    """Its callbacks run on the ROS thread."""

    def __init__(self, node: Any, ros: RosThread, instructions: Instructions) -> None:
        self._node, self._ros, self._instructions = node, ros, instructions
        self._open: dict[bytes, Instruction] = {}
        self._following: set[asyncio.Task[None]] = set()
        self.accepting = True  # an instruction that comes just before the activation waits for it
        self._server = ActionServer(
            node,
            Instruct,
            "~/instruct",
            self._execute,
            goal_callback=lambda _: GoalResponse.ACCEPT,  # a rejection could not say why
            cancel_callback=self._on_cancel,
            feedback_pub_qos_profile=QoSProfile(depth=200),
        )

    async def finished(self) -> None:
        while self._open:
            await asyncio.sleep(0.01)

    async def _execute(self, handle: Any) -> Any:
        goal, key = handle.request, bytes(handle.goal_id.uuid)
        if problem := self._problem_with(goal):
            handle.abort()
            if goal.text.strip():
                self._ros.to_asyncio(self._instructions.note_refusal, goal.text[:MAX_TEXT], problem)
            return Instruct.Result(status=Instruct.Result.FAILED, answers=[problem])
        instruction = Instruction(goal.text, goal.human_id, lambda it: self._ros.post(handle.publish_feedback, it))
        self._open[key], result = instruction, Future(executor=self._node.executor)
        if handle.is_cancel_requested:
            self._on_cancel(handle)
        self._ros.to_asyncio(self._start, instruction, result)
        try:
            await result
            if handle.is_cancel_requested:
                handle.canceled()
            elif result.result().status in (Instruct.Result.SUCCESS, Instruct.Result.NO_TASK):
                handle.succeed()
            else:
                handle.abort()
            return result.result()
        finally:
            del self._open[key]

    def _problem_with(self, goal: Any) -> str | None:
        if is_stop(goal.text):
            return None
        if not self.accepting:
            return "the bridge is not active"
        if not goal.text.strip():
            return "the instruction is empty"
        if len(goal.text) > MAX_TEXT:
            return f"the instruction is longer than the limit of {MAX_TEXT} characters"
        if goal.human_id.startswith(PREFIX):
            return f"a person's id may not start with {PREFIX}"
        is_urgent = includes_stop(goal.text) or verdict_in(goal.text) is not None  # a full queue must not block these
        has_room = len(self._open) < MAX_OPEN * (2 if is_urgent else 1)
        return None if has_room else f"{MAX_OPEN} instructions are already in progress"

    def _on_cancel(self, handle: Any) -> Any:
        if instruction := self._open.get(bytes(handle.goal_id.uuid)):
            self._ros.to_asyncio(self._instructions.cancel, instruction)
        return CancelResponse.ACCEPT

    def _start(self, instruction: Instruction, result: Any) -> None:
        async def follow() -> None:
            try:
                outcome = await self._instructions.follow(instruction)
            except Exception as error:
                log.exception("an instruction could not be followed")
                self._instructions.cancel(instruction)
                outcome = Instruct.Result(status=Instruct.Result.FAILED, answers=[f"a fault in the bridge: {error!r}"])
            self._ros.post(result.set_result, outcome)

        self._following.add(task := asyncio.create_task(follow()))
        task.add_done_callback(self._following.discard)
