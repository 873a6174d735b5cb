"""The parts from which a goal is built."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from planbridge_scene.scene import Fact


@dataclass(frozen=True)
class Atom:
    """One fact, such as `Atom(("inside", apple, fridge))`. Under a quantifier it may name `?variables`."""

    fact: Fact


@dataclass(frozen=True)
class Not:
    """Holds if its part does not."""

    part: Goal


@dataclass(frozen=True)
class And:
    """Holds if all its parts do, and so also if it has none."""

    parts: tuple[Goal, ...]


@dataclass(frozen=True)
class Or:
    """Holds if any of its parts does, and so never if it has none."""

    parts: tuple[Goal, ...]


@dataclass(frozen=True)
class AtLeast:
    """`count` or more of the parts hold. This is our addition to BDDL: `(atleast (2) part part part)`."""

    count: int
    parts: tuple[Goal, ...]


@dataclass(frozen=True)
class Quantified:
    """`variables` has a ("?name", category) for each variable: two for the pair forms, otherwise one."""

    kind: Literal["forall", "exists", "forn", "forpairs", "fornpairs"]
    variables: tuple[tuple[str, str], ...]
    body: Goal
    count: int = 0


@dataclass(frozen=True)
class Pairs:
    """What the pair forms become in a scene: `count` cells hold, no two of them in one row or column."""

    count: int
    rows: tuple[tuple[Goal, ...], ...]


Goal = Atom | Not | And | Or | AtLeast | Quantified | Pairs


def atoms(goal: Goal) -> Iterator[Fact]:
    """Every fact that a goal mentions, wanted or not."""
    if isinstance(goal, Atom):
        yield goal.fact
    elif isinstance(goal, Not):
        yield from atoms(goal.part)
    elif isinstance(goal, Quantified):
        yield from atoms(goal.body)
    else:
        for part in [cell for row in goal.rows for cell in row] if isinstance(goal, Pairs) else goal.parts:
            yield from atoms(part)
