"""Ask before what the hazard rules doubt, and judge a call as a plan's step is judged."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from planbridge_planner.planning.hazards import HarmError
from planbridge_planner.planning.step import Step
from planbridge_planner.planning.stuck import Budget, NoPlanError, StuckError
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.skills.operator import CUSTOM, Operator
from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_protocol.messages import Function
from planbridge_scene.hazards.judge import Hazard
from planbridge_scene.names import things_called


def ask_about(context: ExecutionContext, doubts: Iterable[Hazard]) -> None:
    """Whoever asks for a thing to be taken from their own hand has allowed it."""
    asker = context.task.human_id
    for doubt in doubts:
        is_their_own = doubt.place == asker and ("has", asker, doubt.thing) in context.scene.facts
        if (topic := f"allow {doubt.key}") not in context.progress.answers and not is_their_own:
            raise DoubtError(context.wording.question(doubt), topic, wants_a_yes=True)


def judge_call(context: ExecutionContext, skill: Function, arguments: Mapping[str, Any]) -> None:
    """Raises HarmError or DoubtError. Some skills tell nothing of what they do, and are not judged."""
    for operator in _operators_of(skill):
        world = context.problem(Budget()).world
        try:
            hazards = step.hazards(world) if (step := _as_step(operator, arguments, world)) else []
        except StuckError:
            continue  # its effects speak of what the scene does not have
        if hazards and not hazards[0].is_doubt:
            raise HarmError(hazards[0])
        ask_about(context, hazards)


def vet_request(
    context: ExecutionContext, skill: Function, given: Mapping[str, Any], turn: GroundingTurn
) -> dict[str, Any]:
    """The arguments of a program's call, with the scene's names for things. Raises unless the prohibitions allow it.

    A robot takes "Apple" for the apple, so a loose name would otherwise pass every rule.
    """
    arguments, rules, operators = dict(given), context.rules, _operators_of(skill)
    if operators and all(operator.role in ("navigate", "look_at") for operator in operators):
        return arguments
    meant = {key: things_called(value, context.scene) for key, value in given.items() if isinstance(value, str)}
    for key in {
        key
        for operator in operators
        for key, value in operator.arguments
        if value in operator.variables and key in meant
    }:
        if not meant[key]:
            raise NoPlanError("missing", thing=given[key].strip()[:200] or key)
        if meant[key][1:]:
            raise turn.refuse("one_at_a_time", thing=given[key][:200])
        arguments[key] = meant[key][0]
    world = context.problem(Budget()).world
    steps = [step for operator in operators if (step := _as_step(operator, arguments, world))]
    touched = {step.names[0] for step in steps if step.names} & rules.forbidden
    touched |= {step.names[0] for step in steps if step.key in context.avoided()}
    if not steps or any(step.operator.role == CUSTOM for step in steps):  # it may do anything to what it names
        named = {thing for things in meant.values() for thing in things}
        touched |= named & rules.forbidden.union(thing for _, thing, *_ in rules.barred)
    if touched:
        raise turn.refuse("forbidden", thing=turn.names.many(sorted(touched)))
    return arguments


def _operators_of(skill: Function) -> tuple[Operator, ...]:
    """No plan can use `heat(dish, seconds)`, for want of the seconds. A call has them, and still heats the dish."""
    things = [it.name for it in read_parameters(skill) if it.required and it.names_a_thing and not it.options]
    return recognise([skill.model_copy(update={"parameters": {**skill.parameters, "required": things}})]).operators


def _as_step(operator: Operator, arguments: Mapping[str, Any], world: PlanningState) -> Step | None:
    """None if the arguments choose another of the skill's operators. A thing that they leave out is the held one."""
    bound = {value: str(arguments[name]) for name, value in operator.arguments if name in arguments}
    if any(given != str(value) for value, given in bound.items() if value not in operator.variables):
        return None
    helpers = [thing for thing in world.scene.things if world.kind(thing) in operator.helper_kinds]
    implied = {"?_thing": world.held, "?_helper": helpers, "?_target": [world.at]}
    names = [bound.get(it) or next(iter(implied.get(it, ())), None) or "" for it in operator.variables]
    return Step(operator, tuple(names))
