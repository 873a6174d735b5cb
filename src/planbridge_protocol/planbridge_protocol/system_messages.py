"""The `human_interact` messages that are meant for programs."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from planbridge_protocol.messages import HumanInteract

PREFIX = "SYSTEM_"
TASK_STATUS = "SYSTEM_TASK_STATUS"
INSTRUCTION = "SYSTEM_INSTRUCTION"
GOAL = "SYSTEM_GOAL"
REPLAN = "SYSTEM_REPLAN"
PROGRAM = "SYSTEM_PROGRAM"
WAITING = "SYSTEM_WAITING"
SCHEDULE = "SYSTEM_SCHEDULE"
BUTLER = "SYSTEM_BUTLER"
ALERT = "SYSTEM_ALERT"
OUTCOME = "SYSTEM_OUTCOME"
PAUSE = "SYSTEM_PAUSE"
PAUSED, RESUMED = "paused", "resumed"
PROCESSED = "Instruction Processed"
INTERRUPTED = "Instruction Interrupted"


@dataclass(frozen=True)
class TaskStatus:
    """Each state is `pending`, `running`, `interrupted`, `success` or `failed`."""

    task: str
    state: str
    steps: tuple[tuple[str, str], ...] = ()

    def message(self, instruction_id: str) -> HumanInteract:
        text = repr({"plan_task": [self.task, self.state], "mid_task": [list(step) for step in self.steps]})
        return HumanInteract(text=text, instruction_id=instruction_id, human_id=TASK_STATUS)

    @classmethod
    def read(cls, text: str) -> TaskStatus:
        try:
            literal = ast.literal_eval(text.strip())
            task, state = literal["plan_task"]
            steps = tuple((str(name), str(done).lower()) for name, done in literal.get("mid_task") or ())
        except (ValueError, SyntaxError, TypeError, KeyError, IndexError, MemoryError, RecursionError):
            raise ValueError(f"not a task status: {text[:200]!r}") from None
        return cls(str(task), str(state).lower(), steps)


def is_system(message: HumanInteract) -> bool:
    """Whether its `human_id` marks it as meant for programs, and not for a person."""
    return (message.human_id or "").startswith(PREFIX)


def kind_of(human_id: str | None, text: str) -> str | None:
    """The `human_id`. The documentation's example has a bare `SYSTEM_`, whose kind only its text tells."""
    if human_id != PREFIX:
        return human_id
    if _is_text(text, PROCESSED) or _is_text(text, INTERRUPTED):
        return INSTRUCTION
    try:
        TaskStatus.read(text)
    except ValueError:
        return human_id
    return TASK_STATUS


def processed(instruction_id: str) -> HumanInteract:
    """The message that tells a robot that the planner has finished with an instruction."""
    return HumanInteract(text=PROCESSED, instruction_id=instruction_id, human_id=INSTRUCTION)


def interrupted(instruction_id: str) -> HumanInteract:
    """The message by which a robot tells its planner that it has broken an instruction off."""
    return HumanInteract(text=INTERRUPTED, instruction_id=instruction_id, human_id=INSTRUCTION)


def says(message: HumanInteract, text: str) -> bool:
    """Whether this is the instruction message PROCESSED or INTERRUPTED."""
    return message.human_id in (INSTRUCTION, PREFIX) and _is_text(message.text, text)


def _is_text(said: str, text: str) -> bool:
    return said.strip(" .\r\n").lower() == text.lower()
