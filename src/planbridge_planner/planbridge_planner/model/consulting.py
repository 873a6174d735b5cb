"""A model proposes, the planner checks, and the person confirms. Nothing moves on a model's word alone."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from planbridge_models.hub import ModelError
from planbridge_planner.language.understand import task_for
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.model.prompt import messages_for, read_answer, schema_for, things_shown
from planbridge_planner.planning.plan import plan
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.planning.world import World
from planbridge_planner.skills.way import Repertoire
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import Question, Situation, Task
from planbridge_planner.wording import Wording
from planbridge_planner.words.phrases import listed, say
from planbridge_scene.scene import RobotState

Proposal = tuple[Question, Conversation]
Think = Callable[[Callable[[Budget], Proposal | None]], Awaitable[Proposal | None]]

_ANSWERS = 2  # the first, and one repair

log = logging.getLogger(__name__)


async def consult(
    endpoint: Endpoint,
    text: str,
    situation: Situation,
    conversation: Conversation,
    repertoire: Repertoire,
    think: Think,
) -> Proposal | None:
    """The question to put to the person. None if the model, too, sees nothing that could be done."""
    things = things_shown(text, situation.scene)
    if not things:
        return None
    messages = messages_for(text, situation.scene, things)
    try:
        for _ in range(_ANSWERS):
            answer = await endpoint.complete(messages, schema_for(things))
            try:
                return await think(partial(_checked, answer, things, situation, conversation, repertoire))
            except ValueError as fault:
                log.info("the model's answer is rejected: %s", fault)
                messages.append({"role": "assistant", "content": answer[:4000]})
                messages.append({"role": "user", "content": f"{fault} Answer again, or give no results."})
    except ModelError as error:
        log.warning("the model could not be used: %s", error)
    return Question(say("model_failed", conversation.language)), conversation


def _checked(
    answer: str,
    things: list[str],
    situation: Situation,
    conversation: Conversation,
    repertoire: Repertoire,
    budget: Budget,
) -> Proposal | None:
    if not (literals := read_answer(answer, things)):
        return None
    task = task_for(literals, situation, conversation)
    if not isinstance(task, Task):
        raise ValueError(task.text)
    state = RobotState(situation.held, stand=situation.stand)
    world = World(situation.scene, state, mobile=repertoire.is_mobile)
    try:
        stages = plan([stage.goal for stage in task.stages], Problem(world, repertoire, budget, task.untouched))
    except NoPlanError as error:
        raise ValueError(f"That cannot be done: {Wording(situation.scene, 'en').reason(error)}") from None
    if not any(stage.chores for stage in stages):
        raise ValueError("All of that is so already.")
    steps = [stage.label for stage in task.stages]
    question = say("proposal", conversation.language, steps=listed(steps, conversation.language, limit=len(steps)))
    return Question(question), conversation.model_copy(update={"proposal": tuple(literals)})
