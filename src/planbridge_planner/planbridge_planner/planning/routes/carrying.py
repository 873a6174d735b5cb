"""The order in which to carry things, one at a time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.routes.ordering import Costs, Integers, best_order

_STOP_M = 0.5  # what it costs to drive at all
_DOOR_OPEN = 0.2  # a metre costs this much more while the fridge stands open


def carrying_order(moves: Sequence[tuple[str, str, str]], problem: Problem) -> list[str]:
    """Each move is a thing, a relation and a target. A shut target is driven to and opened before its first thing."""
    travel = problem.distances
    things, targets = [move[0] for move in moves], [move[2] for move in moves]

    def to(name: str) -> list[float]:
        """From the end of each move, and from the start."""
        metres = [*(travel.metres(target, name) for target in targets), travel.from_the_robot(name)]
        return [it and it + _STOP_M for it in metres]

    doors = [_outermost_door(problem, target, inside_too=relation == "inside") for _, relation, target in moves]
    sharing = np.array([sum(1 << n for n, it in enumerate(doors) if door and it == door) for door in doors])
    loaded = np.array([travel.metres(thing, target) for thing, target in zip(things, targets, strict=True)])
    direct, by_the_door = np.array([to(it) for it in things]).T, np.array([to(it) for it in targets]).T + loaded
    # A full hand cannot shut the cupboard that a thing came from, so the robot comes back in the end.
    emptied = {_outermost_door(problem, thing) for thing in things}.difference(doors) - {None}
    back = np.array([min((travel.metres(target, str(door)) for door in emptied), default=0) for target in targets])
    groups, everything = set(sharing.tolist()) - {0}, (1 << len(moves)) - 1

    def cost(done: Integers, last: Integers, move: Integers) -> Costs:
        opens = (sharing[move] != 0) & (done & sharing[move] == 0)
        metres = np.where(opens, by_the_door[last, move], direct[last, move]) + loaded[move]
        standing_open = sum((done & group != 0) & (done & group != group) for group in groups)
        return np.asarray(metres * (1 + _DOOR_OPEN * standing_open) + back[move] * (done | 1 << move == everything))

    return [things[number] for number in best_order(len(moves), cost)]


def _outermost_door(problem: Problem, thing: str, *, inside_too: bool = False) -> str | None:
    world = problem.world
    return next(filter(world.is_shut, [*world.enclosures(thing), *([thing] if inside_too else [])]), None)
