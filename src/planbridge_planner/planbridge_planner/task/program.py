"""The task program: what every source of tasks produces, and the executor runs.

It is what is stored, shown, paused and resumed. Its descriptions are resolved when their node runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from planbridge_planner.task.descriptions import Command, Condition, Inquiry, Noun, Remark

MAX_ROUNDS = 1000
MAX_NODES = 500
MAX_WAIT_SEC = 24 * 3600.0
_MOVING = {"put", "move", "carry", "return", "take", "put_down"}


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Quantity(_Part):
    """An amount in metres, degrees or seconds, or a plain number."""

    value: float
    unit: Literal["m", "deg", "s", ""] = ""


class Variable(_Part):
    """What an earlier node has bound to a name."""

    variable: str


class Phrase(_Part):
    """One of the robot's own sentences, which is said in the person's language."""

    phrase: str
    values: dict[str, str | Variable] = {}


Text = str | Phrase | Variable
Argument = Quantity | Variable | Noun | bool | str


class Sequence(_Part):
    """`safely` puts things right if the steps are given up half-way, as by switching the stove off again."""

    node: Literal["sequence"] = "sequence"
    steps: list[Node]
    safely: Node | None = None


class If(_Part):
    """Run `then` if the condition holds when the node is reached, and else `otherwise`."""

    node: Literal["if"] = "if"
    condition: Condition
    then: Node | None = None
    otherwise: Node | None = None


class Repeat(_Part):
    """Without `times`, it runs until it is cancelled, and says so."""

    node: Literal["repeat"] = "repeat"
    times: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None
    body: Node


class ForEach(_Part):
    """Run `body` for each thing that fits the description, with the variable `into` bound to it."""

    node: Literal["for_each"] = "for_each"
    description: Noun
    into: str
    body: Node


class Until(_Part):
    """The condition is judged before each round. The task fails if it does not hold after `at_most` rounds."""

    node: Literal["until"] = "until"
    condition: Condition
    body: Node
    at_most: int = Field(100, ge=1, le=MAX_ROUNDS)


class Achieve(_Part):
    """Plan for a `request` in descriptions, or for formal `goals` that are reached one after another."""

    node: Literal["achieve"] = "achieve"
    request: list[Command | Remark] = []
    goals: list[str] = []


class Call(_Part):
    """Any declared skill. With `approach`, the robot first goes to the thing of its first argument."""

    node: Literal["call"] = "call"
    skill: str
    arguments: dict[str, Argument] = {}
    approach: bool = False
    into: str = ""

    @field_validator("arguments", mode="before")
    @classmethod
    def _take_plain_numbers(cls, given: object) -> object:
        """Else a 1 would be read as true."""
        if not isinstance(given, dict):
            return given
        return {name: {"value": it} if type(it) in (int, float) else it for name, it in given.items()}


class Find(_Part):
    """Look for somebody or something, and go there."""

    node: Literal["find"] = "find"
    description: Noun
    into: str


Topic = Literal[
    "time",
    "date",
    "weekday",
    "tomorrow",
    "battery",
    "history",
    "steps",
    "task",
    "lessons",
    "schedules",
    "name",
    "pose",
    "clothes",
]


class SelfReport(_Part):
    """A question that is not about where things are. `about` is the person whose name, pose or clothes are wanted."""

    topic: Topic
    about: Noun | None = None


class Observe(_Part):
    """Answer a question, after looking where that is needed. A variable holds a question that somebody has asked."""

    node: Literal["observe"] = "observe"
    query: Inquiry | SelfReport | Variable
    into: str


class Ask(_Part):
    """Go to a person, ask them, and bind their answer to the variable `into`."""

    node: Literal["ask"] = "ask"
    person: Noun
    question: Text
    into: str


class Say(_Part):
    """To whoever gave the task, unless it is `to` somebody else, or `aloud` for those who are there."""

    node: Literal["say"] = "say"
    text: list[Text]
    to: Noun | None = None
    aloud: bool = False


class Wait(_Part):
    """Do nothing for so many seconds."""

    node: Literal["wait"] = "wait"
    seconds: float = Field(gt=0, le=MAX_WAIT_SEC)


class When(_Part):
    """A moment, or moments. `hour` and `minute` are local time, and with `either_half` may be twelve hours later."""

    after_sec: float = Field(0, ge=0, le=366 * 86400)
    every_sec: float = Field(0, ge=0, le=366 * 86400)
    hour: int | None = Field(None, ge=0, le=23)
    minute: int = Field(0, ge=0, le=59)
    either_half: bool = False
    tomorrow: bool = False
    weekdays: list[Annotated[int, Field(ge=0, le=6)]] = []
    repeats: bool = False


class Schedule(_Part):
    """Store `body`, to be run as a task of its own when it is due."""

    node: Literal["schedule"] = "schedule"
    when: When
    body: Node


class Remember(_Part):
    """Store a lesson. `said` is how it is listed, and `name` what a place, a routine or the speaker is called.

    `furniture` and `room` rename the `thing`, or else the room here or the piece ahead, which is of the kind `place`.
    """

    node: Literal["remember"] = "remember"
    kind: Literal["place", "routine", "owner", "home", "name", "furniture", "room"]
    said: str
    name: str = ""
    thing: Noun | None = None
    place: Noun | None = None
    body: Node | None = None


class Forget(_Part):
    """Drop the lessons or schedules that `words` name, or `every` one. With `thing`, lift what forbids it."""

    node: Literal["forget"] = "forget"
    what: Literal["lessons", "schedules"]
    words: str = ""
    every: bool = False
    thing: Noun | None = None


Control = Sequence | If | Repeat | ForEach | Until
Leaf = Achieve | Call | Find | Observe | Ask | Say | Wait | Schedule | Remember | Forget
Node = Annotated[Control | Leaf, Field(discriminator="node")]


class Program(_Part):
    """A whole task."""

    version: Literal[1] = 1
    steps: list[Node]


def in_sequence(steps: list[Node]) -> Node:
    """One node that runs all these: a `Sequence`, unless there is only one."""
    return steps[0] if len(steps) == 1 else Sequence(steps=steps)


def walk(nodes: list[Node], *, stored: bool = False) -> Iterator[Node]:
    """These nodes and all that run as part of them. With `stored`, also those that are kept for later."""
    for node in nodes:
        yield node
        match node:
            case Sequence():
                inner = [*node.steps, node.safely]
            case If():
                inner = [node.then, node.otherwise]
            case Repeat() | ForEach() | Until():
                inner = [node.body]
            case Schedule() | Remember() if stored:
                inner = [node.body]
            case _:
                inner = []
        yield from walk([child for child in inner if child], stored=stored)


def is_only_talk(program: Program) -> bool:
    """Whether it can run beside another task, since it does not need the robot's body."""
    return all(
        isinstance(node, Observe | Schedule | Remember | Forget | Sequence)
        or (isinstance(node, Say) and not node.aloud and (not node.to or node.to.pronoun == "me"))
        for node in walk(program.steps)
    )


