"""What a task needs and the robot cannot get at. It is found out before anything moves."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from planbridge_planner.planning.plan import plan, steps_of
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import Goals
from planbridge_protocol.affordances import MAX_ASKED
from planbridge_scene.formula import atoms
from planbridge_scene.goals import And, Goal
from planbridge_scene.grounding import ground
from planbridge_scene.scene import Scene, SceneError


async def out_of_reach(goals: Goals, context: ExecutionContext) -> set[str]:
    """The things that the robot says it cannot get at, when it rates a plan for the goals. Empty with no plan."""

    def actions(budget: Budget) -> list[str]:
        try:
            stages = plan([stage.goal for stage in goals.stages], context.problem(budget))
        except (NoPlanError, SceneError):
            return []
        return [step.action for step in steps_of(stages)[:MAX_ASKED]]

    ratings = await context.robot.rate(await context.robot.think(actions))
    return {name for rating in ratings.values() for name in rating.out_of_reach if name in context.scene.things}


def without(goal: Goal, scene: Scene, things: Collection[str]) -> Goal:
    """The parts of a goal that do not speak of these things."""
    parts = _parts(ground(goal, scene))
    return And(tuple(part for part in parts if not any(name in things for fact in atoms(part) for name in fact)))


def _parts(goal: Goal) -> Iterator[Goal]:
    if isinstance(goal, And):
        for part in goal.parts:
            yield from _parts(part)
    else:
        yield goal
