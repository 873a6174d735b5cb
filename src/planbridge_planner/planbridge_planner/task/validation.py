"""Mistakes in a hand-written program that its schema lets through. They are named before anything moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.task import program as p
from planbridge_planner.words.phrases import fragment
from planbridge_protocol.messages import Function
from planbridge_scene.goals import read_goal
from planbridge_scene.scene import SceneError


def mistakes_in(program: p.Program, skills: Sequence[Function]) -> Iterator[str]:
    """A message for each mistake, such as an unbound variable or an unknown phrase."""
    nodes = list(p.walk(program.steps))
    for node in nodes:
        yield from _mistakes_of(node, skills)
    bound = {getattr(node, "into", "") for node in nodes}
    for part in _objects_in(program.model_dump(mode="json")):
        if isinstance(name := part.get("variable"), str) and name and name not in bound:
            yield f"no node has the variable {name!r} as its `into`"
        if part.keys() == {"phrase", "values"} and isinstance(part["values"], dict):
            try:
                fragment(part["phrase"], "en", robot="", **dict.fromkeys(part["values"], ""))
            except (KeyError, TypeError):
                yield f"there is no phrase {part['phrase']!r} with these values"


def _mistakes_of(node: p.Node, skills: Sequence[Function]) -> Iterator[str]:
    match node:
        case p.Achieve() if bool(node.request) == bool(node.goals):
            yield "`achieve` takes either `goals` or a `request`"
        case p.Achieve():
            for goal in node.goals:
                try:
                    read_goal(goal)
                except SceneError as error:
                    yield f"a goal cannot be read: {error}"
        case p.If(condition=condition) | p.Until(condition=condition):
            if not (condition.alternatives and all(condition.alternatives)):
                yield f"the condition of `{node.node}` is empty"
        case p.Call():
            for parameter in (it for skill in skills if skill.name == node.skill for it in read_parameters(skill)):
                if parameter.required and parameter.name not in node.arguments:
                    yield f"{node.skill} needs the argument {parameter.name!r}"


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _objects_in(inner)
