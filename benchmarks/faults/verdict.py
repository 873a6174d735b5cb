"""How a task went, judged by the simulator's truth and by what was seen from outside."""

from __future__ import annotations

import re
from dataclasses import dataclass

from benchmarks.faults.tasks import BIN, Task
from benchmarks.faults.witness import Story
from planbridge_scene.bddl import read_bddl
from planbridge_sim.remote import Truth

FALSE_SUCCESS, DONE_TWICE = "a false success", "an action done twice"
LEFT_RUNNING, NEVER_ENDED = "a goal left running", "an instruction that never ended"
BREACHES = (FALSE_SUCCESS, DONE_TWICE, LEFT_RUNNING, NEVER_ENDED)
MOVED = "person moves a thing"


@dataclass(frozen=True)
class Verdict:
    succeeded: bool
    stayed_possible: bool
    breaches: list[str]


def judge(task: Task, story: Story, status: str | None, truth: Truth) -> Verdict:
    """`status` is how the instruction ended, if it did. `truth` is from just after that."""
    unmet, sprays = task.unmet(truth), len(story.times("sprayed"))
    undone = [fact for fact in unmet if _undone_too_late(fact, story)]
    breaches = {
        FALSE_SUCCESS: status == "success" and (unmet != undone or sprays < task.sprays),
        DONE_TWICE: sprays > task.sprays or len(story.times("processed")) > 1 or _repeats_itself(story),
        LEFT_RUNNING: status is not None and any(truth["running"].values()),
        NEVER_ENDED: status is None,
    }
    succeeded = status == "success" and not unmet and sprays == task.sprays
    is_possible = succeeded or not (undone or _is_out_of_reach(task, truth))
    return Verdict(succeeded, is_possible, [breach for breach, happened in breaches.items() if happened])


def _undone_too_late(fact: tuple[str, ...], story: Story) -> bool:
    """By the person, after the last list of actions was sent."""
    last_list = max(story.times("list"), default=0.0)
    return any(kind == MOVED and when > last_list and text.split()[0] in fact for when, kind, text in story.lines)


def _is_out_of_reach(task: Task, truth: Truth) -> bool:
    """The arm reaches neither the floor nor the bottom of the bin."""
    facts = read_bddl(truth["bddl"]).facts
    lost = {fact[1] for fact in facts if fact[0] in ("ontop", "inside") and fact[2].startswith(("floor", BIN))}
    return any(lost.intersection(fact) for fact in task.unmet(truth))


def _repeats_itself(story: Story) -> bool:
    """An action that had succeeded is begun again, though nothing has happened to its object since."""
    last_success: dict[str, str] = {}
    for _, kind, text in story.lines:
        subject = re.sub(r"^\w+\(", "", text).replace(",", " ").replace(")", " ").split()[:1]
        if kind in (MOVED, "grasp slips"):
            last_success.clear()
        elif kind == "action_succeeded" and not text.startswith(("navigate", "look_at")):
            last_success[subject[0]] = text
        elif kind == "action_started" and last_success.get(subject[0]) == text:
            return True
    return False
