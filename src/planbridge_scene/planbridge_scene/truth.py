"""Decide a grounded goal."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs
from planbridge_scene.scene import SUPPORTS, Fact, RobotState, Scene, SceneError

MAX_BELOW = 1000


def evaluate(goal: Goal, is_true: Callable[[Fact], bool]) -> bool:
    """Whether a goal holds, given which facts do. Raises SceneError if it still has a quantifier."""
    if isinstance(goal, Atom):
        return is_true(goal.fact)
    if isinstance(goal, Not):
        return not evaluate(goal.part, is_true)
    if isinstance(goal, And):
        return all(evaluate(part, is_true) for part in goal.parts)
    if isinstance(goal, Or):
        return any(evaluate(part, is_true) for part in goal.parts)
    if isinstance(goal, AtLeast):
        return sum(evaluate(part, is_true) for part in goal.parts) >= goal.count
    if isinstance(goal, Pairs):
        edges = [[column for column, cell in enumerate(row) if evaluate(cell, is_true)] for row in goal.rows]
        return len(largest_matching(edges)) >= goal.count
    raise SceneError("a goal must be grounded before it is evaluated")


def largest_matching(edges: Sequence[Sequence[int]]) -> dict[int, int]:
    """Pair as many rows as possible with a column of their own. `edges[row]` lists the columns that suit a row."""
    column_of: dict[int, int] = {}
    row_of: dict[int, int] = {}
    reached_from: dict[int, int] = {}  # kept after a search that failed, since those columns lead nowhere
    for start in range(len(edges)):
        rows, free = deque([start]), None
        while rows and free is None:
            row = rows.popleft()
            for column in edges[row]:
                if column not in reached_from:
                    reached_from[column] = row
                    if column not in row_of:
                        free = column
                        break
                    rows.append(row_of[column])
        if free is None:
            continue
        while free is not None:
            row = row_of[free] = reached_from[free]
            column_of[row], free = free, column_of.get(row)
        reached_from = {}
    return column_of


class SceneTruth:
    """Which facts a scene shows, those that follow from others included."""

    def __init__(self, scene: Scene, robot: RobotState) -> None:
        self._facts = scene.facts
        self._robot = robot

    def __call__(self, fact: Fact) -> bool:
        predicate, *names = fact
        if fact in self._facts:
            return True
        if predicate == "handempty":
            return not self._robot.grasp
        if len(names) == 1 and predicate == "grasped":
            return names[0] in self._robot.grasp
        if len(names) == 1 and predicate == "visited":
            return self._visited(names[0])
        if len(names) != 2:
            return False
        if predicate == "inside":
            return ("inside", names[1]) in self._below(names[0])
        if predicate == "inroom":
            return any(("inroom", base, names[1]) in self._facts for _, base in self._below(names[0]))
        if predicate == "nextto":
            return ("nextto", names[1], names[0]) in self._facts
        return predicate == "=" and names[0] == names[1]

    def _visited(self, name: str) -> bool:
        robot = self._robot
        if name == robot.stand or name in robot.near or name in robot.grasp:
            return True
        if robot.stand is None:
            return False
        return self(("inroom", robot.stand, name)) or any(base == robot.stand for _, base in self._below(name))

    @cached_property
    def _supports(self) -> dict[str, list[tuple[str, str]]]:
        supports: dict[str, list[tuple[str, str]]] = {}
        for fact in self._facts:
            if fact[0] in SUPPORTS and len(fact) == 3:
                supports.setdefault(fact[1], []).append((fact[0], fact[2]))
        return supports

    def _below(self, thing: str) -> Iterator[tuple[str, str]]:
        waiting, seen = [thing], {thing}
        while waiting:
            for relation, base in self._supports.get(waiting.pop(), ()):
                if len(seen) > MAX_BELOW:
                    raise SceneError(f"{thing} rests on more than {MAX_BELOW:,} things")
                yield relation, base
                if base not in seen:
                    seen.add(base)
                    waiting.append(base)
