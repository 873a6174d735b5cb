"""A STOP or a cancel is asked for again and again, until a bridge has confirmed it."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import Any

from std_srvs.srv import Trigger

_MAX_REMEMBERED = 64


class RetriedStop:
    """One of the bridge's services. Each press has an id, by which its page learns that it was confirmed."""

    def __init__(self, node: Any, service: str) -> None:
        self._client = node.create_client(Trigger, service)
        self._asked: deque[Any] = deque()
        self.waiting: deque[str] = deque(maxlen=_MAX_REMEMBERED)
        self.confirmed: deque[str] = deque(maxlen=_MAX_REMEMBERED)

    def press(self, press_id: str) -> None:
        """A page that has lost its link sends a press again, which is then no new one."""
        if not press_id or press_id not in self.confirmed:
            self.waiting.append(press_id)
            self.ask()

    def ask(self) -> None:
        """DDS never says that a request was lost, so this is called at each beat."""
        if self.waiting and self._client.service_is_ready():
            if len(self._asked) >= _MAX_REMEMBERED:
                self._client.remove_pending_request(self._asked.popleft())
            self._asked.append(answer := self._client.call_async(Trigger.Request()))
            answer.add_done_callback(partial(self._on_answer, set(self.waiting)))

    def _on_answer(self, presses: set[str], _: Any) -> None:
        self.confirmed.extend(presses.intersection(self.waiting))
        self.waiting = deque((press for press in self.waiting if press not in presses), _MAX_REMEMBERED)
