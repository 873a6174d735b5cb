"""The two kinds of case, and their files: JSON Lines, with one case to a line."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, model_validator

from evaluation.bddl import read_scene

OWN_SETS = Path(__file__).with_name("sets")


class Case(BaseModel):
    """`text` is an instruction, or several that are given in turn. In a file, `scene` may name a file beside it."""

    id: str
    scene: str
    text: str | list[str]


class InstructionCase(Case):
    """A household task, judged by the state in which it leaves the home."""

    expect: Literal["done", "ask", "decline"] = "done"
    goal: str = ""
    first: str = ""  # has to be true at a moment when `then` is still false
    then: str = ""
    may_move: set[str] | None = None  # None for anything

    @model_validator(mode="after")
    def _can_be_judged(self) -> InstructionCase:
        if self.expect == "done" and not self.goal:
            raise ValueError("a case that is to be done needs a `goal`")
        if bool(self.first) != bool(self.then):
            raise ValueError("`first` and `then` go together")
        return self


class VisitStep(BaseModel, extra="forbid"):
    """The robot is at this room, place, piece of furniture or person."""

    visit: str


class StateStep(BaseModel, extra="forbid"):
    """This formula is true."""

    holds: str


class CallStep(BaseModel, extra="forbid"):
    """This skill succeeds. None matches any argument, and a number matches within 2%."""

    call: str
    args: list[float | str | None]


class TellStep(BaseModel, extra="forbid"):
    """This person hears something that matches the pattern `like`. What matches `unlike` is a false answer.

    `like` may hold {today} and {tomorrow}, for days of the week, and {day}, for the day of the month.
    """

    tell: str
    like: str
    unlike: str | None = None


ErrandStep = VisitStep | StateStep | CallStep | TellStep


class Persona(BaseModel):
    """What the robot cannot see of a person."""

    name: str | None = None
    asks: str | None = None
    walks_to: str | None = None


class ErrandCase(Case):
    """An errand among people, judged by whether its steps happen in their order."""

    steps: list[ErrandStep]
    people: dict[str, Persona] = {}
    sizes: dict[str, list[float]] = {}
    may_move: set[str] = set()
    arm: bool = True
    at_most: dict[str, int] = {}  # calls, by skill


def read_cases(file: Path) -> list[Case]:
    """Each with its scene written out. Raises `ValueError`, with the line, for a case that cannot be played."""
    cases: dict[str, Case] = {}
    for number, line in enumerate(file.read_text("utf-8-sig").split("\n"), 1):
        try:
            if line.strip():
                case = _case(line, file.parent)
                if cases.setdefault(case.id, case) is not case:
                    raise ValueError(f"an earlier case has the id {case.id} too")
        except (OSError, ValueError) as error:
            raise ValueError(f"{file}:{number}: {error}") from None
    if not cases:
        raise ValueError(f"{file} holds no case")
    return list(cases.values())


def _case(line: str, folder: Path) -> Case:
    fields = json.loads(line)
    case = (ErrandCase if isinstance(fields, dict) and "steps" in fields else InstructionCase).model_validate(fields)
    if "(" not in case.scene:
        case.scene = (folder / case.scene).read_text("utf-8-sig")
    read_scene(case.scene)
    return case
