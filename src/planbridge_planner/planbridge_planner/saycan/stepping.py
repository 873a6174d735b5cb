"""Choose and carry out one step at a time, until the scene shows the understood goal."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial

from planbridge_planner.planning.plan import steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.saycan.by_goal import rate_progress
from planbridge_planner.saycan.by_model import Script
from planbridge_planner.saycan.candidates import DONE, Candidate, candidate_for, candidates_in, plain_names
from planbridge_planner.saycan.choosing import Choice, Said, affordances, choose, in_words
from planbridge_planner.saycan.reach import without
from planbridge_planner.supervision.course import SHOWN_STEPS, Course
from planbridge_planner.supervision.following import Following
from planbridge_planner.supervision.growth import Growth
from planbridge_protocol.scores import SCORES
from planbridge_scene.goals import Goal, holds

SPARE_STEPS = 10  # besides twice those of the first plan
MAX_DEAD_ENDS = 20  # choices in a row at which every useful step was infeasible


@dataclass
class Reach:
    """With `may_leave_out`, the task is about "all", and what can be done of it is done."""

    beyond: set[str] = field(default_factory=set)
    may_leave_out: bool = False


class Stepping(Following):
    """Without a `script`, steps are rated by their progress towards the goal."""

    def __init__(
        self,
        course: Course,
        goals: list[Goal] | None,
        growth: Growth | None,
        script: Script | None,
        reach: Reach,
    ) -> None:
        super().__init__(course, goals, growth)
        self._script, self._reach, self._whole = script, reach, self._goals
        self._infeasible: set[tuple[str, ...]] = set()  # in the present scene

    async def run(self) -> None:
        course = self._course
        limit: int | None = None
        taken = dead_ends = 0
        while True:
            problem, candidates, said = await course.robot.think(self._survey)
            coming = steps_of(self._stages)
            if not coming:
                break
            if limit is None:
                limit = SPARE_STEPS + 2 * len(coming)
                for thing in sorted(self._reach.beyond):
                    course.robot.say(course.wording.say("leaving_out", thing=thing))
            if taken >= limit or dead_ends >= MAX_DEAD_ENDS:
                raise NoPlanError("step_limit", limit=str(limit))
            if self._script:
                said = [replace(it, allowed=it.candidate is not DONE) for it in await self._script.say(candidates)]
            choice = await choose(said, partial(affordances, course.robot), taken + 1, plain_names(course.scene))
            course.robot.explain(SCORES, choice.table.model_dump_json())
            if not (choice.best and (step := choice.best.candidate.step)):
                self._rule_out(choice)
                dead_ends += 1
                continue
            later = [] if self._script else [other for other in coming if other.key != step.key][: len(coming) - 1]
            course.show([course.title((it,)) for it in [step, *later[:SHOWN_STEPS]]])
            self.has_acted, taken, dead_ends = True, taken + 1, 0
            while self._infeasible:
                course.setbacks.futile.pop(self._infeasible.pop(), None)
            if (await course.send((step,), problem)).status == "success":
                course.tick_off(course.running)
                course.setbacks.progressed()
                if self._script:
                    self._script.steps.append(choice.best)
            if not course.scene.things.keys() >= problem.world.scene.things.keys():
                await course.look()  # a thing may be out of sight for a moment
        course.show([])
        if self._goals is not self._whole and not holds(self._whole[-1], course.scene, course.state):
            raise NoPlanError("out_of_reach", thing=min(self._reach.beyond))

    def _survey(self, budget: Budget) -> tuple[Problem, list[Candidate], list[Said]]:
        course, beyond = self._course, self._reach.beyond
        self._goals = self._whole = self._grown() or self._whole
        if beyond and self._reach.may_leave_out:
            self._goals = [without(goal, course.scene, beyond) for goal in self._whole]
        for candidate in candidates_in(course.problem(budget)) if beyond else ():
            if candidate.step and (far := beyond.intersection(candidate.step.names)):
                course.setbacks.futile.setdefault(candidate.step.key, NoPlanError("out_of_reach", thing=min(far)))
        problem = self._plan(course.problem(budget))
        self._pass_finished_stages()
        if not self._stages:
            return problem, [], []
        planned = replace(candidate_for(self._stages[0].chores[0][0], problem, plain_names(course.scene)), obstacle="")
        candidates = [planned, *(it for it in candidates_in(problem) if it.label != planned.label), DONE]
        return problem, candidates, [] if self._script else rate_progress(candidates, self._stages[0], problem)

    def _rule_out(self, choice: Choice) -> None:
        """The next plan goes round these steps. If there is none, the likeliest one's reason is given."""
        names = plain_names(self._course.scene)
        for candidate, affordance in reversed(choice.refused):
            if candidate.step and not candidate.obstacle:
                why = in_words(affordance.reason, names) or "the robot rates it too low"
                reason = NoPlanError("infeasible", action=candidate.label, error=why)
                if far := [name for name in affordance.out_of_reach if name in names]:
                    reason = NoPlanError("out_of_reach", thing=far[0])
                self._course.setbacks.futile[candidate.step.key] = reason
                self._infeasible.add(candidate.step.key)
