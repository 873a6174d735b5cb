"""The order in which to look at places: a short round, with the likely places early where that is worth a detour."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planbridge_planner.planning.routes.ordering import Costs, Integers, best_order
from planbridge_planner.planning.travel import Travel

# A metre more of the whole round must save this many, on average, until the thing is found.
_DETOUR_PRICE = 5.0


@dataclass(frozen=True)
class SearchStop:
    """`odds` are in proportion to the chance that the search ends here. `effort_m` is the look's time, as metres."""

    place: str
    odds: float
    effort_m: float


def searching_order(stops: Sequence[SearchStop], travel: Travel) -> list[int]:
    """It weighs the expected effort until the thing is found against the length of a search in vain."""
    places, odds = [stop.place for stop in stops], np.array([stop.odds for stop in stops])
    between = [[travel.metres(start, end) for end in places] for start in places]
    legs = np.array([*between, list(map(travel.from_the_robot, places))])
    efforts = legs + [stop.effort_m for stop in stops]
    # The chance that the thing is at one of a set of stops, looked up for each byte of the set.
    chances = np.pad(odds / (odds.sum() or 1), (0, -len(odds) % 8))
    by_byte = chances.reshape(-1, 8) @ ((np.arange(256) >> np.arange(8)[:, None]) & 1)

    def cost(done: Integers, last: Integers, stop: Integers) -> Costs:
        found = sum(table[(done >> 8 * number) & 255] for number, table in enumerate(by_byte))
        return np.asarray(efforts[last, stop] * (1 - found) + _DETOUR_PRICE * legs[last, stop])

    return best_order(len(stops), cost)
