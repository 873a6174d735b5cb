"""One task, given as a person gives it, and followed to its end."""

from __future__ import annotations

import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.system import START_SEC, System
from benchmarks.faults.tasks import Task, Tasks
from benchmarks.faults.verdict import Verdict, judge
from benchmarks.faults.witness import Story
from planbridge.client.narration import Narration
from planbridge.errors import CommandError
from planbridge_sim.remote import Truth

END_SEC = 180  # longer than any time-out after which bridge or planner give up


class _Silent(Narration):
    def show(self, feedback: Any) -> None:
        pass

    def line(self, text: str) -> None:
        pass


class _EndlessError(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    task: Task
    story: Story
    struck: Counter[str]
    truth: Truth
    verdict: Verdict

    @property
    def is_a_miss(self) -> bool:
        return bool(self.verdict.breaches) or (self.verdict.stayed_possible and not self.verdict.succeeded)

    def __str__(self) -> str:
        return f"{self.task.text} {self.verdict}; unmet: {self.task.unmet(self.truth)}\n{self.story}"


def run_trial(system: System, tasks: Tasks, dice: random.Random, faults: list[str]) -> Trial:
    system.instructor.find_bridge(START_SEC)
    task, story = tasks.draw(dice, system.sim.truth()), system.witness.begin()
    mishaps = Mishaps(dice, system, task, story, faults)
    status = _carry_out(system, task, story, mishaps.strike)
    truth = system.sim.truth()
    return Trial(task, story, mishaps.struck, truth, judge(task, story, status, truth))


def _carry_out(system: System, task: Task, story: Story, meanwhile: Callable[[], None]) -> str | None:
    """The status that the person is told, or None if the instruction never ends."""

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
