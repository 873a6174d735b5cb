"""An action that waits for a person's yes or no."""

from __future__ import annotations

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm

from planbridge_bridge.errors import RefusedError
from planbridge_bridge.ros.events import Events
from planbridge_bridge.ros.speech import Speech
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.store.ledger import Ledger
from planbridge_protocol import phrases


@dataclass
class _Waiting:
    id: str
    instruction_id: str
    question: str
    answer: asyncio.Future[bool]
    is_the_last_question: bool = True


class Confirmations:
    """Asks a person to confirm an action, and takes the answer. One waits at a time, as one action runs at a time."""

    def __init__(
        self, node: Any, ros: RosThread, events: Events, speech: Speech, ledger: Ledger, timeout_sec: float
    ) -> None:
        self._ros, self._events, self._speech, self._ledger = ros, events, speech, ledger
        self._timeout_sec = timeout_sec
        self._waiting: _Waiting | None = None
        node.create_service(Confirm, "~/confirm", self._on_confirm)

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    async def ask(self, action: str, instruction_id: str, worded: Callable[[str], str]) -> None:
        """Raises RefusedError unless a person allows it. `worded` gives the question in a language."""
        answer = asyncio.get_running_loop().create_future()
        waiting = self._waiting = _Waiting(uuid.uuid4().hex[:8], instruction_id, worded(self._ledger.language), answer)
        try:
            self._put_the_question(waiting)
            self._events.tell(Event.CONFIRMATION, instruction_id, action, waiting.id)
            await asyncio.wait([answer], timeout=self._timeout_sec)
        finally:
            self._waiting = None
        if not answer.done():
            raise RefusedError(f"nobody confirmed {action} within {self._timeout_sec:g} s")
        if not answer.result():
            raise RefusedError(f"a person did not allow {action}")

    def takes(self, text: str) -> bool:
        """Whether a person's text is the answer."""
        waiting, verdict = self._waiting, phrases.verdict_in(text)
        if not waiting or waiting.answer.done() or not waiting.is_the_last_question or verdict is None:
            return False
        waiting.answer.set_result(verdict)
        return True

    def note_planners_words(self, text: str) -> None:
        """The yes to a question of the planner must not allow an action."""
        if self._waiting:
            self._waiting.is_the_last_question = self._waiting.is_the_last_question and not phrases.is_question(text)

    def ask_again(self) -> None:
        """For when the planner's question in between has had its answer."""
        if self._waiting and not self._waiting.is_the_last_question:
            self._put_the_question(self._waiting)

    def _put_the_question(self, waiting: _Waiting) -> None:
        waiting.is_the_last_question = True
        self._events.tell(Event.ANSWER, waiting.instruction_id, waiting.question, Event.CONFIRMATION)
        self._speech.answer(waiting.question)

    def _on_confirm(self, request: Any, response: Any) -> Any:
        waiting = self._waiting
        response.was_waiting = waiting is not None and waiting.id == request.id
        if response.was_waiting:
            self._ros.to_asyncio(self._settle, waiting, request.allow)
        return response

    def _settle(self, waiting: _Waiting, allow: bool) -> None:
        if waiting is self._waiting and not waiting.answer.done():
            self._events.note("said", "", "Allowed" if allow else "Refused")
            waiting.answer.set_result(allow)
