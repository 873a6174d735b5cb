"""The nodes `call` and `wait`."""

from __future__ import annotations

import json
import time
from functools import partial
from typing import Any

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.cues import words_of
from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.skills.services import in_its_unit, is_number
from planbridge_planner.task.acting import go_to, perform
from planbridge_planner.task.consent import judge_call, vet_request
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.going import places_meant
from planbridge_planner.task.program import Call, Quantity, Variable, Wait
from planbridge_planner.task.state import Value
from planbridge_protocol.messages import Function

LONG_SEC = 3600.0
_MAX_RESULT_CHARS = 4000
_REPEATABLE = ("dock", "undock", "follow", "guide", "take_picture", "speak", "wait", "survey", "survey_passively")
_LONG = ("follow", "guide", "survey", "survey_passively")


async def call(context: ExecutionContext, grounder: Grounder, node: Call) -> None:
    """Run a `call` node: ground its arguments, check them against the hazard rules, and send the skill."""
    skill = next((it for it in context.robot.init.functions if it.name == node.skill), None)
    if skill is None:
        raise NoPlanError("lacks_skill", ability=words_of(node.skill))
    service = _service_of(context, node)
    has_nouns = any(isinstance(value, Noun) for value in node.arguments.values())
    named = await grounder.resolve(partial(named_things, context, node)) if has_nouns else {}
    arguments = {**plain_arguments(context, node, skill), **named}
    if context.task.is_requested and not service:
        arguments = await grounder.resolve(partial(vet_request, context, skill, arguments))
    judge_call(context, skill, arguments)
    if node.approach and named and not context.progress.begun:
        await go_to(context, next(iter(named.values())))
    shown = [context.wording.name(named[name]) if name in named else str(it) for name, it in arguments.items()]
    title = f"{words_of(skill.name).capitalize()} {', '.join(shown)}".strip()[:200]
    patience_sec = LONG_SEC if service in _LONG else 0
    data = await perform(
        context, skill, arguments, title, is_repeatable=service in _REPEATABLE, patience_sec=patience_sec
    )
    if service not in ("speak", "take_picture"):
        context.memory.conversation = context.memory.conversation.model_copy(update={"sent": None})
    text = "" if data is None else data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    if node.into:
        is_small = len(text) <= _MAX_RESULT_CHARS
        context.task.bindings[node.into] = Value(text=text[:_MAX_RESULT_CHARS], data=data if is_small else None)


async def wait(context: ExecutionContext, node: Wait) -> None:
    """After a crash only the rest of the time is waited."""
    progress, title = context.progress, context.wording.say("step_wait", seconds=f"{node.seconds:g}")
    left_sec = node.seconds if progress.deadline is None else progress.deadline - time.time()
    progress.deadline, progress.begun = time.time() + left_sec, ""
    if left_sec > 0 and (skill := context.repertoire.services.get("wait")):
        parameter = next(filter(is_number, read_parameters(skill)))
        amount = in_its_unit(left_sec, "s", parameter, skill)
        if amount <= parameter.schema.get("maximum", amount):
            await perform(context, skill, {parameter.name: amount}, title, is_repeatable=True, patience_sec=left_sec)
            return context.belief.observe_anew()
    context.show([title])
    context.task.has_acted = True
    await context.save()
    await context.sleep_until(progress.deadline)
    context.tick_off(title)
    await context.look()
    return context.belief.observe_anew()


def named_things(context: ExecutionContext, node: Call, turn: GroundingTurn) -> dict[str, str]:
    """The arguments that are descriptions. No service touches a thing, so none is held to the prohibitions."""
    found = {name: _one_thing(turn, noun) for name, noun in node.arguments.items() if isinstance(noun, Noun)}
    if not _service_of(context, node) and (forbidden := sorted(turn.forbidden.intersection(found.values()))):
        raise turn.refuse("forbidden", thing=turn.names.many(forbidden))
    return found


def _service_of(context: ExecutionContext, node: Call) -> str:
    return next((name for name, it in context.repertoire.services.items() if it.name == node.skill), "")


def _one_thing(turn: GroundingTurn, noun: Noun) -> str:
    if noun.pronoun == "there" and (here := turn.sent or turn.world.at):
        return here
    if noun.pronoun == "there":
        raise turn.refuse("cannot_tell_where")
    sent = turn.sent
    found = places_meant(turn, noun, is_to_go=False)
    if len(found) != 1:
        raise turn.refuse("one_at_a_time", thing=noun.said)
    turn.sent = sent
    return found[0]


def plain_arguments(context: ExecutionContext, node: Call, skill: Function) -> dict[str, Any]:
    """The node's arguments, with amounts converted and variables read. Raises NoPlanError for an unknown one."""
    parameters, arguments = {it.name: it for it in read_parameters(skill)}, dict[str, Any]()
    for name, value in node.arguments.items():
        if name not in parameters:
            raise NoPlanError("lacks_skill", ability=f"{words_of(skill.name)} ({name})")
        if isinstance(value, Quantity):
            arguments[name] = in_its_unit(value.value, value.unit, parameters[name], skill)
        elif isinstance(value, Variable):
            bound = context.task.bindings.get(value.variable, Value())
            arguments[name] = next(iter(bound.things), bound.text)
        else:
            arguments[name] = value
    return arguments
