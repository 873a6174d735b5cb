"""Execution monitoring: follow a plan subtask by subtask, and plan again when the reported scene departs from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile

from planbridge_planner.planning.plan import StagePlan, Subtask, doubts, plan, replays, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.robot import ActionReport
from planbridge_planner.task.consent import ask_about
from planbridge_planner.task.context import SHOWN_STEPS, ExecutionContext, Policy
from planbridge_planner.task.grounding.meaning import REMEMBERED
from planbridge_planner.task.state import Stages
from planbridge_planner.task.visible import unconfirmed, visible_part
from planbridge_protocol.system_messages import REPLAN
from planbridge_scene.formula import atoms
from planbridge_scene.goals import And, Goal, holds
from planbridge_scene.scene import SceneError

_ABOUT_THE_ROBOT = ("grasped", "visited", "handempty")
_HANDS_OFF = ("navigate", "look_at")


Growth = Callable[[], list[Goal] | None]  # the goals anew, if more things have come into view


class PlanPolicy(Policy):
    """It has nothing more to do when the last reported scene shows the goals, and raises NoPlanError otherwise."""

    def __init__(self, context: ExecutionContext, stages: Stages, goals: list[Goal], growth: Growth | None) -> None:
        self._context = context
        self._progress = stages
        self._goals = goals
        self._growth = growth
        self._stages: list[StagePlan] = []
        self._problem: Problem | None = None
        self._title: str | None = None

    async def next_subtask(self) -> tuple[Subtask, Problem] | None:
        context = self._context
        problem = self._problem or await context.robot.think(self._begin)
        if not (
            subtasks := list(islice((subtask for stage in self._stages for subtask in stage.subtasks), SHOWN_STEPS))
        ):
            self._problem = None
            return None
        self._title = self._title or context.title(subtasks[0])
        context.show([self._title, *map(context.title, subtasks[1:])])
        context.task.has_acted = True
        return _first_list(subtasks[0], problem.world), problem

    async def review(self, subtask: Subtask, problem: Problem, report: ActionReport) -> None:
        context, subtasks = self._context, self._stages[0].subtasks
        subtasks[:1] = [rest] if (rest := subtasks[0][report.done :]) else []
        if not context.scene.things.keys() >= problem.world.scene.things.keys():
            await context.look()  # a thing may be out of sight for a moment, as when it falls
        review = partial(self._review, problem.world, subtask[: report.done], report.status == "error")
        self._problem, as_planned, replanned = await context.robot.think(review)
        if replanned:
            context.robot.explain(REPLAN, replanned)
        if report.status == "success" and as_planned:
            context.retries.progressed()
        if not rest and as_planned:
            context.tick_off(str(self._title))
        self._title = self._title if rest and not replanned else None

    def unconfirmed(self) -> list[str]:
        """The things to look at before the goals count as reached."""
        context = self._context
        if not (remembered := {name for mark, name in context.belief.unseen if mark == REMEMBERED}):
            return []
        goal = visible_part(self._remaining()[-1], context.scene)[0]
        return unconfirmed(goal, context.scene, context.state, remembered)

    def _begin(self, budget: Budget) -> Problem:
        problem = self._plan(self._context.problem(budget))
        self._context.retries.surprises_left += sum(len(stage.subtasks) for stage in self._stages)
        self._pass_finished_stages()
        return problem

    def _review(
        self, expected: PlanningState, done: Subtask, failed: bool, budget: Budget
    ) -> tuple[Problem, bool, str]:
        """The problem as it is now, whether the confirmed steps show in it, and why the plan is a new one, if it is."""
        context = self._context
        problem = context.problem(budget)
        world = problem.world
        unshown = [
            step
            for step in done
            for fact, true in (step.results(expected) if step.operator.role != "look_at" else ())
            if expected.is_true(fact) == true != world.is_true(fact)
        ]
        if goals := self._grown():
            self._goals = goals
        steps = steps_of(self._stages)
        involved = {name for step in steps for name in step.names}
        disturbed = sorted(name for name in involved if _condition(name, expected) != _condition(name, world))
        stale = any(
            step.key in {*context.retries.discouraged, *context.retries.ruled_out} for step in steps[:1]
        ) or any(step.operator not in context.repertoire.operators for step in steps)
        replan = (
            ("more things have come into view" if goals else "")
            or (f"not as expected: {', '.join(disturbed[:5])}" if disturbed else "")
            or ("the next step has failed too often" if stale else "")
            or ("" if replays(self._stages, problem) else "the rest of the plan no longer works")
        )
        if replan or (not steps and not self._is_shown()):
            # A failure explains what else is amiss, such as a slipped thing that lies somewhere else.
            for step in () if failed else unshown[-1:]:
                context.retries.not_shown(step)
            if not failed:
                context.retries.surprised()
            problem = self._plan(problem)
        self._pass_finished_stages()
        return problem, not (replan and unshown), replan

    def _grown(self) -> list[Goal] | None:
        return self._growth() if self._growth else None

    def _remaining(self) -> list[Goal]:
        *earlier, last = self._goals[min(self._progress.stage, len(self._goals) - 1) :]
        lasting = [goal for index, goal in enumerate(self._goals[:-1]) if index in (self._progress.lasting or ())]
        return [*earlier, And((*lasting, last))]

    def _is_shown(self) -> bool:
        """The verdict comes from the scene package's own evaluator, which shares nothing with the plan search."""
        scene = self._context.scene
        return holds(visible_part(self._remaining()[-1], scene)[0], scene, self._context.state)

    def _plan(self, problem: Problem) -> Problem:
        context, retries = self._context, self._context.retries
        visible = [visible_part(goal, context.scene) for goal in self._remaining()]
        attempts = [frozenset(retries.discouraged)] if retries.discouraged else []
        for avoided in [*attempts, frozenset()]:
            problem.avoided = avoided | context.avoided()
            mark = problem.world.mark()
            try:
                self._stages = plan([goal for goal, _ in visible], problem)
                if self._progress.lasting is None:
                    self._note_what_lasts(problem.world)
                break
            except SceneError:
                raise NoPlanError("too_hard") from None
            except NoPlanError as error:
                if not avoided:
                    missing = [NoPlanError("missing", thing=name) for _, names in visible for name in names[:1]]
                    raise next(iter([*missing, *reversed(retries.ruled_out.values()), error])) from None
            finally:
                problem.world.rewind(mark)
        if not any(stage.subtasks for stage in self._stages) and not self._is_shown():
            raise NoPlanError("not_shown", action="the task")
        touched = (
            step.names[0] for step in steps_of(self._stages) if step.names and step.operator.role not in _HANDS_OFF
        )
        if forbidden := next(filter(context.rules.forbidden.__contains__, touched), None):
            raise NoPlanError("untouchable", thing=forbidden)
        ask_about(context, doubts(self._stages, problem))
        return problem

    def _note_what_lasts(self, end: PlanningState) -> None:
        self._progress.lasting = [
            index
            for index, stage in enumerate(self._stages[:-1])
            if end.holds(stage.goal) and not any(fact[0] in _ABOUT_THE_ROBOT for fact in atoms(stage.goal))
        ]

    def _pass_finished_stages(self) -> None:
        progress, memory = self._progress, self._context.memory
        while self._stages and not self._stages[0].subtasks:
            memory.owed = [door for door in memory.owed if door not in self._stages[0].left_open]
            progress.stage += len(self._stages) > 1
            del self._stages[0]


def _first_list(subtask: Subtask, world: PlanningState) -> Subtask:
    """A step that a lost link would leave in doubt goes alone, so that this seldom happens."""
    return tuple(takewhile(lambda step: not step.leaves_doubt(world), subtask)) or subtask[:1]


def _condition(thing: str, world: PlanningState) -> tuple[object, ...]:
    states = (world.states.get((state, thing)) for state in ("open", "toggled_on"))
    return thing in world.scene.things, thing in world.held, world.support.get(thing), *states
