"""Gives a running bridge instructions, and follows each to its end."""

from __future__ import annotations

import math
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from action_msgs.srv import CancelGoal
from planbridge_msgs.action import Instruct
from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm
from rclpy.action import ActionClient
from unique_identifier_msgs.msg import UUID

from planbridge.client.cancelling import Canceller
from planbridge.client.context import SPIN_SEC, ClientNode
from planbridge.client.narration import Narration
from planbridge.errors import CommandError
from planbridge.terminal import Keyboard
from planbridge_protocol.phrases import is_question, verdict_in

ANSWER_SEC = 30
ASK_AGAIN_SEC = 3
FOLLOW_SEC = 0.1
LAST_FEEDBACK_SEC = 2
# To a robot that cannot survey, "Survey the home" is an order to patrol.
SURVEY, SURVEY_PASSIVELY = "Explore the home", "Survey passively"
GOES_ON = "The planner may go on with it as soon as a bridge is back; `planbridge say stop` ends it"
EXIT_STATUS = {
    Instruct.Result.SUCCESS: 0,
    Instruct.Result.FAILED: 1,
    Instruct.Result.NO_TASK: 3,
    Instruct.Result.INTERRUPTED: 130,
}


@dataclass(eq=False)
class FollowedInstruction:
    """One instruction. It has a `result` once it has ended."""

    narration: Narration | None
    handle: Any = None
    ending: Any = None
    ask_at: float = math.inf
    result: Any = None

    def conclude(self, result: Any) -> None:
        self.result = result
        if self.narration:
            self.narration.conclude(result)


