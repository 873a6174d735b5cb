"""Go and look at a place or a thing that has not been seen."""

from __future__ import annotations

from collections.abc import Mapping

from planbridge_planner.planning import kinds
from planbridge_planner.planning.doors import DoorClosing
from planbridge_planner.planning.plan import Subtask
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.solver import GoalSolver
from planbridge_planner.planning.stuck import Budget, NoPlanError, StuckError
from planbridge_planner.robot import ActionReport
from planbridge_planner.task.context import ExecutionContext, Policy, StoppedError
from planbridge_planner.task.grounding.meaning import LookRequest, Prospect
from planbridge_planner.task.retries import BlindError

MAX_LOOKS = 200  # for one node


async def take_a_look(context: ExecutionContext, looks: Mapping[LookRequest, Prospect]) -> None:
    """Take the next of these looks. One that cannot be taken counts as tried."""
    progress = context.progress
    if len(progress.looked) >= MAX_LOOKS:
        progress.looked += looks
        return
    look = await context.robot.think(lambda budget: context.search_route.next_look(looks, context.problem(budget)))
    try:
        await context.follow(_LookPolicy(context, look))
    except NoPlanError as error:
        if isinstance(error, BlindError):
            raise
    except StoppedError as stop:
        if not stop.is_coded:  # a zone or a rule keeps it from this place only, and a stop cancels the task anyway
            raise
    progress.looked.append(look)
    context.retries.progressed()


class _LookPolicy(Policy):
    def __init__(self, context: ExecutionContext, look: LookRequest) -> None:
        self._context, self._look = context, look
        self._is_done = False

    async def next_subtask(self) -> tuple[Subtask, Problem] | None:
        context = self._context
        if self._is_done or not (planned := await context.robot.think(self._plan)):
            return None
        if not planned[0]:
            await context.look()
            return None
        world = planned[1].world
        place = world.rooms.get(self._look.at) if world.kind(self._look.at) in kinds.GROUND else None
        context.show([context.wording.say("step_look_at", thing=place or self._look.at)])
        return planned

    async def review(self, subtask: Subtask, problem: Problem, report: ActionReport) -> None:
        if report.status == "success":
            self._is_done = True
            self._context.tick_off(self._context.running)

    def _plan(self, budget: Budget) -> tuple[Subtask, Problem] | None:
        problem, place = self._context.problem(budget), self._look.at
        world = problem.world
        if world.kind(place) in kinds.GROUND and world.at == world.room(place) is not None:
            world.at = place  # it is in that room already
        mark, builder = world.mark(), GoalSolver(problem).builder
        try:
            DoorClosing(builder, frozenset([place, *world.enclosures(place)])).shut_all()
            builder.reveal(place, inside_too=self._look.inside)
            builder.approach(place)
            if "look_at" in problem.operators:
                builder.act_on("look_at", place)
        except StuckError:
            return None
        finally:
            world.rewind(mark)
        return tuple(builder.steps), problem
