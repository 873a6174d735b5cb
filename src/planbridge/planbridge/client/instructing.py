"""Gives a running bridge one instruction, and follows it to its end."""

from __future__ import annotations

import math
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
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
from planbridge_protocol.phrases import includes_stop

ANSWER_SEC = 30
ASK_AGAIN_SEC = 3
GOES_ON = "The planner may go on with it as soon as a bridge is back; `planbridge say stop` ends it"
EXIT_STATUS = {
    Instruct.Result.SUCCESS: 0,
    Instruct.Result.FAILED: 1,
    Instruct.Result.NO_TASK: 3,
    Instruct.Result.INTERRUPTED: 130,
}


class Instructor:
    """`stop` cancels the instruction. `check` is called while waiting, and may raise."""

    def __init__(self, context: Any, namespace: str, stop: threading.Event, check: Callable[[], None]) -> None:
        self._node, self._stop = ClientNode("planbridge_say", context, namespace, check), stop
        self._name = self._node.resolve_topic_name("planbridge/instruct")
        self._action = ActionClient(self._node, Instruct, self._name)
        # An ActionClient drops the feedback that its result has overtaken.
        self._node.create_subscription(Instruct.Impl.FeedbackMessage, f"{self._name}/_action/feedback", self._hear, 200)
        self._following: tuple[bytes, Narration] | None = None
        self._heard_at = 0.0
        self._confirm = self._node.create_client(Confirm, "planbridge/confirm")
        self._canceller = Canceller(self._node)
        self._unconfirmed: str | None = None
        self._keyboard = Keyboard()
        self._typed_ahead: int | None = None  # in a conversation, the lines that were there before this task began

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

    def conversation(self) -> Iterator[str]:
        """Each line that is typed. On a terminal, Ctrl-C during a task cancels only that task.

        A stop that is typed during a task does not wait its turn, and drops the lines before it.
        """
        is_terminal = bool(sys.stdin and sys.stdin.isatty())
        while not self._stop.is_set():
            print("> " * is_terminal, end="", flush=True)
            while (text := self._keyboard.line()) is None and not (self._keyboard.has_ended or self._stop.is_set()):
                self._node.spin_once()
            if text is None:
                return print(end="\n" * is_terminal)
            if text:
                self._unconfirmed, self._typed_ahead = None, self._keyboard.waiting()
                yield text
            if is_terminal:
                self._stop.clear()

    def instruct(self, text: str, human_id: str, narration: Narration) -> Any:
        """The Instruct action's result."""
        if self._stop.is_set():
            return Instruct.Result(status=Instruct.Result.INTERRUPTED)

        self._following = (goal_id := uuid.uuid4().bytes), narration
        goal = Instruct.Goal(text=text.encode(errors="replace").decode(), human_id=human_id)
        acceptance = self._action.send_goal_async(goal, goal_uuid=UUID(uuid=list(goal_id)))
        if not self._node.spin_until(acceptance.done, ANSWER_SEC):
            raise CommandError(f"the bridge did not answer on {self._name}")
        handle = acceptance.result()
        ending = self._await_the_end(handle)
        if not ending.done():
            cancel = handle.cancel_goal_async()
            if not self._node.spin_until(cancel.done, ASK_AGAIN_SEC) or (
                cancel.result().return_code == CancelGoal.Response.ERROR_UNKNOWN_GOAL_ID
            ):  # the bridge that took the instruction has died, and the next one must not go on with it
                self._canceller.cancel_all()
                narration.conclude(result := Instruct.Result(status=Instruct.Result.INTERRUPTED))
                return result
            if not self._node.spin_until(ending.done, ANSWER_SEC):
                raise CommandError("the bridge has not confirmed that the robot stopped")
        self._heard_at = time.monotonic()
        self._node.spin_until(lambda: time.monotonic() > self._heard_at + SPIN_SEC, ANSWER_SEC)  # for the last feedback
        self._following = None
        if not (result := ending.result().result).status:
            raise CommandError(f"the bridge was restarted during the task. {GOES_ON}")
        narration.conclude(result)
        return result

    def _await_the_end(self, handle: Any) -> Any:
        """The result's future, once it is done or the person says stop."""
        ending, bridges, ask_at = handle.get_result_async(), self._bridges(), math.inf

        def is_over() -> bool:
            return ending.done() or self._stop.is_set()

        while not self._node.spin_until(is_over, 0.2):
            if self._typed_ahead is not None and self._keyboard.skip_to(includes_stop, self._typed_ahead):
                self._typed_ahead, self._unconfirmed = 1, None
                self._canceller.cancel_all()
            self._pass_on_confirmation()
            if not self._action.server_is_ready():
                raise CommandError(f"the bridge has gone. {GOES_ON}")
            if self._bridges() - bridges:  # DDS never says that a request was lost, but a new bridge does
                bridges, ask_at = self._bridges(), time.monotonic()
            if time.monotonic() >= ask_at:  # its first answers can get lost too
                ending, ask_at = handle.get_result_async(), time.monotonic() + ASK_AGAIN_SEC
        return ending

    def _bridges(self) -> set[bytes]:
        publishers = self._node.get_publishers_info_by_topic(f"{self._name}/_action/status")
        return {bytes(publisher.endpoint_gid) for publisher in publishers}

    def _hear(self, message: Any) -> None:
        if self._following and bytes(message.goal_id.uuid) == self._following[0]:
            self._following[1].show(message.feedback)
            self._heard_at = time.monotonic()
            if message.feedback.event.kind == Event.CONFIRMATION:
                self._unconfirmed = message.feedback.event.detail

    def _pass_on_confirmation(self) -> None:
        if self._unconfirmed and (answer := self._keyboard.line()) is not None:
            self._confirm.call_async(Confirm.Request(id=self._unconfirmed, allow=answer.lower() in ("y", "yes")))
            self._typed_ahead = self._typed_ahead and self._typed_ahead - 1
            self._unconfirmed = None