def is_open_ended(program: Program) -> bool:
    """Whether it has a loop whose number of rounds is not known beforehand."""
    return any(isinstance(node, Until) or (isinstance(node, Repeat) and not node.times) for node in walk(program.steps))


def can_repeat(nodes: list[Node]) -> bool:
    """Whether a second round would do anything. A lamp that has been switched on cannot be switched on again."""
    if not all(isinstance(node, Achieve | Find) for node in nodes):
        return True
    commands = [it for node in nodes if isinstance(node, Achieve) for it in node.request if isinstance(it, Command)]
    places = [
        part.noun for command in commands if command.verb == "go" for part in command.parts if part.prep in ("to", "")
    ]
    is_a_tour = any(noun.plural or noun.determiner in ("all", "each") for noun in places)
    stops = len(places) + sum(isinstance(node, Find) for node in nodes)
    changes = [command for command in commands if not command.negated]
    undoes = any(_undoes(one, other) for one, other in combinations(changes, 2))
    return is_a_tour or stops > 1 or undoes or any(command.verb == "toggle" for command in changes)


def _undoes(one: Command, other: Command) -> bool:
    verbs, things = {one.verb, other.verb}, [it.parts[0].noun if it.parts else Noun() for it in (one, other)]
    is_opposite = verbs in ({"switch_on", "switch_off"}, {"open", "close"}) or verbs <= _MOVING
    return is_opposite and (not things[1].words or things[0].words == things[1].words)
