"""One task, given as a person gives it, and followed to its end."""

from __future__ import annotations

import math
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.faults.fault_injection import FaultInjection
from benchmarks.faults.system import START_SEC, System, slowdown
from benchmarks.faults.tasks import Task, draw
from benchmarks.faults.verdict import BLINDED, STOPPED, Outcome, Verdict, judge
from benchmarks.faults.witness import GIVEN, Story
from planbridge.client.narration import Narration
from planbridge.errors import CommandError
from planbridge_sim.remote import Truth

SILENCE_SEC = 180  # longer than any time-out after which bridge or planner give up
LONGEST_STORY = 2000  # lines, for a task that goes round in circles
NOTICE_SEC = 0.6  # for the bridge to notice a change in view
STALE_SEC = 2.0  # after which it takes a silent detector for dead
RESUME_SEC = 3  # within which a robot would go on once the link is back


class _Silent(Narration):
    def show(self, feedback: Any) -> None:
        pass

    def line(self, text: str) -> None:
        pass


class _EndlessError(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    kind: str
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


def run_trial(system: System, dice: random.Random, kinds: list[str], faults: list[str]) -> Trial:
    system.instructor.find_bridge(START_SEC)
    system.wait_for_the_link()
    kind, task = draw(dice, system.sim.truth(), kinds)
    story = system.witness.begin()
    injection = FaultInjection(dice, system, task, story, faults)
    if change := task.before:
        system.sim.do(change.command, **change.arguments)
        story.note("beforehand", change.words)
    if change or story.times(BLINDED):
        system.wait(STALE_SEC * len(story.times(BLINDED)) + NOTICE_SEC * slowdown())
    before = system.sim.truth()
    status = _carry_out(system, task, story, injection.strike)
    after = later = system.sim.truth()
    if story.times(STOPPED):
        system.wait_for_the_link()
        system.wait(RESUME_SEC * slowdown(), or_until=lambda: story.times("processed"))
        later = system.sim.truth()
    injection.end()
    verdict = judge(task, story, Outcome(status, before, after, later, sees_all=system.sensing == "room"))
    return Trial(kind, task, story, injection.struck, after, verdict)


def _carry_out(system: System, task: Task, story: Story, meanwhile: Callable[[], None]) -> str | None:
    """The status that the person is told, or None if the instruction never ends."""

    def watch() -> None:
        meanwhile()
        last = story.began + (story.lines[-1][0] if story.lines else 0)
        if time.monotonic() - last > SILENCE_SEC or len(story.lines) > LONGEST_STORY:
            raise _EndlessError

    story.note(GIVEN, task.text)
    system.on_tick = watch
    try:
        try:
            result = system.instructor.instruct(task.text, "", _Silent())
            story.note("result", f"{result.status} {result.answers}")
            return str(result.status)
        except CommandError as error:
            story.note("error", str(error))
        system.wait(math.inf, or_until=lambda: story.times("processed"))  # the planner goes on with the next bridge
        return story.state or "no_task"
    except _EndlessError:
        return None
    finally:
        system.on_tick = lambda: None
