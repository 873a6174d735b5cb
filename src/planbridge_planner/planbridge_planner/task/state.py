"""What is stored of a task and of a robot's conversation, so that any planner can go on with them."""

from __future__ import annotations

import uuid
from typing import Any, Literal

from pydantic import BaseModel, Field

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.conversation import DiscourseState
from planbridge_planner.task.grounding.meaning import LookRequest, Prohibition
from planbridge_planner.task.program import Node, Program, When, is_only_talk

_TOPIC_SEC = 600
_MAX_HISTORY = 20


class Value(BaseModel):
    """What a variable holds: things that were found, or words that were heard, observed or returned by a skill."""

    things: list[str] = []
    text: str = ""
    data: Any = None


class StackFrame(BaseModel):
    """Where a control node stands: at which child, in which round, and over which `items`."""

    child: int = 0
    round: int = 0
    items: list[str] | None = None


class Stages(BaseModel):
    """`goals` are the stages as text, and `stage` the present one.

    `lasting` are the earlier stages that no later one is meant to undo, and so must still hold at the end.
    """

    goals: list[str] = []
    untouched: list[str] = []
    stage: int = 0
    lasting: list[int] | None = None


class GoalProgress(Stages):
    """How far the present node has come. `conversation` is as it was before the node.

    `risked` are the steps that may have been done though no scene shows it, each as its key and its action. `begun` is
    the action of a call that has not been reported on, and `served` are those for whom the node has been carried out.
    `doubted` are the effects that the scene had from an earlier task, and that this node has yet to bring about.
    """

    conversation: DiscourseState | None = None
    answers: dict[str, tuple[str, ...]] = {}
    looked: list[LookRequest] = []
    asked: list[str] = []
    risked: list[tuple[tuple[str, ...], str]] = []
    doubted: list[tuple[tuple[str, ...], bool]] | None = None
    begun: str = ""
    rest: str = ""  # what was sent in place of `begun`, after a part of that was done
    served: list[str] = []
    deadline: float | None = None


class Question(BaseModel):
    """What the task waits to hear. With `wants_a_yes` nothing else will do, and otherwise one of any `options`."""

    topic: str
    options: tuple[str, ...] = ()
    wants_a_yes: bool = False


class TaskState(BaseModel):
    """A program, its position and its bindings. `done` are the steps shown so far, and `caveats` are said at the end.

    One that `is_queued` needs the task before it to have gone well. After one that `resumes`, the suspended goes on.
    One that `is_requested` has come from a program, and not from a person.
    """

    version: Literal[2] = 2
    key: uuid.UUID = Field(default_factory=uuid.uuid4)
    text: str
    human_id: str | None = None
    program: Program
    position: list[StackFrame] = []
    bindings: dict[str, Value] = {}
    progress: GoalProgress = GoalProgress()
    question: Question | None = None
    done: list[tuple[str, str]] = []
    caveats: list[str] = []
    has_acted: bool = False
    is_queued: bool = False
    resumes: bool = False
    is_requested: bool = False


class Lesson(BaseModel):
    """Something that was taught, as it was `said`. One of the other fields is what came of it."""

    said: str
    teacher: str | None = None
    place: tuple[str, str] | None = None  # a name, and the scene's own for that place
    routine: tuple[str, Node] | None = None
    owned: list[str] = []
    home: tuple[Noun, Noun] | None = None  # a kind of thing, and where it is put away
    prohibition: Prohibition | None = None


class Appointment(BaseModel):
    """A task that is `due` at a time of the wall clock. One that is `held` was stopped, and waits for "carry on"."""

    text: str
    human_id: str | None = None
    body: Node
    when: When
    due: float
    held: bool = False


class TaskMemory(BaseModel):
    """All that outlasts a task.

    `current` has the robot's body, or had it when it was cut short. `suspended` waits for an answer or for "carry on".
    `latest` is the last request, and `went_well` tells of the last task. `names` are what people said they are called,
    and when. `owed` are the doors that the robot has opened and not yet shut, and `asserted` the facts that rest on a
    skill's word.
    """

    version: Literal[2] = 2
    conversation: DiscourseState = DiscourseState()
    spoken_at: float | None = None  # when the last instruction ended
    suspended: TaskState | None = None
    current: TaskState | None = None
    latest: str = ""
    went_well: bool = True
    history: list[tuple[str, str]] = []
    lessons: list[Lesson] = []
    schedule: list[Appointment] = []
    names: dict[str, tuple[str, float]] = {}
    owed: list[str] = []
    asserted: list[tuple[str, ...]] = []

    def note(self, text: str, state: str) -> None:
        self.history = [*self.history[1 - _MAX_HISTORY :], (text, state)]

    def drop_a_stale_topic(self, now: float) -> None:
        """After a long silence "the mug" is no longer the one last spoken of, unless a task still waits."""
        if self.spoken_at is not None and now - self.spoken_at > _TOPIC_SEC and not (self.suspended or self.current):
            self.conversation = self.conversation.model_copy(update={"mentions": (), "stand_ins": (), "target": None})

    def stop(self) -> None:
        """After a person's stop, nothing that moves the robot goes on or begins by itself."""
        self.suspended = None
        for appointment in self.schedule:
            appointment.held = not is_only_talk(Program(steps=[appointment.body]))
