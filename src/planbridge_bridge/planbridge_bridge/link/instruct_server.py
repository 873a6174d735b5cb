"""The ROS action through which people instruct the robot."""

from __future__ import annotations

from typing import Any

from planbridge_msgs.action import Instruct

from planbridge_bridge.link.goal_server import MAX_OPEN, MAX_TEXT, GoalServer
from planbridge_bridge.link.instructions import Instruction, Instructions
from planbridge_bridge.ros.thread import RosThread
from planbridge_protocol.phrases import includes_stop, is_stop, verdict_in
from planbridge_protocol.system_messages import PREFIX


class InstructServer(GoalServer):
    """Serves `~/instruct`. A goal that cannot be taken is aborted, with the reason in its result."""

    def __init__(self, node: Any, ros: RosThread, instructions: Instructions) -> None:
        super().__init__(node, ros, instructions, Instruct, "~/instruct")

    def _admit(self, handle: Any) -> Any:
        goal = handle.request
        if problem := self._problem_with(goal):
            if goal.text.strip():
                self._ros.to_asyncio(self._instructions.note_refusal, goal.text[:MAX_TEXT], problem)
            return self._failure(problem)
        return Instruction(goal.text, goal.human_id, lambda it: self._ros.post(handle.publish_feedback, it))

    async def _follow(self, instruction: Instruction, handle: Any) -> Any:
        return await self._instructions.follow(instruction)

    def _failure(self, why: str) -> Any:
        return Instruct.Result(status=Instruct.Result.FAILED, answers=[why])

    def _is_success(self, result: Any) -> bool:
        return result.status in (Instruct.Result.SUCCESS, Instruct.Result.NO_TASK)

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
