"""Use a skill for its effects: washing, slicing, and whatever a robot declares."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from planbridge_planner.planning.alternatives import Need, Some, as_need
from planbridge_planner.planning.costs import estimate, written
from planbridge_planner.planning.handling import Handling
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.skills.effects import Literal, as_implication, literals_of
from planbridge_planner.skills.operator import CUSTOM, Operator
from planbridge_scene.goals import And, Goal

_MAX_BINDINGS = 20_000
_MAX_TRIES = 12


def needs_holding(literal: Literal, problem: Problem) -> bool:
    """Whether the thing that a literal speaks of has to be in hand for it."""
    for way, bound in problem.ways_to(literal):
        needs = literals_of(way.conditions) or () if way.conditions else ()
        held = [bound.get(fact[-1].lower()) for fact, true in needs if true and fact[0] == "grasped"]
        return len(literal[0]) > 1 and literal[0][1] in held
    return False


def bring_about(literal: Literal, handling: Handling) -> None:
    """Add steps that make a literal hold by an operator's effects, the cheapest first. Raises StuckError."""
    problem = handling.problem
    steps = [step for way, bound in problem.ways_to(literal) for step in _steps(way, bound, problem)]
    if len(steps) > 1:
        steps = heapq.nsmallest(_MAX_TRIES, steps, key=partial(_effort, problem))
    lacking = next((way.helper_kinds[0] for way, _ in problem.ways_to(literal) if way.helper_kinds), None)
    otherwise = StuckError("needs", kind=lacking) if lacking else StuckError("no_effect", fact=written(literal))
    handling.first_of((partial(_use, step, literal, handling) for step in steps), otherwise)


def _use(step: Step, literal: Literal, handling: Handling) -> None:
    world, way = handling.world, step.way
    if step.names and step.names[0] in handling.problem.untouched:
        raise StuckError("untouchable", thing=step.names[0])
    if way.needs_free_hand:
        handling.free_a_hand()
    if way.role != CUSTOM:
        for name in step.names:
            handling.reveal(name)
    assert way.effects is not None
    # An effect under `imply` comes about only if its own condition holds as well.
    provisos = list(_provisos(step.ground(way.effects, world), literal))
    if provisos:
        handling.meet(And((provisos[0], *([step.ground(way.conditions, world)] if way.conditions else []))))
    handling.prepare(step)
    if way.role != CUSTOM:
        for name in step.names:
            handling.approach(name)
    handling.do(step)
    if world.is_true(literal[0]) != literal[1]:
        raise StuckError("no_effect", fact=written(literal))


def _provisos(effects: Goal, literal: Literal) -> Iterator[Goal]:
    if isinstance(effects, And):
        for part in effects.parts:
            yield from _provisos(part, literal)
    elif (implication := as_implication(effects)) and literal in (literals_of(implication[1]) or ()):
        yield implication[0]


def _steps(way: Operator, bound: dict[str, str], problem: Problem) -> Iterator[Step]:
    anything = problem.things_of(way.helper_kinds) if way.helper_kinds else problem.world.scene.things
    candidates = [[bound[variable]] if variable in bound else anything for variable in way.variables]
    for names in islice(product(*candidates), _MAX_BINDINGS):
        if len(set(names)) == len(names) or len(bound) >= len(names):
            yield Step(way, names)


def _effort(problem: Problem, step: Step) -> float:
    def cost(need: Need) -> float:
        problem.budget.tick()
        if isinstance(need, Some):
            return (
                sum(heapq.nsmallest(need.count, map(cost, need.parts))) if need.count <= len(need.parts) else math.inf
            )
        try:
            return estimate(need, problem)
        except StuckError:
            return math.inf

    try:
        return cost(as_need(step.ground(step.way.conditions, problem.world))) if step.way.conditions else 0.0
    except StuckError:
        return math.inf
