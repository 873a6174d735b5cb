"""A model proposes, the planner checks, and the person confirms. Nothing moves on a model's word alone."""

from __future__ import annotations

import logging
from functools import partial

from planbridge_models.hub import ModelError
from planbridge_planner.language.errands.slots import Slots
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.model.amounts import check_amounts
from planbridge_planner.model.answers import Answer, FaultError, read_answer
from planbridge_planner.model.dry_run import rehearse
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.model.pictures import answer_from_the_picture
from planbridge_planner.model.prompt import prompt_for
from planbridge_planner.model.proposal import question_for
from planbridge_planner.model.schema import Schema
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.program import is_only_talk
from planbridge_planner.task.state import Question, TaskState

UNKEPT = ("cannot_keep_to", "cannot_repeat")  # the parser has read an amount, and found no place for it
_ANSWERS = 2  # the first, and one repair
_MAX_QUOTED_CHARS = 4000

log = logging.getLogger(__name__)


async def consult(context: ExecutionContext, text: str, why: CannotError) -> str:
    """What to say to a text that the planner cannot read. Its own reason stands if no model sees anything to do."""
    if not (endpoint := Endpoint.from_environment()):
        return why.text
    failure = context.wording.say("model_failed") if why.not_understood else why.text
    try:
        if not (checked := await _program_for(endpoint, context, text)):
            return failure
        answer, question = checked
        if not question:
            hearsay = await answer_from_the_picture(endpoint, context, text) if answer.wants_the_picture else ""
            return hearsay or why.text
    except ModelError as error:
        log.warning("the model could not be used: %s", error)
        return failure
    asked = Question(topic="proposal", wants_a_yes=True)
    context.memory.suspended = TaskState(
        text=text, human_id=context.task.human_id, program=answer.program, question=asked
    )
    return question


async def second_opinion(context: ExecutionContext, task: TaskState) -> str:
    """What a model sees in the picture, if the task was a question to which the scene had no answer."""
    unknown = context.wording.say("unknown")
    if not (is_only_talk(task.program) and any(it.text.startswith(unknown) for it in task.bindings.values())):
        return ""
    if not ((endpoint := Endpoint.from_environment()) and endpoint.sees_pictures):
        return ""
    try:
        return await answer_from_the_picture(endpoint, context, task.text)
    except ModelError as error:
        log.warning("the model could not be shown the picture: %s", error)
        return ""


async def _program_for(endpoint: Endpoint, context: ExecutionContext, text: str) -> tuple[Answer, str] | None:
    prompt = await context.robot.think(lambda budget: prompt_for(text, context, endpoint.sees_pictures))
    messages = prompt.messages
    for _ in range(_ANSWERS):
        said = await endpoint.complete(messages, prompt.schema)
        try:
            return await context.robot.think(partial(_checked, said, prompt.schema, text, context))
        except FaultError as fault:
            log.info("the model's answer is rejected: %s", fault)
            messages.append({"role": "assistant", "content": said[:_MAX_QUOTED_CHARS]})
            messages.append({"role": "user", "content": f"{fault} Answer again, or give no steps."})
    return None


def _checked(said: str, schema: Schema, text: str, context: ExecutionContext, budget: Budget) -> tuple[Answer, str]:
    """With the question that words it, if it has steps."""
    answer = read_answer(said, schema, context.wording)
    if not answer.program.steps:
        return answer, ""
    question = question_for(answer.program, context.wording)
    rehearse(answer.program, context, budget)
    check_amounts(Slots(text, context.language, Vocabulary(context.scene)), answer.program)
    return answer, question
