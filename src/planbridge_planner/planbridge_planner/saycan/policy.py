"""Choose and carry out one step at a time, until the scene shows the understood goal."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial

from planbridge_planner.planning.plan import Subtask, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.robot import ActionReport
from planbridge_planner.saycan.by_goal import rate_progress
from planbridge_planner.saycan.by_model import Script
from planbridge_planner.saycan.candidates import DONE, CandidateStep, candidate_for, candidates_in, plain_names
from planbridge_planner.saycan.choosing import Choice, SayScore, affordances, choose, in_words
from planbridge_planner.saycan.reach import without
from planbridge_planner.task.context import SHOWN_STEPS, ExecutionContext
from planbridge_planner.task.following import Growth, PlanPolicy
from planbridge_protocol.scores import SCORES
from planbridge_scene.goals import Goal, holds

SPARE_STEPS = 10  # besides twice those of the first plan
MAX_DEAD_ENDS = 20  # choices in a row at which every useful step was infeasible


@dataclass
class Reachability:
    """With `may_leave_out`, the task is about "all", and what can be done of it is done."""

    beyond: set[str] = field(default_factory=set)
    may_leave_out: bool = False


class SayCanPolicy(PlanPolicy):
    """Picks each step by its scores. Without a `script`, steps are rated by their progress towards the goal."""

    def __init__(
        self,
        context: ExecutionContext,
        goals: list[Goal],
        growth: Growth | None,
        script: Script | None,
        reach: Reachability,
    ) -> None:
        super().__init__(context, context.progress, goals, growth)
        self._script, self._reach, self._whole = script, reach, goals
        self._infeasible: set[tuple[str, ...]] = set()  # in the present scene
        self._chosen: SayScore | None = None
        self._limit: int | None = None
        self._taken = 0

    async def next_subtask(self) -> tuple[Subtask, Problem] | None:
        context = self._context
        for _ in range(MAX_DEAD_ENDS):
            problem, candidates, said = await context.robot.think(self._survey)
            if not (coming := steps_of(self._stages)):
                self._finish()
                return None
            if self._limit is None:
                self._limit = SPARE_STEPS + 2 * len(coming)
                for thing in sorted(self._reach.beyond):
                    context.robot.say(context.wording.say("leaving_out", thing=thing))
            if self._taken >= self._limit:
                break
            if self._script:
                said = [replace(it, allowed=it.candidate is not DONE) for it in await self._script.say(candidates)]
            choice = await choose(
                said, partial(affordances, context.robot), self._taken + 1, plain_names(context.scene)
            )
            context.robot.explain(SCORES, choice.table.model_dump_json())
            if not (choice.best and (step := choice.best.candidate.step)):
                self._rule_out(choice)
                continue
            later = [] if self._script else [other for other in coming if other.key != step.key][: len(coming) - 1]
            context.show([context.title((it,)) for it in [step, *later[:SHOWN_STEPS]]])
            context.task.has_acted, self._chosen = True, choice.best
            self._taken += 1
            while self._infeasible:
                context.retries.ruled_out.pop(self._infeasible.pop(), None)
            return (step,), problem
        raise NoPlanError("step_limit", limit=str(self._limit))

    async def review(self, subtask: Subtask, problem: Problem, report: ActionReport) -> None:
        context = self._context
        if report.status == "success":
            context.tick_off(context.running)
            context.retries.progressed()
            if self._script and self._chosen:
                self._script.steps.append(self._chosen)
        if not context.scene.things.keys() >= problem.world.scene.things.keys():
            await context.look()  # a thing may be out of sight for a moment

    def _finish(self) -> None:
        if self._goals is not self._whole and not holds(self._whole[-1], self._context.scene, self._context.state):
            raise NoPlanError("out_of_reach", thing=min(self._reach.beyond))

    def _survey(self, budget: Budget) -> tuple[Problem, list[CandidateStep], list[SayScore]]:
        context, beyond = self._context, self._reach.beyond
        self._goals = self._whole = self._grown() or self._whole
        if beyond and self._reach.may_leave_out:
            self._goals = [without(goal, context.scene, beyond) for goal in self._whole]
        for candidate in candidates_in(context.problem(budget)) if beyond else ():
            if candidate.step and (far := beyond.intersection(candidate.step.names)):
                context.retries.ruled_out.setdefault(candidate.step.key, NoPlanError("out_of_reach", thing=min(far)))
        problem = self._plan(context.problem(budget))
        self._pass_finished_stages()
        if not self._stages:
            return problem, [], []
        planned = replace(
            candidate_for(self._stages[0].subtasks[0][0], problem, plain_names(context.scene)), obstacle=""
        )
        candidates = [planned, *(it for it in candidates_in(problem) if it.label != planned.label), DONE]
        return problem, candidates, [] if self._script else rate_progress(candidates, self._stages[0], problem)

    def _rule_out(self, choice: Choice) -> None:
        """The next plan goes round these steps. If there is none, the likeliest one's reason is given."""
        names = plain_names(self._context.scene)
        for candidate, affordance in reversed(choice.refused):
            if candidate.step and not candidate.obstacle:
                why = in_words(affordance.reason, names) or "the robot rates it too low"
                reason = NoPlanError("infeasible", action=candidate.label, error=why)
                if far := [name for name in affordance.out_of_reach if name in names]:
                    reason = NoPlanError("out_of_reach", thing=far[0])
                self._context.retries.ruled_out[candidate.step.key] = reason
                self._infeasible.add(candidate.step.key)
