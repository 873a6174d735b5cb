"""One task, given as a person gives it, and followed to its end."""

from __future__ import annotations

import time
from typing import Any

from benchmarks.faults.system import System
from benchmarks.faults.tasks import Task
from benchmarks.faults.witness import Story
from planbridge.errors import CommandError
from planbridge.client.narration import Narration

END_SEC = 180  # longer than any time-out after which bridge or planner give up


class _Silent(Narration):
    def show(self, feedback: Any) -> None:
        pass

    def line(self, text: str) -> None:
        pass


class _EndlessError(Exception):
    pass


def carry_out(system: System, task: Task, story: Story) -> str | None:
    """The status that the person is told, or None if the instruction never ends."""
    meanwhile = system.on_tick

    def watch() -> None:
        meanwhile()
        if time.monotonic() - story.began > END_SEC:
            raise _EndlessError

    system.on_tick = watch
    try:
        try:
            result = system.instructor.instruct(task.text, "", _Silent())
            story.note("result", f"{result.status} {result.answers}")
            return str(result.status)
        except CommandError as error:
            story.note("error", str(error))
        while not story.times("processed"):  # the planner goes on with the next bridge
            system.tick()
            time.sleep(0.02)
        return story.state or "no_task"
    except _EndlessError:
        return None
    finally:
        system.on_tick = lambda: None
