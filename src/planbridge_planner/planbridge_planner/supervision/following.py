"""Follow a plan chore by chore, and plan again whenever the reported scene departs from it."""

from __future__ import annotations

from functools import partial
from itertools import islice, takewhile

from planbridge_planner.planning.plan import Chore, StagePlan, plan, replays, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.planning.world import World
from planbridge_planner.supervision.course import SHOWN_STEPS, Course
from planbridge_planner.supervision.growth import Growth
from planbridge_planner.supervision.visible import visible_part
from planbridge_protocol.system_messages import REPLAN
from planbridge_scene.formula import atoms
from planbridge_scene.goals import And, Goal, holds, read_goal
from planbridge_scene.scene import SceneError

_ABOUT_THE_ROBOT = ("grasped", "visited", "handempty")


class Following:
    """Without `goals`, it goes on with those of the stored progress."""

    def __init__(self, course: Course, goals: list[Goal] | None = None, growth: Growth | None = None) -> None:
        self._course = course
        self._progress = course.progress
        self._goals = goals or [read_goal(text) for text in course.progress.goals]
        self._growth = growth
        self._stages: list[StagePlan] = []
        self.has_acted = bool(course.progress.done)

    async def run(self) -> None:
        """Returns when the last reported scene shows the goal. Raises NoPlanError or StoppedError otherwise."""
        course = self._course
        problem = await course.robot.think(self._begin)
        title = None
        while chores := list(islice((chore for stage in self._stages for chore in stage.chores), SHOWN_STEPS)):
            title = title or course.title(chores[0])
            course.show([title, *map(course.title, chores[1:])])
            self.has_acted = True
            report = await course.send(_first_list(chores[0], problem.world), problem)
            self._stages[0].chores[:1] = [rest] if (rest := chores[0][report.done :]) else []
            review = partial(self._review, problem.world, chores[0][: report.done], report.status == "error")
            if not course.scene.things.keys() >= problem.world.scene.things.keys():
                await course.look()  # a thing may be out of sight for a moment, as when it falls
            problem, as_planned, replanned = await course.robot.think(review)
            if replanned:
                course.robot.explain(REPLAN, replanned)
            if report.status == "success" and as_planned:
                course.setbacks.progressed()
            if not rest and as_planned:
                course.tick_off(title)
            title = title if rest and not replanned else None
        course.show([])

    def _begin(self, budget: Budget) -> Problem:
        problem = self._plan(self._course.problem(budget))
        self._course.setbacks.surprises_left += sum(len(stage.chores) for stage in self._stages)
        self._pass_finished_stages()
        return problem

    def _review(self, expected: World, done: Chore, failed: bool, budget: Budget) -> tuple[Problem, bool, str]:
        """The problem as it is now, whether the confirmed steps show in it, and why the plan is a new one, if it is."""
        course = self._course
        problem = course.problem(budget)
        world = problem.world
        unshown = [
            step
            for step in done
            for fact, true in (step.results(expected) if step.way.role != "look_at" else ())
            if expected.is_true(fact) == true != world.is_true(fact)
        ]
        if goals := self._grown():
            self._goals = goals
        steps = steps_of(self._stages)
        involved = {name for step in steps for name in step.names}
        disturbed = sorted(name for name in involved if _condition(name, expected) != _condition(name, world))
        stale = any(step.key in {*course.setbacks.tiresome, *course.setbacks.futile} for step in steps[:1]) or any(
            step.way not in course.repertoire.ways for step in steps
        )
        replan = (
            ("more things have come into view" if goals else "")
            or (f"not as expected: {', '.join(disturbed[:5])}" if disturbed else "")
            or ("the next step has failed too often" if stale else "")
            or ("" if replays(self._stages, problem) else "the rest of the plan no longer works")
        )
        if replan or (not steps and not self._is_shown()):
            # A failure explains what else is amiss, such as a slipped thing that lies somewhere else.
            for step in () if failed else unshown[-1:]:
                course.setbacks.not_shown(step)
            if not failed:
                course.setbacks.surprised()
            problem = self._plan(problem)
        self._pass_finished_stages()
        return problem, not (replan and unshown), replan

    def _grown(self) -> list[Goal] | None:
        return self._growth.goals() if self._growth else None

    def _remaining(self) -> list[Goal]:
        *earlier, last = self._goals[min(self._progress.stage, len(self._goals) - 1) :]
        lasting = [goal for index, goal in enumerate(self._goals[:-1]) if index in (self._progress.lasting or ())]
        return [*earlier, And((*lasting, last))]

    def _is_shown(self) -> bool:
        """The verdict comes from the scene package's own evaluator, which shares nothing with the plan search."""
        scene = self._course.scene
        return holds(visible_part(self._remaining()[-1], scene)[0], scene, self._course.state)

    def _plan(self, problem: Problem) -> Problem:
        course, setbacks = self._course, self._course.setbacks
        visible = [visible_part(goal, course.scene) for goal in self._remaining()]
        attempts = [frozenset(setbacks.tiresome)] if setbacks.tiresome else []
        for avoided in [*attempts, frozenset()]:
            problem.avoided = avoided | frozenset(setbacks.futile)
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
                    raise next(iter([*missing, *reversed(setbacks.futile.values()), error])) from None
            finally:
                problem.world.rewind(mark)
        if not any(stage.chores for stage in self._stages) and not self._is_shown():
            raise NoPlanError("not_shown", action="the task")
        return problem

    def _note_what_lasts(self, end: World) -> None:
        self._progress.lasting = [
            index
            for index, stage in enumerate(self._stages[:-1])
            if end.holds(stage.goal) and not any(fact[0] in _ABOUT_THE_ROBOT for fact in atoms(stage.goal))
        ]

    def _pass_finished_stages(self) -> None:
        progress = self._progress
        while self._stages and not self._stages[0].chores:
            progress.owed = [door for door in progress.owed if door not in self._stages[0].left_open]
            progress.stage += len(self._stages) > 1
            del self._stages[0]


def _first_list(chore: Chore, world: World) -> Chore:
    """A step that a lost link would leave in doubt goes alone, so that this seldom happens."""
    return tuple(takewhile(lambda step: not step.leaves_doubt(world), chore)) or chore[:1]


def _condition(thing: str, world: World) -> tuple[object, ...]:
    states = (world.states.get((state, thing)) for state in ("open", "toggled_on"))
    return thing in world.scene.things, thing in world.held, world.support.get(thing), *states
