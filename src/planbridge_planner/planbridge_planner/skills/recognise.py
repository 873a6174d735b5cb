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
    ways: list[Operator] = []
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
            found, is_vague = _ways_of(function)
        except (_UnusableError, SceneError) as error:
            unused[name] = str(error)
        else:
            (vague if is_vague else ways).extend(found)
    # A plain put(item, target) stands in only for the placings that have no skill of their own.
    covered = {(way.role, way.fetches) for way in ways}
    ways += [way for way in vague if (way.role, way.fetches) not in covered]
    hands = max((cues.hands_in(way.skill.description) for way in ways if way.role == "pick"), default=1)
    return Repertoire(tuple(ways), hands, unused, services)


def _ways_of(function: Function) -> tuple[list[Operator], bool]:
    function = function.model_copy(update={"description": function.description[:_MAX_DESCRIPTION_CHARS]})
    parameters = read_parameters(function)
    conditions, effects = _formula(function.conditions), _formula(function.effects)
    way = Operator(CUSTOM, function, (), (), conditions=conditions, effects=effects)
    if effects is not None:
        return [_declared_way(way, effects, parameters)], False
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
    return [_standard_way(replace(way, role=role, fetches=fetches), parameters) for role in roles], is_vague


def _formula(text: str | None) -> Goal | None:
    return read_goal(text) if text and text.strip() else None


def _declared_way(way: Operator, effects: Goal, parameters: list[Parameter]) -> Operator:
    if literals_of(effects) is None:
        raise _UnusableError("its effects may use only facts, 'not', 'and', 'forall' and 'imply'")
    role, variables, fetches = role_by_effects(effects, way.conditions, [p.variable for p in parameters])
    mentioned = {word.lower() for goal in (effects, way.conditions) if goal for f in atoms(goal) for word in f}
    if role == CUSTOM:
        variables = tuple(p.variable for p in parameters if p.variable in mentioned)
    way = replace(way, role=role, variables=variables, fetches=fetches, effects=effects if role == CUSTOM else None)
    return _with_arguments(way, parameters)


def _standard_way(way: Operator, parameters: list[Parameter]) -> Operator:
    things = [parameter for parameter in parameters if parameter.names_a_thing]
    things.sort(key=lambda parameter: not parameter.required)
    takes_two = way.role in (*PLACINGS, "push")
    if takes_two or (way.role in _TREATMENTS and sum(parameter.required for parameter in things) > 1):
        things = acted_on_first(things[:2], way.skill.description)
    variables = [parameter.variable for parameter in things]
    if takes_two and len(things) == 1:
        # Either place(target), or drop(object) where the robot stands.
        variables = [*variables, "?_target"] if leaning(things[0]) < -2 else ["?_thing", *variables]
    if way.role in _TREATMENTS:
        return _with_arguments(
            _treatment(way, *[*variables, "?_thing"][:1], *[*variables[1:], "?_helper"][:1]), parameters
        )
    if takes_two and not things and way.role == "give":
        variables = ["?_thing", "?_target"]
    if len(variables) < 1 + takes_two:
        raise _UnusableError("it has no parameter that names the thing to act on")
    return _with_arguments(replace(way, variables=tuple(variables[: 1 + takes_two])), parameters)


def _treatment(way: Operator, thing: str, helper: str) -> Operator:
    state, kinds = _TREATMENTS[way.role]
    named = tuple(_STATIONS.findall(cues.words_of(way.skill.description)))
    held, reached = (helper, thing) if way.role == "slice" else (thing, helper)
    conditions = (Atom(("grasped", held)), Atom(("visited", reached)), *filter(None, [way.conditions]))
    return replace(
        way,
        variables=(thing, helper),
        helper_kinds=kinds if not named or named[0] in kinds else named,
        conditions=And(conditions),
        effects=Atom((state, thing)),
    )


def _with_arguments(way: Operator, parameters: list[Parameter]) -> Operator:
    arguments: list[tuple[str, Value]] = []
    for parameter in parameters:
        value = parameter.variable if parameter.variable in way.variables else parameter.choice_for(way.role)
        if value is None and parameter.required and (value := parameter.constant()) is None:
            raise _UnusableError(f"the planner cannot tell what to pass as {parameter.name!r}")
        if value is not None:
            arguments.append((parameter.name, value))
    declared = way.conditions is not None and (("handempty",), True) in (literals_of(way.conditions) or ())
    by_hand = way.role in (*SWITCHINGS, "push", CUSTOM) and cues.wants_free_hand(way.skill.description)
    free_hand = way.role in ("pick", "push") or way.fetches or declared or by_hand
    return replace(way, arguments=tuple(arguments), needs_free_hand=free_hand)
