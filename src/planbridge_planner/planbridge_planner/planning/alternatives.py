"""A grounded goal in one uniform shape: literals, and groups of which so many must hold."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_planner.skills.effects import Literal
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs

# (PAIRED, pairing, column, row) is no fact of the scene. It keeps two rows of a pairing from taking one column.
PAIRED = "#paired"


@dataclass(frozen=True, eq=False)
class Some:
    """A group of needs, of which at least `count` must hold."""

    count: int
    parts: tuple[Need, ...]


Need = Literal | Some


def as_need(goal: Goal, true: bool = True) -> Need:
    """What makes a grounded goal `true`, or false, with every negation pushed down to the literals."""
    if isinstance(goal, Atom):
        return goal.fact, true
    if isinstance(goal, Not):
        return as_need(goal.part, not true)
    if isinstance(goal, Pairs):
        return _paired(goal) if true else _unpaired(goal)
    assert isinstance(goal, (And, Or, AtLeast)), "the goal is grounded"
    count = goal.count if isinstance(goal, AtLeast) else 1 if isinstance(goal, Or) else len(goal.parts)
    return Some(count if true else len(goal.parts) - count + 1, tuple(as_need(part, true) for part in goal.parts))


def _paired(goal: Pairs) -> Some:
    def cell(row: int, column: int) -> Some:
        taken = (PAIRED, str(id(goal)), str(column), str(row))
        return Some(2, ((taken, True), as_need(goal.rows[row][column])))

    rows = [Some(1, tuple(cell(row, column) for column in range(len(cells)))) for row, cells in enumerate(goal.rows)]
    return Some(goal.count, tuple(rows))


def _unpaired(goal: Pairs) -> Some:
    """Too few pairs can be made if too few rows, or too few columns, have a cell that holds."""

    def mostly_empty(lines: tuple[tuple[Goal, ...], ...]) -> Some:
        return Some(len(lines) - goal.count + 1, tuple(as_need(Or(line), False) for line in lines))

    return Some(1, (mostly_empty(goal.rows), mostly_empty(tuple(zip(*goal.rows, strict=True)))))