class Instructor:
    """`stop` cancels the open instructions. `check` is called while waiting, and may raise."""

    def __init__(self, context: Any, namespace: str, stop: threading.Event, check: Callable[[], None]) -> None:
        self._node, self._stop = ClientNode("planbridge_say", context, namespace, check), stop
        self._name = self._node.resolve_topic_name("planbridge/instruct")
        self._action = ActionClient(self._node, Instruct, self._name)
        # An ActionClient drops the feedback that its result has overtaken.
        self._node.create_subscription(Instruct.Impl.FeedbackMessage, f"{self._name}/_action/feedback", self._hear, 200)
        self.open: dict[bytes, FollowedInstruction] = {}  # by goal id
        self._bridges_known: set[bytes] = set()
        self._heard_at = 0.0
        self._confirm = self._node.create_client(Confirm, "planbridge/confirm")
        self._canceller = Canceller(self._node)
        self.unconfirmed: str | None = None  # the id of a confirmation that waits
        self.is_asked = False  # whether the robot's last words were a question
        self.keyboard = Keyboard()

    def find_bridge(self, timeout_sec: float) -> None:
        if not self._node.spin_until(lambda: self._stop.is_set() or self._action.server_is_ready(), timeout_sec):
            raise CommandError(f"no bridge offers {self._name}; is it running, in this ROS_DOMAIN_ID and namespace?")
        # DDS can lose a server's first answers to a new client. An empty instruction has no effect, so it goes first.
        for _ in range(ANSWER_SEC):
            acceptance = self._action.send_goal_async(Instruct.Goal())
            if self._stop.is_set() or (
                self._node.spin_until(acceptance.done, 1)
                and self._node.spin_until(acceptance.result().get_result_async().done, 1)
            ):
                return

    def instruct(self, text: str, human_id: str, narration: Narration) -> Any:
        """The Instruct action's result. A line that is typed for a confirmation allows it only if it is a yes."""
        instruction = self.begin(text, human_id, narration)
        while not instruction.result:
            self.follow()
            if self.unconfirmed and (answer := self.keyboard.line()) is not None:
                self._confirm.call_async(Confirm.Request(id=self.unconfirmed, allow=bool(verdict_in(answer))))
                self.unconfirmed = None
        return instruction.result

    def begin(self, text: str, human_id: str, narration: Narration | None) -> FollowedInstruction:
        """Those that are open stay so: what becomes of them is for the planner to decide."""
        instruction = FollowedInstruction(narration)
        if self._stop.is_set():
            instruction.result = Instruct.Result(status=Instruct.Result.INTERRUPTED)
            return instruction
        self._bridges_known = self._bridges_known if self.open else self._bridges()
        self.open[goal_id := uuid.uuid4().bytes], self.is_asked = instruction, False
        goal = Instruct.Goal(text=text.encode(errors="replace").decode(), human_id=human_id)
        acceptance = self._action.send_goal_async(goal, goal_uuid=UUID(uuid=list(goal_id)))
        try:
            if not self._node.spin_until(acceptance.done, ANSWER_SEC):
                raise CommandError(f"the bridge did not answer on {self._name}")
        except BaseException:
            self.open.clear()
            raise
        instruction.handle = acceptance.result()
        instruction.ending = instruction.handle.get_result_async()
        return instruction

    def follow(self) -> None:
        """For a moment. Each instruction that has ended gets its result, and after `stop` all have."""
        try:
            self._node.spin_until(lambda: self._stop.is_set() or self._ended(), FOLLOW_SEC)
            if self._stop.is_set():
                self._cancel_the_open()
            elif self.open and not self._ended():
                self._watch_the_bridge()
            if ended := self._ended():
                self._conclude(ended)
        except BaseException:
            self.open.clear()
            raise

    def stop_the_robot(self) -> None:
        """Ends every instruction, whoever gave it."""
        self._canceller.cancel_all()

    def _ended(self) -> list[bytes]:
        return [key for key, it in self.open.items() if it.ending.done()]

    def _conclude(self, ended: list[bytes]) -> None:
        self._heard_at = time.monotonic()  # for the last feedback
        self._node.spin_until(lambda: time.monotonic() > self._heard_at + SPIN_SEC, LAST_FEEDBACK_SEC)
        for key in ended:
            if not (result := self.open[key].ending.result().result).status:
                raise CommandError(f"the bridge was restarted during the task. {GOES_ON}")
            self.open.pop(key).conclude(result)
        if not self.open:
            self.unconfirmed = None

    def _cancel_the_open(self) -> None:
        """The newest first, or the planner would begin one that waits its turn."""
        cancels = [it.handle.cancel_goal_async() for it in reversed(self.open.values()) if not it.ending.done()]
        if not self._node.spin_until(lambda: all(cancel.done() for cancel in cancels), ASK_AGAIN_SEC) or any(
            cancel.result().return_code == CancelGoal.Response.ERROR_UNKNOWN_GOAL_ID for cancel in cancels
        ):  # the bridge that took the instructions has died, and the next one must not go on with them
            self.stop_the_robot()
            while self.open:
                self.open.popitem()[1].conclude(Instruct.Result(status=Instruct.Result.INTERRUPTED))
        elif not self._node.spin_until(lambda: len(self._ended()) == len(self.open), ANSWER_SEC):
            raise CommandError("the bridge has not confirmed that the robot stopped")

    def _watch_the_bridge(self) -> None:
        if not self._action.server_is_ready():
            raise CommandError(f"the bridge has gone. {GOES_ON}")
        if self._bridges() - self._bridges_known:  # DDS never says that a request was lost, but a new bridge does
            self._bridges_known = self._bridges()
            for instruction in self.open.values():
                instruction.ask_at = time.monotonic()
        for instruction in self.open.values():
            if time.monotonic() >= instruction.ask_at:  # its first answers can get lost too
                instruction.ending = instruction.handle.get_result_async()
                instruction.ask_at = time.monotonic() + ASK_AGAIN_SEC

    def _bridges(self) -> set[bytes]:
        publishers = self._node.get_publishers_info_by_topic(f"{self._name}/_action/status")
        return {bytes(publisher.endpoint_gid) for publisher in publishers}

    def _hear(self, message: Any) -> None:
        if not (instruction := self.open.get(bytes(message.goal_id.uuid))):
            return
        if instruction.narration:
            instruction.narration.show(message.feedback)
        self._heard_at, event = time.monotonic(), message.feedback.event
        if event.kind == Event.CONFIRMATION:
            self.unconfirmed, self.is_asked = event.detail, True
        elif event.kind in (Event.ACTION_STARTED, Event.ACTION_FAILED, Event.ACTION_INTERRUPTED):
            self.unconfirmed, self.is_asked = None, False
        elif event.kind in (Event.ANSWER, Event.ACTION_SUCCEEDED):  # which may be `speak`
            self.is_asked = is_question(event.text) and event.detail != Event.CONFIRMATION
