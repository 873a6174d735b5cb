"""Opens a robot's stored memory and tasks. Version 1 knew no programs: a task was its list of goals."""

from __future__ import annotations

import logging
from typing import Any

from pydantic import ValidationError

from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.task.grounding.conversation import DiscourseState
from planbridge_planner.task.program import Achieve, Program
from planbridge_planner.task.state import GoalProgress, Question, StackFrame, TaskMemory, TaskState
from planbridge_scene.goals import Atom, Not, write_goal

UNREAD = Program(steps=[])  # of a task whose text is still to be read

log = logging.getLogger(__name__)


class NewerFormatError(Exception):
    """What is stored cannot be read by this version. It is left as it is."""


def load_memory(stored: dict[str, Any]) -> TaskMemory:
    """Read stored JSON of any known version. Raises NewerFormatError if it fits none."""
    try:
        return _memory_of_version_1(stored) if stored.get("version") == 1 else TaskMemory.model_validate(stored)
    except ValidationError as error:
        raise NewerFormatError(f"version {stored.get('version')}") from error


def load_task(instruction: StoredInstruction, memory: TaskMemory) -> TaskState | None:
    """The task that an instruction has become already, if it has."""
    notes = instruction.notes
    try:
        if notes.get("version") == 1:
            return _task_of_version_1(instruction, memory)
        return TaskState.model_validate(notes) if notes else None
    except ValidationError as error:
        raise NewerFormatError(f"version {notes.get('version')}") from error


def _memory_of_version_1(stored: dict[str, Any]) -> TaskMemory:
    memory = TaskMemory(conversation=DiscourseState.model_validate(stored))
    if pending := stored.get("pending"):
        progress, question = GoalProgress(answers=pending["answers"]), Question.model_validate(pending)
        memory.suspended = TaskState(text=pending["text"], program=UNREAD, progress=progress, question=question)
    elif proposal := stored.get("proposal"):
        goals = [write_goal(Atom(tuple(fact)) if true else Not(Atom(tuple(fact)))) for fact, true in proposal]
        program, question = Program(steps=[Achieve(goals=goals)]), Question(topic="proposal", wants_a_yes=True)
        memory.suspended = TaskState(text=" ".join(goals), program=program, question=question)
    return memory


def _task_of_version_1(instruction: StoredInstruction, memory: TaskMemory) -> TaskState | None:
    notes = instruction.notes
    memory.owed = list(dict.fromkeys([*memory.owed, *notes.get("owed", ())]))
    if not notes.get("goals"):  # it was still searching, and is understood afresh
        before = _memory_of_version_1(notes["conversation"])
        memory.conversation, memory.suspended = before.conversation, before.suspended
        return None
    return TaskState(
        text=instruction.text,
        human_id=instruction.human_id,
        program=Program(steps=[Achieve(goals=notes["goals"])]),
        position=[StackFrame()],
        progress=GoalProgress.model_validate(notes),
        done=notes.get("done", []),
        has_acted=instruction.is_task,
    )
