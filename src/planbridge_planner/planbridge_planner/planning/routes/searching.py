"""The order in which to look at places: a short round, with the likely places as early as that allows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planbridge_planner.planning.routes.ordering import Costs, Integers, best_order, improved, totals
from planbridge_planner.planning.travel import Travel

SLACK = 1.08  # times the shortest round, which a search in vain may take
_NOWHERE = 0.1  # the chance that the thing is at none of the places
_PER_METRE_OVER = 1e6  # a low price would buy earlier finds with longer rounds


@dataclass(frozen=True)
class SearchStop:
    """`odds` are in proportion to the chance that the search ends here. `effort_m` is the look's time, as metres."""

    place: str
    odds: float
    effort_m: float


def searching_order(stops: Sequence[SearchStop], travel: Travel) -> list[int]:
    """The least expected effort until the thing is found, among the rounds that are nearly the shortest."""
    places = [stop.place for stop in stops]
    legs = np.array(
        [*([travel.metres(start, end) for end in places] for start in places), [*map(travel.from_the_robot, places)]]
    )

    def length(done: Integers, last: Integers, stop: Integers) -> Costs:
        return np.asarray(legs[last, stop])

    shortest = best_order(len(stops), length)
    if not (odds := np.array([stop.odds for stop in stops])).any():
        return shortest
    chances, efforts = (1 - _NOWHERE) * odds / odds.sum(), np.array([stop.effort_m for stop in stops])
    limit = SLACK * totals(np.array([shortest]), length)[0]

    def expected_effort(orders: Integers) -> Costs:
        metres = legs[np.column_stack([np.full(len(orders), len(stops)), orders[:, :-1]]), orders]
        unfound = 1 - chances[orders].cumsum(axis=1) + chances[orders]
        excess = np.maximum(metres.sum(axis=1) - limit, 0)
        return np.asarray(((metres + efforts[orders]) * unfound).sum(axis=1) + _PER_METRE_OVER * excess)

    return improved(shortest, expected_effort)
