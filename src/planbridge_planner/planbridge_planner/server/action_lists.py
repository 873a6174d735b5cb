"""Send a robot lists and interrupts, and credit each report to the right one."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
from collections.abc import Sequence

from planbridge_planner.robot import ActionReport, RobotSilentError
from planbridge_protocol.link import Link
from planbridge_protocol.messages import NOT_BEGUN, ActionEntry, ActionFeedback, Actions
from planbridge_protocol.session import Reply

HALT_SEC = 60.0
_SECOND_REPORT_SEC = 1.0
_MAX_WAITING_REPORTS = 16


class ActionLists:
    """`may_be_moving` starts true if a list from an earlier connection may still be running."""

    def __init__(self, link: Link, action_sec: float, *, may_be_moving: bool) -> None:
        self.may_be_moving = may_be_moving
        self.not_begun = ""  # the action before which a list from an earlier connection was stopped
        self.finished = ""  # the last action of such a list, if it ran to its end
        self.rest = ("", "")  # the last action that was cut short, and the one that does the rest of it
        self._link = link
        self._action_sec = action_sec
        self._reports: asyncio.Queue[ActionFeedback] = asyncio.Queue(_MAX_WAITING_REPORTS)
        self._ids = itertools.count(1)
        self._entries: list[ActionEntry] = []
        self._msg_id = ""
        self._interrupt_unanswered = False

    def receive(self, feedback: ActionFeedback) -> None:
        """Queue a report without its scene and pictures. A full queue drops its oldest."""
        if self._reports.full():
            self._reports.get_nowait()
        self._reports.put_nowait(feedback.model_copy(update={"bddl": None, "graph": None, "image": []}))

    def rejected(self, reply: Reply) -> None:
        """Take an error reply to the current list as its report."""
        if reply.msg_id == self._msg_id:
            self.receive(ActionFeedback(status="error", error_message=f"the robot rejected the list: {reply.msg}"))

    async def run(self, actions: Sequence[str], instruction_id: str, patience_sec: float = 0) -> ActionReport:
        """Halt whatever may be running, send one list, and wait for its report."""
        await self.halt(instruction_id)
        while not self._reports.empty():
            self._reports.get_nowait()
        self.finished = "" if self.finished in actions else self.finished
        self.rest = ("", "") if self.rest[0] in actions else self.rest
        self._entries = [ActionEntry(action_id=next(self._ids), action=action) for action in actions]
        self.may_be_moving = True
        self._msg_id = self._link.send(Actions(actions=self._entries, instruction_id=instruction_id), repeat=False)
        feedback = await self._report(self._action_sec * max(len(actions), 1) + patience_sec)
        late, self._interrupt_unanswered = _found_idle(feedback) and self._interrupt_unanswered, False
        if late:  # it may answer an earlier interrupt, and then this list is still running
            await self.halt(instruction_id)
            return ActionReport("unsure", 0)
        self.may_be_moving = False
        self._note_the_rest(feedback)
        done = len(actions) if feedback.status == "success" else self._position(feedback) or 0
        error = feedback.error_message, feedback.error_code, feedback.error_subject
        return ActionReport(feedback.status, done, *error, feedback.result or ())

    async def halt(self, instruction_id: str, timeout_sec: float = HALT_SEC) -> None:
        """Returns once the robot has reported that it is at rest. No list is sent before then."""
        if not self.may_be_moving:
            return
        if self._entries and self._ended_by_itself():
            return
        self._msg_id = ""
        self._link.send(Actions(actions=[], interrupt=True, instruction_id=instruction_id), repeat=False)
        feedback = await self._report(timeout_sec)
        self.may_be_moving = False
        if self._entries:
            self._note_the_end(feedback)
        # If the list had ended already, or on an earlier connection, the interrupt gets a report of its own.
        self._interrupt_unanswered = feedback.status != "interrupt" or not self._entries
        if self._interrupt_unanswered and (feedback.last_action or feedback.status != "interrupt"):
            with contextlib.suppress(RobotSilentError):
                second = await self._report(min(timeout_sec, _SECOND_REPORT_SEC))
                self._interrupt_unanswered = False
                # Only if the interrupt's own report comes next was the first about the last list.
                if not self._entries and _found_idle(second):
                    action = str(feedback.last_action.get("action", ""))
                    self.not_begun = action if feedback.error_message.endswith(NOT_BEGUN) else ""
                    self._note_the_end(feedback)

    def _note_the_end(self, feedback: ActionFeedback) -> None:
        """Of a list that nobody waits for any more."""
        self.finished = str(feedback.last_action.get("action", "")) if feedback.status == "success" else ""
        self._note_the_rest(feedback)

    def _note_the_rest(self, feedback: ActionFeedback) -> None:
        if feedback.status == "interrupt" and feedback.remaining:
            self.rest = (str(feedback.last_action.get("action", "")), feedback.remaining)

    def _ended_by_itself(self) -> bool:
        while self.may_be_moving and not self._reports.empty():
            if self._is_current(feedback := self._reports.get_nowait()):
                self.may_be_moving = False
                self._note_the_end(feedback)
        return not self.may_be_moving

    async def _report(self, timeout_sec: float) -> ActionFeedback:
        """Not `wait_for`, which before Python 3.12 can swallow a cancellation that crosses a report."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + timeout_sec
        while True:
            getting = asyncio.ensure_future(self._reports.get())
            try:
                await asyncio.wait([getting], timeout=deadline - loop.time())
            except asyncio.CancelledError:
                if getting.done():
                    self.receive(getting.result())
                raise
            finally:
                arrived = not getting.cancel()
            if not arrived:
                raise RobotSilentError
            if self._is_current(getting.result()):
                return getting.result()

    def _is_current(self, feedback: ActionFeedback) -> bool:
        number = feedback.last_action.get("action_id")
        if not self._entries or not isinstance(number, int) or self._position(feedback) is not None:
            return True
        return not 0 < number < int(self._entries[0].action_id)

    def _position(self, feedback: ActionFeedback) -> int | None:
        last = feedback.last_action
        by_id = (n for n, entry in enumerate(self._entries) if str(entry.action_id) == str(last.get("action_id")))
        by_text = (n for n, entry in enumerate(self._entries) if entry.action == last.get("action"))
        return next(itertools.chain(by_id, by_text), None)


def _found_idle(feedback: ActionFeedback) -> bool:
    return feedback.status == "interrupt" and not feedback.last_action and not feedback.error_message
