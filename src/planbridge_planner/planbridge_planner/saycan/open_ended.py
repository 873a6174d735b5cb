"""Follow a language model where no goal is understood, so that only the model can tell when to stop."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import geometric_mean

from planbridge_planner.planning.plan import Subtask
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.robot import ActionReport
from planbridge_planner.saycan.by_model import Script
from planbridge_planner.saycan.candidates import DONE, CandidateStep, candidates_in, plain_names
from planbridge_planner.saycan.choosing import Can, SayScore, choose
from planbridge_planner.task.context import ExecutionContext, Policy
from planbridge_planner.task.grounding.resolving import resolve, rules_of
from planbridge_protocol.scores import SCORES

MAX_STEPS = 10
PERPLEXITY_RISE = 1.5  # over the mean of the steps so far


class OpenEndedPolicy(Policy):
    """Lets the model pick steps until it stops. Raises NoPlanError if it has not stopped within the limit."""

    def __init__(self, context: ExecutionContext, script: Script, can: Can) -> None:
        self._context, self._script, self._can = context, script, can
        self._chosen: list[SayScore] = []

    async def next_subtask(self) -> tuple[Subtask, Problem] | None:
        context, can = self._context, self._can
        problem, candidates = await context.robot.think(self._survey)
        choice = await choose(
            await self._script.say(candidates), can, len(self._chosen) + 1, plain_names(context.scene)
        )
        if not (best := choice.best) or not (step := best.candidate.step):
            context.robot.explain(SCORES, choice.table.model_dump_json())
            return None
        if has_run_dry(best, self._script.steps):
            context.robot.explain(SCORES, choice.table.model_copy(update={"chosen": None}).model_dump_json())
            return None
        if len(self._chosen) >= MAX_STEPS:
            raise NoPlanError("step_limit", limit=str(MAX_STEPS))
        context.robot.explain(SCORES, choice.table.model_dump_json())
        context.show([context.title((step,))])
        context.task.has_acted = True
        self._chosen.append(best)
        return (step,), problem

    async def review(self, subtask: Subtask, problem: Problem, report: ActionReport) -> None:
        if report.status == "success":
            self._context.tick_off(self._context.running)
            self._context.show([])
            self._script.steps.append(self._chosen[-1])

    def _survey(self, budget: Budget) -> tuple[Problem, list[CandidateStep]]:
        self._context.rules = resolve(rules_of, self._context.situation(), self._context.memory.conversation)[0]
        problem = self._context.problem(budget)
        return problem, [*candidates_in(problem), DONE]


def has_run_dry(best: SayScore, history: Sequence[SayScore]) -> bool:
    """A model with nothing left to do grows unsure, or goes round in a circle."""
    if not history:
        return False
    is_unsure = best.perplexity > PERPLEXITY_RISE * geometric_mean(said.perplexity for said in history)
    return is_unsure or any(best.candidate.label == said.candidate.label for said in history[-2:])
