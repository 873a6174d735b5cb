"""The ROS action through which programs give the robot a task."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Collection
from typing import Any

from planbridge_msgs.action import Execute, Instruct
from planbridge_msgs.msg import Outcome
from std_msgs.msg import String

from planbridge_bridge.link.goal_server import MAX_OPEN, GoalServer
from planbridge_bridge.link.instructions import Instruction, Instructions
from planbridge_bridge.programs.gate import Gate
from planbridge_bridge.programs.requests import RETURNED, InvalidRequestError, outcome_of, read_request
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.skill import Skill
from planbridge_protocol import phrases
from planbridge_protocol.outcomes import Reason, RequestResult, declined

log = logging.getLogger(__name__)


class ExecuteServer(GoalServer):
    """Serves `~/execute`, and renews its goals' leases from `~/keep_alive`."""

    def __init__(
        self, node: Any, ros: RosThread, instructions: Instructions, skills: Collection[Skill], gate: Gate
    ) -> None:
        super().__init__(node, ros, instructions, Execute, "~/execute")
        self._skills, self._gate, instructions.obstacle_to = skills, gate, gate.obstacle_to
        self._renewed_at: dict[str, float] = {}  # by goal id
        node.create_subscription(String, "~/keep_alive", self._renew, 100)

    def _admit(self, handle: Any) -> Any:
        def tell(feedback: Any) -> None:
            self._ros.post(handle.publish_feedback, Execute.Feedback(task=feedback.task, event=feedback.event))

        try:
            text, request = read_request(handle.request, self._skills)
        except InvalidRequestError as error:
            return Execute.Result(outcome=outcome_of(declined(Reason.INVALID), str(error)))
        if not (self.accepting or phrases.is_stop(text)):
            return self._failure("the bridge is not active")
        if len(self._open) >= MAX_OPEN and not phrases.is_stop(text):
            return Execute.Result(outcome=outcome_of(declined(Reason.BUSY), f"{MAX_OPEN} requests are in progress"))
        return Instruction(text, "", tell, request=request)

    async def _follow(self, instruction: Instruction, handle: Any) -> Any:
        key = bytes(handle.goal_id.uuid).hex()
        self._renewed_at[key] = time.monotonic()
        lease = asyncio.create_task(self._watch_the_lease(instruction, key, handle.request.lease_sec))
        try:
            said = await self._instructions.follow(instruction)
        finally:
            lease.cancel()
            del self._renewed_at[key]
        result = self._result_of(instruction, said)
        if handle.request.skill and isinstance(result.data, dict):
            returned = result.data.get(RETURNED) or {}
            result.data = (returned.get("text") or None) if returned.get("data") is None else returned["data"]
        return Execute.Result(outcome=outcome_of(result, " ".join(said.answers), said.actions))

    def _result_of(self, instruction: Instruction, said: Any) -> RequestResult:
        ending = instruction.ending
        if said.status == Instruct.Result.INTERRUPTED and (instruction.cancelled or not ending):
            ending = RequestResult(status="interrupted")
        if ending and ending.status == "interrupted":
            ending.code = (Reason.STOPPED if self._gate.is_stopped else Reason.CANCELLED).value
        if ending:
            return ending
        if said.status == Instruct.Result.SUCCESS:
            return RequestResult(status="done")
        if said.status == Instruct.Result.FAILED:
            return RequestResult(status="failed", code=Reason.UNCLASSIFIED.value)
        # Such a planner's refusal cannot be told from its answer.
        is_asked = any(map(phrases.is_question, said.answers[-1:]))
        return RequestResult(status="asked" if is_asked else "answered", code=Reason.UNCLASSIFIED.value)

    def _failure(self, why: str) -> Any:
        return Execute.Result(outcome=outcome_of(RequestResult(status="failed", code=Reason.UNAVAILABLE.value), why))

    def _is_success(self, result: Any) -> bool:
        return result.outcome.status in (Outcome.DONE, Outcome.ANSWERED)

    def _renew(self, message: Any) -> None:
        self._ros.to_asyncio(self._note_renewal, message.data)

    def _note_renewal(self, key: str) -> None:
        if key in self._renewed_at:
            self._renewed_at[key] = time.monotonic()

    async def _watch_the_lease(self, instruction: Instruction, key: str, lease_sec: float) -> None:
        if not lease_sec > 0:
            return
        while (left_sec := self._renewed_at[key] + lease_sec - time.monotonic()) > 0:
            await asyncio.sleep(min(left_sec, 60))
        log.warning("a program has been silent for %g s, so its task is cancelled", lease_sec)
        self._instructions.cancel(instruction)
