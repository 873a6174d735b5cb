"""The scorer that needs no model: it rates a step by how much nearer it brings the understood goal."""

from __future__ import annotations

import math
from collections.abc import Sequence

from planbridge_planner.planning.plan import StagePlan, plan, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import simulate
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.saycan.candidates import CandidateStep
from planbridge_planner.saycan.choosing import SayScore

PER_WASTED_STEP = 4.0  # in log-probability
NOT_PLANNED = 1.0  # the plan's own step comes before others that are as short, since it also saves trips
WASTED_IF_STUCK = 3
CPU_SEC_PER_CANDIDATE = 0.02


def rate_progress(candidates: Sequence[CandidateStep], stage: StagePlan, problem: Problem) -> list[SayScore]:
    """Only a step after which the plan is shorter may be chosen."""
    steps = steps_of([stage])
    problem.budget.extend(CPU_SEC_PER_CANDIDATE * len(candidates))
    said = []
    for candidate in candidates:
        if candidate.step is steps[0]:
            said.append(SayScore(candidate, 0.0))
        else:
            wasted = min(max(1 + _steps_after(candidate, stage, problem) - len(steps), 0), WASTED_IF_STUCK)
            said.append(SayScore(candidate, -NOT_PLANNED - PER_WASTED_STEP * wasted, allowed=not wasted))
    return said


def _steps_after(candidate: CandidateStep, stage: StagePlan, problem: Problem) -> float:
    if not candidate.step or candidate.obstacle:
        return math.inf
    world = problem.world
    mark = world.mark()
    try:
        simulate(candidate.step, world, problem.hands)
        return len(steps_of(plan([stage.goal], problem)))
    except StuckError:
        return math.inf
    finally:
        world.rewind(mark)
