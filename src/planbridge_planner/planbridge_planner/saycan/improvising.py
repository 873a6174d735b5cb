"""Follow a language model where no goal is understood, so that only the model can tell when to stop."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import geometric_mean

from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.saycan.by_model import Script
from planbridge_planner.saycan.candidates import DONE, Candidate, candidates_in, plain_names
from planbridge_planner.saycan.choosing import Can, Said, choose
from planbridge_planner.supervision.course import Course
from planbridge_protocol.scores import SCORES

MAX_STEPS = 10
PERPLEXITY_RISE = 1.5  # over the mean of the steps so far


async def improvise(course: Course, script: Script, can: Can) -> None:
    """Raises NoPlanError if the model has not stopped within the limit."""

    def survey(budget: Budget) -> tuple[Problem, list[Candidate]]:
        problem = course.problem(budget)
        return problem, [*candidates_in(problem), DONE]

    for number in range(1, MAX_STEPS + 2):
        problem, candidates = await course.robot.think(survey)
        choice = await choose(await script.say(candidates), can, number, plain_names(course.scene))
        if not (best := choice.best) or not (step := best.candidate.step):
            return course.robot.explain(SCORES, choice.table.model_dump_json())
        if has_run_dry(best, script.steps):
            return course.robot.explain(SCORES, choice.table.model_copy(update={"chosen": None}).model_dump_json())
        if number > MAX_STEPS:
            break
        course.robot.explain(SCORES, choice.table.model_dump_json())
        course.show([course.title((step,))])
        if (await course.send((step,), problem)).status == "success":
            course.tick_off(course.running)
            course.show([])
            script.steps.append(best)
    raise NoPlanError("step_limit", limit=str(MAX_STEPS))


def has_run_dry(best: Said, history: Sequence[Said]) -> bool:
    """A model with nothing left to do grows unsure, or goes round in a circle."""
    if not history:
        return False
    is_unsure = best.perplexity > PERPLEXITY_RISE * geometric_mean(said.perplexity for said in history)
    return is_unsure or any(best.candidate.label == said.candidate.label for said in history[-2:])
