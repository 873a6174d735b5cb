"""Choose the next thing to carry so that the robot seldom drives with an empty hand."""

from __future__ import annotations

from collections import Counter, deque

from planbridge_planner.planning.world import PlanningState


class Trips:
    """The things that can be carried now, by the spot where each lies and the spot to which it goes."""

    def __init__(self, world: PlanningState) -> None:
        self._world = world
        self._held: list[str] = []
        self._waiting: dict[str, dict[str, deque[str]]] = {}
        self._surplus: Counter[str] = Counter()  # of departures over arrivals

    def __bool__(self) -> bool:
        return bool(self._held or self._waiting)

    def add(self, thing: str, target: str) -> None:
        if thing in self._world.held:
            self._held.append(thing)
            return
        start, end = self._world.spot(thing), self._world.spot(target)
        self._waiting.setdefault(start, {}).setdefault(end, deque()).append(thing)
        self._surplus[start] += 1
        self._surplus[end] -= 1

    def pop(self) -> str:
        """A run of loaded trips starts where more leave than arrive, and goes where it can go on."""
        if self._held:
            return self._held.pop(0)
        waiting, start = self._waiting, self._world.at
        if start is None or start not in waiting:
            start = next((spot for spot in waiting if self._surplus[spot] > 0), next(iter(waiting)))
        ends = waiting[start]
        end = start if start in ends else next((spot for spot in ends if spot in waiting), next(iter(ends)))
        thing = ends[end].popleft()
        self._surplus[start] -= 1
        self._surplus[end] += 1
        if not ends[end]:
            del ends[end]
        if not ends:
            del waiting[start]
        return thing
