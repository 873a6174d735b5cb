"""Turn a goal's alternatives into one set of literals that can be reached together.

The search takes the cheapest alternative first. At a dead end it jumps back to the latest choice that is to blame.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from planbridge_planner.planning.alternatives import PAIRED, Need, Some, as_need
from planbridge_planner.planning.costs import estimate, placement, written
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.skills.effects import Literal
from planbridge_scene.goals import Goal

Attempt = Callable[[list[Literal], bool], None]
Blame = frozenset[int]  # the choices, by depth, from which something follows

_CLASH, _CROWDING = 1000.0, 20.0


@dataclass(frozen=True)
class _Open:
    """A list, linked so that a choice can keep it, of what is still to choose: `count` of `parts[start:]`."""

    count: int
    parts: tuple[Need, ...]
    start: int | None  # None until the parts are sorted
    blame: Blame
    rest: _Open | None


def choose(goal: Goal, problem: Problem, attempt: Attempt) -> None:
    """Call `attempt(literals, keep)` until it raises no StuckError. Without `keep` it must leave no trace."""
    _Search(problem, attempt).run(as_need(goal))


class _Search:
    def __init__(self, problem: Problem, attempt: Attempt) -> None:
        self._problem = problem
        self._attempt = attempt
        self._chosen: dict[Literal, Blame] = {}
        self._claims: dict[Hashable, tuple[object, Literal]] = {}
        self._estimates: dict[Literal, float | StuckError] = {}
        self._open: _Open | None = None
        self._choices: list[tuple[_Open, int, int]] = []
        self._why: StuckError | None = None

    def run(self, need: Need) -> None:
        blame = self._commit(need, frozenset())
        while True:
            self._problem.budget.tick()
            if blame is not None:
                self._jump_back(blame)
            if self._open is not None:
                blame = self._take_next(self._open)
            elif (blame := self._try_out()) is None:
                return

    def _jump_back(self, blame: Blame) -> None:
        if not blame:
            raise self._why or StuckError("conflict", fact="the goal")
        depth = max(blame)
        choice, chosen, claims = self._choices[depth]
        del self._choices[depth:]
        while len(self._chosen) > chosen:
            self._chosen.popitem()
        while len(self._claims) > claims:
            self._claims.popitem()
        start = (choice.start or 0) + 1
        self._open = _Open(choice.count, choice.parts, start, choice.blame | (blame - {depth}), choice.rest)

    def _take_next(self, choice: _Open) -> Blame | None:
        parts, start = choice.parts, choice.start or 0
        if choice.start is None:
            costs = [self._cost(part) for part in parts]
            order = sorted(range(len(parts)), key=costs.__getitem__)
            parts = tuple(parts[index] for index in order if costs[index] < math.inf)
            if len(parts) < choice.count:
                self._why = self._why or self._obstacle(Some(choice.count, choice.parts))
        if len(parts) - start < choice.count:
            return choice.blame
        self._choices.append((_Open(choice.count, parts, start, choice.blame, choice.rest), *self._sizes()))
        self._open = choice.rest
        if choice.count > 1:
            self._open = _Open(choice.count - 1, parts, start + 1, choice.blame, choice.rest)
        return self._commit(parts[start], frozenset([len(self._choices) - 1]))

    def _sizes(self) -> tuple[int, int]:
        return len(self._chosen), len(self._claims)

    def _commit(self, need: Need, blame: Blame) -> Blame | None:
        waiting, groups = [need], []
        while waiting:
            self._problem.budget.tick()
            need = waiting.pop()
            if isinstance(need, Some):
                if need.count == len(need.parts):
                    waiting += reversed(need.parts)
                elif need.count > 0:
                    groups.append(need)
            elif need not in self._chosen:
                if obstacle := self._obstacle(need):
                    self._why = self._why or obstacle
                    return blame
                if rival := self._rival(need):
                    if PAIRED not in (need[0][0], rival[0][0]):
                        self._why = self._why or StuckError("conflict", fact=written(need))
                    return blame | self._chosen[rival]
                self._chosen[need] = blame
                for slot, value in self._slots(need):
                    self._claims.setdefault(slot, (value, need))
                if need[1] and (placed := placement(need[0])):
                    self._claims.setdefault(("placed", placed[1]), (None, need))
        for group in reversed(groups):
            self._open = _Open(group.count, group.parts, None, blame, self._open)
        return None

    def _slots(self, literal: Literal) -> Iterator[tuple[Hashable, object]]:
        """Literals that give one slot different values exclude each other. Subtler clashes show when they are tried."""
        fact, true = literal
        yield (fact[:3], fact[3]) if fact[0] == PAIRED else (fact, true)
        if true and (placed := placement(fact)) and placed[0] not in ("nextto", "inroom"):
            relation, thing, target = placed
            if relation != "inside":
                yield ("rests", thing), (relation, target)
            if (
                relation != "under"
                and self._problem.world.is_fixed(target)
                and target not in self._problem.world.support
            ):
                yield ("ends", thing), (relation, target)

    def _rival(self, literal: Literal) -> Literal | None:
        for slot, value in self._slots(literal):
            if slot in self._claims and self._claims[slot][0] != value:
                return self._claims[slot][1]
        return None

    def _estimate(self, literal: Literal) -> float | StuckError:
        if literal not in self._estimates:
            try:
                self._estimates[literal] = 0.0 if literal[0][0] == PAIRED else estimate(literal, self._problem)
            except StuckError as obstacle:
                self._estimates[literal] = obstacle
        return self._estimates[literal]

    def _obstacle(self, need: Need) -> StuckError | None:
        if not isinstance(need, Some):
            return found if isinstance(found := self._estimate(need), StuckError) else None
        if need.count > len(need.parts):
            return StuckError("too_few_things")
        return next((self._obstacle(part) for part in need.parts if self._cost(part) == math.inf), None)

    def _cost(self, need: Need) -> float:
        self._problem.budget.tick()
        if isinstance(need, Some):
            enough = need.count <= len(need.parts)
            return sum(heapq.nsmallest(need.count, map(self._cost, need.parts))) if enough else math.inf
        if need in self._chosen:
            return 0.0
        cost = self._estimate(need)
        if isinstance(cost, StuckError):
            return math.inf
        if self._rival(need):
            return _CLASH
        placed = placement(need[0]) if need[1] else None
        crowded = placed is not None and ("placed", placed[1]) in self._claims
        return cost + (_CROWDING if cost else 1.0) * crowded

    def _try_out(self) -> Blame | None:
        literals = [literal for literal in self._chosen if literal[0][0] != PAIRED]
        try:
            self._attempt(literals, True)
        except StuckError as obstacle:
            self._why = self._why or obstacle
        else:
            return None
        forced = [literal for literal in literals if not self._chosen[literal]]
        optional = [literal for literal in literals if self._chosen[literal]]
        culprits = self._culprits(forced, optional, True) if optional else []
        return frozenset().union(*(self._chosen[literal] for literal in culprits))

    def _culprits(self, given: list[Literal], suspects: list[Literal], check_given: bool) -> list[Literal]:
        """Few suspects that fail together with what is given, found by halving (Junker's QuickXplain)."""
        try:
            if check_given:
                self._attempt(given, False)
        except StuckError:
            return []
        if len(suspects) == 1:
            return suspects
        early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        late = self._culprits(given + early, late, True)
        return self._culprits(given + late, early, bool(late)) + late
