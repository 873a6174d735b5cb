from itertools import permutations

import numpy as np
import pytest

from planbridge_planner.planning.routes import ordering
from planbridge_planner.planning.routes.ordering import MAX_STOPS, best_order


def random_cost(count, seed):
    """It differs by direction, and by what has been done."""
    dice = np.random.default_rng(seed)
    starts, ends = dice.uniform(0, 10, (2, count + 1, 2))
    legs = np.linalg.norm(ends[:, None] - starts, axis=2)
    return lambda done, last, stop: legs[last, stop] * (1 + 0.5 * (done & 1))


def total(order, cost):
    lasts = [len(order), *order]
    return sum(cost(sum(1 << it for it in order[:n]), lasts[n], stop) for n, stop in enumerate(order))


@pytest.mark.parametrize("count", range(7))
def test_a_few_stops_get_the_best_of_all_orders(count):
    for seed in range(5):
        cost = random_cost(count, seed)
        assert sorted(order := best_order(count, cost)) == list(range(count))
        assert total(order, cost) == pytest.approx(min(total(it, cost) for it in permutations(range(count))))


def test_the_local_search_comes_near_the_exact_order(monkeypatch):
    costs = [random_cost(12, seed) for seed in range(8)]
    found = [total(best_order(12, cost), cost) for cost in costs]
    monkeypatch.setattr(ordering, "MAX_EXACT", 12)
    ratios = [it / total(best_order(12, cost), cost) for it, cost in zip(found, costs, strict=True)]
    assert min(ratios) > 1 - 1e-9 and np.mean(ratios) < 1.02 and max(ratios) < 1.1


def test_the_most_stops_are_ordered_with_bounded_work_and_better_than_by_the_nearest():
    # On a line, the nearest stop leads away from the one that has to come first.
    along, added_up = np.array([-1.5, *np.random.default_rng(0).permutation(range(1, MAX_STOPS)), 0]), []

    def cost(done, last, stop):
        added_up.append(np.size(stop))
        return np.abs(along[last] - along[stop])

    assert along[best_order(MAX_STOPS, cost)].tolist() == sorted(along[:-1])
    assert sum(added_up) < 2_000_000
