"""A task as lines, each printed as it happens. A terminal also gets a live list of the steps."""

from __future__ import annotations

import contextlib
import time
from typing import Any

from planbridge_msgs.msg import Event, Step

from planbridge.terminal import Screen
from planbridge_protocol.scores import SCORES, ScoreTable
from planbridge_protocol.system_messages import REPLAN

MARKS = {Step.PENDING: " ", Step.RUNNING: ">", Step.SUCCESS: "x"}
LISTED = 8


def in_words(event: Any) -> str | None:
    """What the robot says or does."""
    return {
        Event.ANSWER: f"Robot: {event.text}",
        Event.ACTION_STARTED: f"  {event.text}",
        Event.ACTION_FAILED: f"  {event.text} failed: {event.detail}",
        Event.ACTION_INTERRUPTED: f"  {event.text} was stopped",
    }.get(event.kind)


class Narration:
    """Prints one robot's events, each with the time since the start."""

    def __init__(self, robot: str = "", beside: Narration | None = None) -> None:
        """One `robot` among several is named in each line, and gets no live list. `beside` lends screen and clock."""
        self._prefix = f"{robot}  " if robot else ""
        self._began: float = beside._began if beside else time.monotonic()
        self._step: tuple[int, str] | None = None
        self._answers = 0
        self._screen: Screen = beside._screen if beside else Screen()
        self._has_footer = False

    def show(self, feedback: Any) -> None:
        event, steps = feedback.event, feedback.task.steps
        if words := in_words(event):
            self._answers += event.kind == Event.ANSWER
            self.line(words)
        elif event.kind == Event.TASK:
            running = next(((n, step.name) for n, step in enumerate(steps, 1) if step.state == Step.RUNNING), None)
            if running and running != self._step:
                self.line(f"Step {running[0]} of {len(steps)}: {running[1]}")
            elif event.detail == Step.PENDING:
                self.line(f"Queued: {event.text}")
            self._step = running
            self._show_footer(_checklist(steps) if running and not self._prefix else [])
        elif event.kind == Event.SYSTEM and event.detail == SCORES:
            with contextlib.suppress(ValueError):
                for line in ScoreTable.model_validate_json(event.text).lines():
                    self.line(line)
        elif event.kind == Event.SYSTEM and event.detail == REPLAN:
            self.line(f"  New plan: {event.text}")
        elif event.kind == Event.CONFIRMATION:
            self._show_footer([])  # the answer is typed where it would be
            self.line(f"Allow {event.text}? Type y or n (id {event.detail})")

    def conclude(self, result: Any) -> None:
        self._show_footer([])
        for answer in result.answers[self._answers :]:
            self.line(f"Robot: {answer}")
        self.line(f"Result: {result.status.replace('_', ' ')}")

    def line(self, text: str) -> None:
        self._screen.write([f"{time.monotonic() - self._began:5.1f} s  {self._prefix}{text}"])

    def leave_footer(self) -> None:
        self._screen.leave_footer()

    def _show_footer(self, lines: list[str]) -> None:
        if lines or self._has_footer:
            self._screen.write(footer=lines)
        self._has_footer = bool(lines)


def _checklist(steps: list[Any]) -> list[str]:
    """The steps round the one that runs."""
    done = sum(step.state not in (Step.PENDING, Step.RUNNING) for step in steps)
    return ["", *(f"  [{MARKS.get(step.state, '!')}] {step.name}" for step in steps[max(done - 2, 0) :][:LISTED])]
