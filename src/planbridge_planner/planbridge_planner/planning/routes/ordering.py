"""The cheapest order of some stops: exact for a few, and by a bounded local search for more."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

MAX_EXACT = 11
MAX_STOPS = 48
_MAX_LEGS = 1_500_000  # that one local search adds up
_AT_ONCE = 400  # orders
_KICKS = 12
_LONGEST_RUN = 3

Integers = NDArray[np.int64]
Costs = NDArray[np.float64]
# Of going from `last` to `stop` when those in `done` have been seen to, one bit for each. The arrays broadcast.
LegCost = Callable[[Integers, Integers, Integers], Costs]


def best_order(count: int, cost: LegCost) -> list[int]:
    """Of up to MAX_STOPS stops, numbered from 0. The robot starts at number `count`, and need not come back."""
    return _exact(count, cost) if count <= MAX_EXACT else _searched(count, cost)


def _totals(orders: Integers, cost: LegCost) -> Costs:
    """The cost of each row."""
    bits = 1 << orders
    lasts = np.column_stack([np.full(len(orders), orders.shape[1]), orders[:, :-1]])
    return np.asarray(cost(bits.cumsum(axis=1) - bits, lasts, orders).sum(axis=1))


def _exact(count: int, cost: LegCost) -> list[int]:
    """Held-Karp. `rest[done, last]` is the least that the other stops cost."""
    sets, stops, lasts = np.arange(1 << count), np.arange(count), np.arange(count + 1)
    is_done = (sets[:, None] >> stops) & 1 == 1
    rest, best = np.zeros((1 << count, count + 1)), np.zeros((1 << count, count + 1), int)
    sizes = is_done.sum(axis=1)
    for size in reversed(range(count)):
        done = sets[sizes == size]
        after = np.where(is_done[done], np.inf, rest[done[:, None] | 1 << stops, stops])
        options = cost(done[:, None, None], lasts[:, None], stops) + after[:, None]
        rest[done], best[done] = options.min(axis=2), options.argmin(axis=2)
    order = [count]
    for _ in range(count):
        order.append(int(best[sum(1 << stop for stop in order[1:]), order[-1]]))
    return order[1:]


def _searched(count: int, cost: LegCost) -> list[int]:
    """Iterated local search from the nearest-neighbour order. The same stops always give the same order."""
    dice, best, rounds_left = random.Random(0), np.array(_greedy(count, cost)), _MAX_LEGS // (_AT_ONCE * count)
    order, least = best, np.inf
    for _ in range(_KICKS):
        order, total, rounds_left = _descend(order, cost, rounds_left)
        if total < least:
            best, least = order, total
        runs = np.split(best, sorted(dice.sample(range(1, count), 3)))
        order = np.concatenate([run[:: dice.choice((1, -1))] for run in dice.sample(runs, len(runs))])
    return list(best.tolist())


def _greedy(count: int, cost: LegCost) -> list[int]:
    order, left = [count], list(range(count))
    while left:
        done = np.array(sum(1 << stop for stop in order[1:]))
        order.append(left.pop(int(cost(done, np.array(order[-1]), np.array(left)).argmin())))
    return order[1:]


def _descend(order: Integers, cost: LegCost, rounds_left: int) -> tuple[Integers, float, int]:
    """Take the best of each batch of moves, until none gains anything."""
    batches, total, in_vain = _moves(len(order)), float(_totals(order[None], cost)[0]), 0
    while in_vain < len(batches) and rounds_left:
        rounds_left, in_vain = rounds_left - 1, in_vain + 1
        found = _totals(orders := order[batches[rounds_left % len(batches)]], cost)
        if found.min() < total - 1e-6:
            order, total, in_vain = orders[found.argmin()], float(found.min()), 0
    return order, total, rounds_left


@lru_cache(maxsize=8)
def _moves(count: int) -> list[NDArray[np.int8]]:
    """As permutations: a run is reversed (2-opt), or a short one is moved, either way round (Or-opt)."""
    places, moves = list(range(count)), set[tuple[int, ...]]()
    for start in places:
        for end in range(start + 1, count + 1):
            run, others = places[start:end], places[:start] + places[end:]
            for to in range(len(others) + 1) if len(run) <= _LONGEST_RUN else {0, start, len(others)}:
                moves.update((*others[:to], *way, *others[to:]) for way in (run, run[::-1]))
    table, batches = np.array(sorted(moves), np.int8), -(-len(moves) // _AT_ONCE)
    return [table[first::batches] for first in range(batches)]
