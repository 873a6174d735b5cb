"""From a robot's `robot_desc` to its repertoire."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from planbridge_planner.skills import cues
from planbridge_planner.skills.effects import literals_of, role_by_effects
from planbridge_planner.skills.operator import CUSTOM, PLACINGS, SWITCHINGS, Operator, Repertoire, Value
from planbridge_planner.skills.parameters import Parameter, acted_on_first, leaning, read_parameters
from planbridge_planner.skills.services import service_of
from planbridge_protocol.messages import Function
from planbridge_scene.formula import atoms
from planbridge_scene.goals import And, Atom, Goal, read_goal
from planbridge_scene.scene import SceneError

MAX_SKILLS = 256
_MAX_DESCRIPTION_CHARS = 1000

# The state that a treatment leaves, and the station or tool that it needs unless its description names another.
_TREATMENTS = {
    "wash": ("clean", ("sink", "basin", "washbasin", "tap", "faucet")),
    "heat": ("hot", ("microwave",)),
    "chill": ("cold", ("fridge", "refrigerator")),
    "slice": ("sliced", ("knife", "pocketknife", "cleaver")),
}
_STATIONS = re.compile(r"\b(sink|dishwasher|faucet|tap|microwave|stove|oven|fridge|refrigerator|freezer|scissors)\b")


class _UnusableError(Exception):
    pass


def recognise(functions: Iterable[Function]) -> Repertoire:
    """Sort declared skills into operators and services. One that is neither is listed as unused, with the reason."""
    operators: list[Operator] = []
    vague: list[Operator] = []
    unused: dict[str, str] = {}
    services: dict[str, Function] = {}
    for number, function in enumerate(functions):
        name = function.name
        if number < MAX_SKILLS and (service := service_of(function)):
            services.setdefault(service, function)
            if not function.effects:
                continue
        try:
            if number >= MAX_SKILLS:
                raise _UnusableError(f"only the first {MAX_SKILLS} skills are read")
            found, is_vague = _operators_of(function)
        except (_UnusableError, SceneError) as error:
            unused[name] = str(error)
        else:
            (vague if is_vague else operators).extend(found)
    # A plain put(item, target) stands in only for the placings that have no skill of their own.
    covered = {(operator.role, operator.fetches) for operator in operators}
    operators += [operator for operator in vague if (operator.role, operator.fetches) not in covered]
    hands = max(
        (cues.hands_in(operator.skill.description) for operator in operators if operator.role == "pick"), default=1
    )
    return Repertoire(tuple(operators), hands, unused, services)


def _operators_of(function: Function) -> tuple[list[Operator], bool]:
    function = function.model_copy(update={"description": function.description[:_MAX_DESCRIPTION_CHARS]})
    parameters = read_parameters(function)
    preconditions, effects = _formula(function.conditions), _formula(function.effects)
    operator = Operator(CUSTOM, function, (), (), preconditions=preconditions, effects=effects)
    if effects is not None:
        return [_declared_operator(operator, effects, parameters)], False
    things = [parameter for parameter in parameters if parameter.names_a_thing]
    needed = [parameter for parameter in things if parameter.required]
    roles = cues.roles_of(
        function.name[:200], function.description, len(needed) if len(needed) == 2 else min(len(things), 2)
    )
    fetches = roles[:1] == ["fetch"]
    roles = roles[fetches:]
    family = [*PLACINGS] if not roles or roles[0].startswith("place") else []
    family = family if roles and family else [*SWITCHINGS]
    chosen = [role for role in family if any(p.choice_for(role) is not None for p in parameters)]
    is_vague = roles == ["place"] and len(chosen) < 2
    if len(chosen) >= 2 and (not roles or roles[0] in ("place", "switch", *PLACINGS, *SWITCHINGS)):
        roles = chosen
    elif roles == ["place"]:
        switched = [role for role in SWITCHINGS if any(p.choice_for(role) is not None for p in parameters)]
        roles = switched if len(switched) >= 2 else ["place_on", "place_inside"]
    elif roles == ["switch"]:
        roles = ["toggle_on", "toggle_off"]  # a plain toggle, which is only ever sent when the state is the other one
    if not roles:
        raise _UnusableError("its name and description do not tell what it does, and it declares no effects")
    return [_standard_operator(replace(operator, role=role, fetches=fetches), parameters) for role in roles], is_vague


def _formula(text: str | None) -> Goal | None:
    return read_goal(text) if text and text.strip() else None


def _declared_operator(operator: Operator, effects: Goal, parameters: list[Parameter]) -> Operator:
    if literals_of(effects) is None:
        raise _UnusableError("its effects may use only facts, 'not', 'and', 'forall' and 'imply'")
    role, variables, fetches = role_by_effects(effects, operator.preconditions, [p.variable for p in parameters])
    mentioned = {word.lower() for goal in (effects, operator.preconditions) if goal for f in atoms(goal) for word in f}
    if role == CUSTOM:
        variables = tuple(p.variable for p in parameters if p.variable in mentioned)
    operator = replace(
        operator, role=role, variables=variables, fetches=fetches, effects=effects if role == CUSTOM else None
    )
    return _with_arguments(operator, parameters)


def _standard_operator(operator: Operator, parameters: list[Parameter]) -> Operator:
    things = [parameter for parameter in parameters if parameter.names_a_thing]
    things.sort(key=lambda parameter: not parameter.required)
    takes_two = operator.role in (*PLACINGS, "push")
    if takes_two or (operator.role in _TREATMENTS and sum(parameter.required for parameter in things) > 1):
        things = acted_on_first(things[:2], operator.skill.description)
    variables = [parameter.variable for parameter in things]
    if takes_two and len(things) == 1:
        # Either place(target), or drop(object) where the robot stands.
        variables = [*variables, "?_target"] if leaning(things[0]) < -2 else ["?_thing", *variables]
    if operator.role in _TREATMENTS:
        return _with_arguments(
            _treatment(operator, *[*variables, "?_thing"][:1], *[*variables[1:], "?_helper"][:1]), parameters
        )
    if takes_two and not things and operator.role == "give":
        variables = ["?_thing", "?_target"]
    if len(variables) < 1 + takes_two:
        raise _UnusableError("it has no parameter that names the thing to act on")
    return _with_arguments(replace(operator, variables=tuple(variables[: 1 + takes_two])), parameters)


def _treatment(operator: Operator, thing: str, helper: str) -> Operator:
    state, kinds = _TREATMENTS[operator.role]
    named = tuple(_STATIONS.findall(cues.words_of(operator.skill.description)))
    held, reached = (helper, thing) if operator.role == "slice" else (thing, helper)
    preconditions = (Atom(("grasped", held)), Atom(("visited", reached)), *filter(None, [operator.preconditions]))
    return replace(
        operator,
        variables=(thing, helper),
        helper_kinds=kinds if not named or named[0] in kinds else named,
        preconditions=And(preconditions),
        effects=Atom((state, thing)),
    )


def _with_arguments(operator: Operator, parameters: list[Parameter]) -> Operator:
    arguments: list[tuple[str, Value]] = []
    for parameter in parameters:
        value = parameter.variable if parameter.variable in operator.variables else parameter.choice_for(operator.role)
        if value is None and parameter.required and (value := parameter.constant()) is None:
            raise _UnusableError(f"the planner cannot tell what to pass as {parameter.name!r}")
        if value is not None:
            arguments.append((parameter.name, value))
    declared = operator.preconditions is not None and (("handempty",), True) in (
        literals_of(operator.preconditions) or ()
    )
    by_hand = operator.role in (*SWITCHINGS, "push", CUSTOM) and cues.wants_free_hand(operator.skill.description)
    free_hand = operator.role in ("pick", "push") or operator.fetches or declared or by_hand
    return replace(operator, arguments=tuple(arguments), needs_free_hand=free_hand)
