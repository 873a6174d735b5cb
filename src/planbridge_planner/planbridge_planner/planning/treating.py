"""Use a skill for its effects: washing, slicing, and whatever a robot declares."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from planbridge_planner.planning.alternatives import Need, Some, as_need
from planbridge_planner.planning.builder import PlanBuilder
from planbridge_planner.planning.costs import estimate, written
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
    for operator, bound in problem.operators_for(literal):
        needs = literals_of(operator.preconditions) or () if operator.preconditions else ()
        held = [bound.get(fact[-1].lower()) for fact, true in needs if true and fact[0] == "grasped"]
        return len(literal[0]) > 1 and literal[0][1] in held
    return False


def bring_about(literal: Literal, builder: PlanBuilder) -> None:
    """Add steps that make a literal hold by an operator's effects, the cheapest first. Raises StuckError."""
    problem = builder.problem
    steps = [step for operator, bound in problem.operators_for(literal) for step in _steps(operator, bound, problem)]
    if len(steps) > 1:
        steps = heapq.nsmallest(_MAX_TRIES, steps, key=partial(_effort, problem))
    lacking = next(
        (operator.helper_kinds[0] for operator, _ in problem.operators_for(literal) if operator.helper_kinds), None
    )
    otherwise = StuckError("needs", kind=lacking) if lacking else StuckError("no_effect", fact=written(literal))
    builder.first_of((partial(_use, step, literal, builder) for step in steps), otherwise)


def _use(step: Step, literal: Literal, builder: PlanBuilder) -> None:
    world, operator = builder.world, step.operator
    if step.names and step.names[0] in builder.problem.untouched:
        raise StuckError("untouchable", thing=step.names[0])
    if operator.needs_free_hand:
        builder.free_a_hand()
    if operator.role != CUSTOM:
        for name in step.names:
            builder.reveal(name)
    assert operator.effects is not None
    # An effect under `imply` comes about only if its own condition holds as well.
    provisos = list(_provisos(step.ground(operator.effects, world), literal))
    if provisos:
        builder.meet(
            And((provisos[0], *([step.ground(operator.preconditions, world)] if operator.preconditions else [])))
        )
    builder.prepare(step)
    if operator.role != CUSTOM:
        for name in step.names:
            builder.approach(name)
    builder.do(step)
    if world.is_true(literal[0]) != literal[1]:
        raise StuckError("no_effect", fact=written(literal))


def _provisos(effects: Goal, literal: Literal) -> Iterator[Goal]:
    if isinstance(effects, And):
        for part in effects.parts:
            yield from _provisos(part, literal)
    elif (implication := as_implication(effects)) and literal in (literals_of(implication[1]) or ()):
        yield implication[0]


def _steps(operator: Operator, bound: dict[str, str], problem: Problem) -> Iterator[Step]:
    anything = problem.things_of(operator.helper_kinds) if operator.helper_kinds else problem.world.scene.things
    candidates = [[bound[variable]] if variable in bound else anything for variable in operator.variables]
    for names in islice(product(*candidates), _MAX_BINDINGS):
        if len(set(names)) == len(names) or len(bound) >= len(names):
            yield Step(operator, names)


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
        return (
            cost(as_need(step.ground(step.operator.preconditions, problem.world)))
            if step.operator.preconditions
            else 0.0
        )
    except StuckError:
        return math.inf
