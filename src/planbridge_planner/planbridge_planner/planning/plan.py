"""A plan for goals that are reached one after another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.solver import GoalSolver
from planbridge_planner.planning.step import Step, simulate, simulate_safely
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.skills.operator import PLACINGS
from planbridge_scene.formula import atoms
from planbridge_scene.goals import Goal
from planbridge_scene.hazards.judge import Hazard

_CPU_SEC_PER_THING = 0.001

Subtask = tuple[Step, ...]  # steps that a person would count as one, such as moving one thing


@dataclass
class StagePlan:
    """The subtasks that reach one grounded `goal`. `left_open` are the doors that it wants open."""

    goal: Goal
    subtasks: list[Subtask]
    left_open: frozenset[str]


def plan(goals: Sequence[Goal], problem: Problem) -> list[StagePlan]:
    """Raises NoPlanError if any of the goals is out of reach, and HarmError if only harm would reach it.

    Leaves the problem's world as the plan would.
    """
    world = problem.world
    problem.budget.extend(_CPU_SEC_PER_THING * len(world.scene.things))
    grounded = [world.grounding.ground(goal) for goal in goals]
    stages = []
    for index, goal in enumerate(grounded):
        mark = world.mark()
        following = grounded[index + 1] if index + 1 < len(grounded) else None
        in_hand = frozenset(name for fact in atoms(following) for name in fact[1:]) if following else frozenset()
        owed = frozenset(world.owed)
        solver = GoalSolver(problem, kept_in_hand=in_hand)
        steps = solver.reach(goal)
        opened = owed | {step.names[0] for step in steps if step.in_passing}
        if following and opened and (kept := _wanted_next(opened, following, problem)):
            world.rewind(mark)
            solver = GoalSolver(problem, kept, in_hand)
            steps = solver.reach(goal)
        stages.append(StagePlan(goal, _in_subtasks(steps), frozenset(solver.builder.left_open)))
    return stages


def steps_of(stages: Sequence[StagePlan]) -> list[Step]:
    """All the steps of a plan, in the order in which they run."""
    return [step for stage in stages for subtask in stage.subtasks for step in subtask]


def replays(stages: Sequence[StagePlan], problem: Problem) -> bool:
    """Whether what is left of a plan still reaches its goals without harm. Leaves the world as it was."""
    world = problem.world
    mark = world.mark()
    try:
        for stage in stages:
            for step in steps_of([stage]):
                simulate_safely(step, world, problem.hands)
            if not world.holds(stage.goal):
                return False
            for door in stage.left_open:
                world.write(world.owed, door)
        return not (world.owed and "close" in problem.operators)
    except StuckError:
        return False
    finally:
        world.rewind(mark)


def doubts(stages: Sequence[StagePlan], problem: Problem) -> list[Hazard]:
    """What a person must allow before a plan is followed, in the order of its steps.

    The problem's world must be as it was before the plan, and is left so.
    """
    world, found = problem.world, dict[str, Hazard]()
    mark = world.mark()
    try:
        for step in steps_of(stages):
            found |= {hazard.key: hazard for hazard in step.hazards(world) if hazard.is_doubt}
            simulate(step, world, problem.hands)
    finally:
        world.rewind(mark)
    return list(found.values())


def _in_subtasks(steps: Sequence[Step]) -> list[Subtask]:
    subtasks: list[Subtask] = []
    start, carrying = 0, False
    for index, step in enumerate(steps):
        role = step.operator.role
        carrying = role == "pick" or (carrying and role not in PLACINGS)
        if not (carrying or role == "navigate" or step.in_passing) or index + 1 == len(steps):
            subtasks.append(tuple(steps[start : index + 1]))
            start = index + 1
    return subtasks


def _wanted_next(doors: frozenset[str], following: Goal, problem: Problem) -> frozenset[str]:
    """The doors that the next stage would open again, or all if shutting them meant putting down what is held."""
    world = problem.world
    if len(world.held) >= problem.hands and all(
        operator.needs_free_hand for operator in problem.operators.get("close", ())
    ):
        return doors
    mark = world.mark()
    steps = GoalSolver(problem).reach(following)
    world.rewind(mark)
    return doors & {step.names[0] for step in steps if step.operator.role == "open"}
