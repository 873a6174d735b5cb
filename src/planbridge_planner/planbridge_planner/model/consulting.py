"""A model proposes, the planner checks, and the person confirms. Nothing moves on a model's word alone."""

from __future__ import annotations

import logging
from functools import partial

from planbridge_models.hub import ModelError
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.model.prompt import messages_for, read_answer, schema_for, things_shown
from planbridge_planner.planning.plan import plan
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import CannotError, Goals
from planbridge_planner.task.grounding.requests import ground_facts
from planbridge_planner.task.grounding.resolving import resolve, rules_of
from planbridge_planner.task.program import Achieve, Program
from planbridge_planner.task.state import Question, Task
from planbridge_planner.wording import Wording
from planbridge_planner.words.phrases import listed
from planbridge_scene.goals import write_goal

_ANSWERS = 2  # the first, and one repair

log = logging.getLogger(__name__)


async def consult(endpoint: Endpoint, context: ExecutionContext, text: str) -> str:
    """The question to put to the person. Nothing if the model, too, sees nothing that could be done."""
    if not (things := things_shown(text, context.scene)):
        return ""
    messages = messages_for(text, context.scene, things)
    try:
        for _ in range(_ANSWERS):
            answer = await endpoint.complete(messages, schema_for(things))
            try:
                goals = await context.robot.think(partial(_checked, answer, things, context))
                return _proposed(goals, context, text) if goals else ""
            except ValueError as fault:
                log.info("the model's answer is rejected: %s", fault)
                messages.append({"role": "assistant", "content": answer[:4000]})
                messages.append({"role": "user", "content": f"{fault} Answer again, or give no results."})
    except ModelError as error:
        log.warning("the model could not be used: %s", error)
    return context.wording.say("model_failed")


def _checked(answer: str, things: list[str], context: ExecutionContext, budget: Budget) -> Goals | None:
    if not (literals := read_answer(answer, things)):
        return None
    situation = context.situation()
    conversation = context.memory.conversation.model_copy(update={"language": context.language})
    try:
        context.rules = resolve(rules_of, situation, conversation)[0]
        goals = resolve(partial(ground_facts, literals=literals), situation, conversation)[0]
        stages = plan([stage.goal for stage in goals.stages], context.problem(budget))
    except CannotError as cannot:
        raise ValueError(cannot.text) from None
    except NoPlanError as error:
        raise ValueError(f"That cannot be done: {Wording(context.scene, 'en').reason(error)}") from None
    if not any(stage.chores for stage in stages):
        raise ValueError("All of that is so already.")
    return goals


def _proposed(goals: Goals, context: ExecutionContext, text: str) -> str:
    program = Program(steps=[Achieve(goals=[write_goal(stage.goal) for stage in goals.stages])])
    question = Question(topic="proposal", wants_a_yes=True)
    context.memory.suspended = Task(text=text, human_id=context.task.human_id, program=program, question=question)
    steps = [stage.label for stage in goals.stages]
    return context.wording.say("proposal", steps=listed(steps, context.language, limit=len(steps)))
