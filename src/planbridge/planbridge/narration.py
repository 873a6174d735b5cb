"""A task as lines on a terminal, each printed as it happens."""

from __future__ import annotations

import contextlib
import time
from typing import Any

from planbridge_msgs.msg import Event, Step


class Narration:
    def __init__(self) -> None:
        self._began = time.monotonic()
        self._step: tuple[int, str] | None = None
        self._answers = 0

    def show(self, feedback: Any) -> None:
        event, steps = feedback.event, feedback.task.steps
        if event.kind == Event.TASK:
            running = next(((n, step.name) for n, step in enumerate(steps, 1) if step.state == Step.RUNNING), None)
            if running and running != self._step:
                self.line(f"Step {running[0]} of {len(steps)}: {running[1]}")
            self._step = running
        elif event.kind == Event.ANSWER:
            self._answers += 1
            self.line(f"Robot: {event.text}")
        elif event.kind == Event.ACTION_STARTED:
            self.line(f"  {event.text}")
        elif event.kind == Event.ACTION_FAILED:
            self.line(f"  {event.text} failed: {event.detail}")
        elif event.kind == Event.ACTION_INTERRUPTED:
            self.line(f"  {event.text} was stopped")
        elif event.kind == Event.CONFIRMATION:
            self.line(f"Allow {event.text}? Type y or n (id {event.detail})")

    def conclude(self, result: Any) -> None:
        for answer in result.answers[self._answers :]:
            self.line(f"Robot: {answer}")
        self.line(f"Result: {result.status.replace('_', ' ')}")

    def line(self, text: str) -> None:
        # The planner's text must not reach the terminal as control sequences.
        printable = "".join(character if character.isprintable() else " " for character in text)
        with contextlib.suppress(OSError):  # a closed pipe must not abandon a moving robot
            print(f"{time.monotonic() - self._began:5.1f} s  {printable}", flush=True)
