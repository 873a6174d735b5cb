"""What understanding is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_scene.goals import Goal
from planbridge_scene.scene import Scene

ABILITIES = frozenset(
    [
        "navigate",
        "pick",
        "place_on",
        "place_inside",
        "place_next_to",
        "place_under",
        "give",
        "push",
        "open",
        "close",
        "toggle_on",
        "toggle_off",
        "wash",
        "heat",
        "chill",
        "slice",
        "look_at",
        "speak",
    ]
)


@dataclass(frozen=True)
class CustomSkill:
    """A skill that the planner knows only by its declared effects, which speak of `?parameter` names."""

    name: str
    description: str
    parameters: tuple[str, ...]
    effects: Goal


@dataclass(frozen=True)
class Situation:
    """The robot and its surroundings at the moment when someone speaks."""

    scene: Scene
    held: tuple[str, ...] = ()
    stand: str | None = None
    abilities: frozenset[str] = ABILITIES
    custom_skills: tuple[CustomSkill, ...] = ()
    human_id: str | None = None
    preference: str = ""


@dataclass(frozen=True)
class Stage:
    """A goal to reach before the next is begun. A later stage may undo it: "open the door, then close it"."""

    goal: Goal
    label: str


@dataclass(frozen=True)
class Task:
    """Something to do.

    `untouched` things must not be picked up, pushed, opened or switched. `exhaustive` means that the task says "all",
    so unexplored furniture may hide more: look there, then understand the text again. `remark` is said before starting.
    """

    stages: tuple[Stage, ...]
    untouched: frozenset[str] = frozenset()
    exhaustive: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Question:
    """The robot must know more. The person's next text is first tried as the answer."""

    text: str


@dataclass(frozen=True)
class Answer:
    """A reply to a question or a greeting. There is nothing to do."""

    text: str


@dataclass(frozen=True)
class Refusal:
    """Why nothing will be done. With `not_understood` the words were at fault, and a language model may try them."""

    text: str
    not_understood: bool = False


@dataclass(frozen=True)
class Stop:
    """The person wants the running task ended."""

    text: str


@dataclass(frozen=True)
class Unseen:
    """The text names something that the scene lacks.

    If it is `worth_searching`, look at unexplored furniture and understand the text again. Otherwise say `text`.
    `sources` is furniture that the text names as its place. Looking in `destinations` is pointless: it is to go there.
    """

    text: str
    missing: str
    worth_searching: bool
    category: str = ""
    sources: frozenset[str] = frozenset()
    destinations: frozenset[str] = frozenset()


Meaning = Task | Question | Answer | Refusal | Stop | Unseen
