"""Choose the next thing to carry so that the robot drives little with an empty hand."""

from __future__ import annotations

from collections import Counter, deque
from itertools import islice

from planbridge_planner.planning.layout import Move
from planbridge_planner.planning.problem import Problem

_MAX_ORDERED = 32  # of more things than this, the robot takes a near one
_MAX_COMPARED = 32


class Trips:
    """The things that can be carried now, by the spot where each lies and the spot to which it goes."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._world = problem, problem.world
        self._is_measured = problem.world.mobile and problem.distances.is_known
        self._ends: set[str] = set()
        self._held: list[str] = []
        self._moves: dict[str, Move] = {}
        self._order: list[str] = []
        self._waiting: dict[str, dict[str, deque[str]]] = {}
        self._spots: dict[str, tuple[str, str]] = {}
        self._surplus: Counter[str] = Counter()  # of departures over arrivals

    def __bool__(self) -> bool:
        return bool(self._held or self._waiting)

    def add(self, thing: str, move: Move) -> None:
        """The order is then chosen anew."""
        if thing in self._world.held:
            self._held.append(thing)
            return
        start, end = self._spots[thing] = self._world.spot(thing), self._world.spot(move[1])
        self._moves[thing], self._order = move, []
        self._ends.add(end)
        self._waiting.setdefault(start, {}).setdefault(end, deque()).append(thing)
        self._surplus[start] += 1
        self._surplus[end] -= 1

    def pop(self) -> str:
        """What is in the hand goes first."""
        if self._held:
            return self._held.pop(0)
        thing = self._on_the_shortest_route() or self._in_a_run()
        start, end = self._spots.pop(thing)
        del self._moves[thing]
        self._surplus[start] -= 1
        self._surplus[end] += 1
        ends = self._waiting[start]
        ends[end].remove(thing)
        if not ends[end]:
            del ends[end]
        if not ends:
            del self._waiting[start]
        return thing

    def _on_the_shortest_route(self) -> str | None:
        if not self._order and self._can_save_metres() and len(self._moves) <= _MAX_ORDERED:
            from planbridge_planner.planning.routes.carrying import carrying_order

            self._order = carrying_order([(thing, *move) for thing, move in self._moves.items()], self._problem)
        return self._order.pop(0) if self._order else None

    def _can_save_metres(self) -> bool:
        """Round trips from one destination are as long in any order, and so are those that begin by opening it."""
        world = self._world
        if not (self._is_measured and len(self._moves) > 1):
            return False
        return len(self._ends) > 1 or not (world.at in self._ends or world.is_shut(next(iter(self._ends))))

    def _in_a_run(self) -> str:
        """A run of loaded trips starts where more leave than arrive, and goes where it can go on."""
        waiting, start = self._waiting, self._world.at
        if start is None or start not in waiting:
            starts = (spot for spot in waiting if self._surplus[spot] > 0)
            start = next(starts, None) or next(iter(waiting))
            if self._can_save_metres():
                start = min([start, *islice(starts, _MAX_COMPARED)], key=self._problem.distances.from_the_robot)
        ends = waiting[start]
        end = start if start in ends else next((spot for spot in ends if spot in waiting), next(iter(ends)))
        return ends[end][0]
