"""What grounding is given, what it gives back, and the ways in which it ends early."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from planbridge_planner.task.descriptions import Noun
from planbridge_scene.goals import Goal
from planbridge_scene.scene import Fact, Scene

# The scene's marks on what has not been observed.
UNEXPLORED, REMEMBERED, REMEMBERED_INSIDE = MARKS = ("unexplored", "remembered", "remembered_inside")


@dataclass(frozen=True)
class CustomSkill:
    """A skill that the planner knows only by its declared effects, which speak of `?parameter` names."""

    name: str
    description: str
    parameters: tuple[str, ...]
    effects: Goal


@dataclass(frozen=True)
class Prohibition:
    """`thing` is not to be touched. With a `place` it is only not to go there, and with a `role` not to be so used."""

    thing: Noun
    place: Noun | None = None
    role: str = ""


@dataclass
class Wishes:
    """What the person's standing preference, their lessons and their remarks ask, in noun phrases."""

    liked: list[Noun] = field(default_factory=list)
    disliked: list[Noun] = field(default_factory=list)
    early: list[Noun] = field(default_factory=list)
    late: list[Noun] = field(default_factory=list)
    homes: list[tuple[Noun, Noun]] = field(default_factory=list)
    prohibitions: list[Prohibition] = field(default_factory=list)
    owned: list[str] = field(default_factory=list)  # the speaker's things
    places: dict[str, str] = field(default_factory=dict)  # by the names that they were taught under


@dataclass(frozen=True)
class LookRequest:
    """A look at a thing or a room. One `inside` a piece of furniture opens it if need be."""

    at: str
    inside: bool = False


class Prospect(NamedTuple):
    """What a look promises. The lowest is the most promising.

    `fit` is the place's rank among those where such things are kept. `odds` are in proportion to the chance that the
    search ends there, and 0 if every place has to be seen anyway.
    """

    is_destination: bool = False
    is_unnamed: bool = False
    is_shut: bool = False
    is_floor: bool = False
    fit: int = 0
    odds: float = 0.0

    @property
    def precedence(self) -> tuple[bool, bool]:
        """What follows from the person's words, and so goes before any distance."""
        return self.is_destination, self.is_unnamed


@dataclass(frozen=True)
class Situation:
    """The robot and its surroundings at the moment when a node runs.

    `unseen` are the scene's marks on what has not been observed for this task. `looked` are the looks that have been
    tried, and `asked` the people who were asked their name. `names` are those that people gave.
    """

    scene: Scene
    held: tuple[str, ...] = ()
    stand: str | None = None
    abilities: frozenset[str] = frozenset()
    custom_skills: tuple[CustomSkill, ...] = ()
    human_id: str | None = None
    wishes: Wishes = field(default_factory=Wishes)
    bindings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    unseen: frozenset[Fact] = frozenset()
    looked: frozenset[LookRequest] = frozenset()
    asked: frozenset[str] = frozenset()
    may_move: bool = False
    is_blind: bool = False  # it has no detector, so that a thing is not in the scene says nothing
    clock_ahead_sec: float = 0.0  # the robot's, of ours
    can_survey: bool = False


@dataclass(frozen=True)
class Stage:
    """A goal to reach before the next is begun. A later stage may undo it: "open the door, then close it"."""

    goal: Goal
    label: str


@dataclass(frozen=True)
class Goals:
    """What a request comes to. It has no stages if it only forbids something.

    `untouched` things must not be picked up, pushed, opened or switched. `exhaustive` means that it says "all", and
    so grows when more things come into view. `remark` is said before starting, and `caveat` at the end. `promises`
    hold for later tasks too.
    """

    stages: tuple[Stage, ...]
    untouched: frozenset[str] = frozenset()
    exhaustive: bool = False
    remark: str = ""
    caveat: str = ""
    promises: tuple[Prohibition, ...] = ()


class CannotError(Exception):
    """Why nothing will be done. With `not_understood` the words were at fault, and a language model may try them.

    `phrase` is the key of the text.
    """

    def __init__(self, text: str, *, not_understood: bool = False, phrase: str = "") -> None:
        super().__init__(text)
        self.text = text
        self.phrase = phrase
        self.not_understood = not_understood


class AbsentError(CannotError):
    """What was asked for is not there, as far as the robot has looked."""


class DoubtError(Exception):
    """A question for the person. The answer is filed under `topic`, and is one of `options` if there are any."""

    def __init__(self, text: str, topic: str, options: Sequence[str] = (), *, wants_a_yes: bool = False) -> None:
        super().__init__(text)
        self.text = text
        self.wants_a_yes = wants_a_yes
        self.topic = topic
        self.options = tuple(options)


class MisfitError(DoubtError):
    """The scene contradicts the words, or a pronoun stands for nothing. They may have been misread."""


class LookFirstError(Exception):
    """Take one of these looks, and ground again.

    `remark` is said before setting off.
    """

    def __init__(self, looks: Mapping[LookRequest, Prospect], remark: str = "") -> None:
        super().__init__()
        self.remark = remark
        self.looks = looks


class AskNameError(Exception):
    """Ask this person their name, and ground again."""

    def __init__(self, person: str) -> None:
        super().__init__(person)
        self.person = person
