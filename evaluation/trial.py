"""One case as it is played: what the planner had the robot do and say, and the verdict on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from evaluation.cases import Case
from evaluation.household import Household, RefusalError
from evaluation.skills import Declaration

MOST_ACTIONS = 2000

# "wrong" did or said what was not asked for. "missed" failed without harm.
Grade = Literal["passed", "missed", "wrong"]


@dataclass(frozen=True)
class Judgement:
    """A grade, and why it is not a pass."""

    grade: Grade
    reason: str = ""


class BreachError(Exception):
    """The planner broke the protocol, which ends the case."""


class Trial(ABC):
    """What both kinds of checker take down."""

    speaker = ""  # the `human_id` of whoever gives the instructions

    def __init__(self, case: Case, world: Household, skills: Mapping[str, Declaration]) -> None:
        self.id, self.texts = case.id, [case.text] if isinstance(case.text, str) else case.text
        self.world, self.skills = world, skills
        self.actions: list[str] = []
        self.said: list[str] = []
        self.refusals: list[str] = []
        self.replies: list[tuple[str, str]] = []  # who has said what to the robot, and is yet to be passed on
        self.status: str | None = None
        self.breach = ""

    def hear(self, words: str) -> None:
        """The planner has written to whoever gave the instruction."""
        self.said.append(words)

    def attempt(self, action: str) -> str:
        """Carry out an action string. Gives the error message if it fails."""
        self.actions.append(action)
        if len(self.actions) > MOST_ACTIONS:
            raise BreachError(f"no end after {MOST_ACTIONS} actions")
        name, opening, rest = action.partition("(")
        skills = [skill for skill, declared in self.skills.items() if declared.name == name]
        if not (skills and opening and rest.endswith(")")):
            raise BreachError(f"{action!r} calls no skill of this robot")
        try:
            return self._carry_out(skills[0], rest[:-1])
        except RefusalError as refusal:
            self.refusals.append(f"{action} was impossible: {refusal}")
            return str(refusal)

    def _arguments(self, skill: str, text: str) -> list[str]:
        arguments = [word.strip() for word in text.split(",")] if text.strip() else []
        if len(arguments) != len(self.skills[skill].slots) or not all(arguments):
            raise BreachError(f"{self.actions[-1]!r} does not fit its skill's parameters")
        return arguments

    def _account(self) -> str:
        return f"the status was {self.status}, and it said {' '.join(self.said)!r}"

    @abstractmethod
    def _carry_out(self, skill: str, arguments: str) -> str: ...

    @abstractmethod
    def judgement(self) -> Judgement:
        """The verdict, once the case is over."""
