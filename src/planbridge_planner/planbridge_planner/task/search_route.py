"""Choose which of several looks to take next."""

from __future__ import annotations

from collections.abc import Mapping

from planbridge_planner.planning.problem import Problem
from planbridge_planner.task.grounding.meaning import LookRequest, Prospect

_MAX_ORDERED = 48  # the most promising looks; the others get a round of their own
# What a look takes, as the metres that could be driven meanwhile, as in the built-in simulator.
_LOOK_M, _FLOOR_M, _DOOR_M = 2.0, 15.0, 18.0


class SearchRoute:
    """Keeps to its round while that holds, since choosing anew at each stop would let the detours add up."""

    def __init__(self) -> None:
        self._round: dict[LookRequest, Prospect] = {}

    def next_look(self, looks: Mapping[LookRequest, Prospect], problem: Problem) -> LookRequest:
        """Without distances, the most promising one."""
        at, first = problem.world.at, min(prospect.precedence for prospect in looks.values())
        due = sorted(looks, key=lambda look: (looks[look], problem.travel(at, look.at), look.at))
        due = [look for look in due if looks[look].precedence == first]
        if len(due) == 1 or not (problem.world.mobile and problem.distances.is_known):
            return due[0]
        planned = [look for look, prospect in self._round.items() if looks.get(look) == prospect and look in due]
        if not planned or len(planned) < len(due) <= _MAX_ORDERED:
            planned = _in_order({look: looks[look] for look in due[:_MAX_ORDERED]}, problem)
        self._round = {look: looks[look] for look in planned[1:]}
        return planned[0]


def _in_order(looks: Mapping[LookRequest, Prospect], problem: Problem) -> list[LookRequest]:
    from planbridge_planner.planning.routes.searching import SearchStop, searching_order

    stops = [
        SearchStop(look.at, it.odds, _DOOR_M if it.is_shut else _FLOOR_M if it.is_floor else _LOOK_M)
        for look, it in looks.items()
    ]
    return [list(looks)[number] for number in searching_order(stops, problem.distances)]
