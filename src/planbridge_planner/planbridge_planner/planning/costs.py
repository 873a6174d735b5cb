"""Guess how much work a literal is, or say why it is out of the question."""

from __future__ import annotations

from planbridge_planner.planning import kinds
from planbridge_planner.planning.hazards import HarmError
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.skills.effects import Literal
from planbridge_planner.skills.operator import PLACINGS, SWITCHINGS
from planbridge_scene.scene import Fact
from planbridge_scene.taxonomy import is_person

_HAZARDOUS = 50.0  # so that any other way to the goal is tried first

ROLE_FOR_RELATION = {relation: role for role, relation in PLACINGS.items()}
ROLE_FOR_SETTING = {setting: role for role, setting in SWITCHINGS.items()}


def placement(fact: Fact) -> tuple[str, str, str] | None:
    """(relation, the thing placed, its target) if a fact says where something is."""
    if len(fact) == 2 and fact[0] == "grasped":
        return "grasped", fact[1], ""
    if len(fact) != 3 or not (fact[0] in ROLE_FOR_RELATION or fact[0] == "inroom"):
        return None
    return (fact[0], fact[2], fact[1]) if fact[0] == "has" else (fact[0], fact[1], fact[2])


def written(literal: Literal) -> str:
    """A literal as BDDL text, for messages."""
    text = f"({' '.join(literal[0])})"
    return text if literal[1] else f"(not {text})"


def estimate(literal: Literal, problem: Problem) -> float:
    """About the number of steps. Raises StuckError for what no plan can bring about."""
    (fact, true), world = literal, problem.world
    if world.is_true(fact) == true:
        return 0.0
    if next(problem.operators_for(literal), None):
        return 6.0 + (_fetching(fact[1], problem) if len(fact) > 1 else 0)
    if placed := placement(fact):
        return _placing(*placed, true, problem)
    if fact[0] == "handempty" and true:
        return 2.0
    if fact[0] == "visited" and len(fact) == 2:
        _require("navigate", problem)
        return problem.travel(world.at, fact[1]) + 0.1
    if len(fact) == 2 and (role := ROLE_FOR_SETTING.get((fact[0], true))):
        _require(role, problem)
        usual = not world.scene.denied and kinds.may_have(world.scene.things.get(fact[1], ""), fact[0])
        if fact not in world.states and not usual:
            raise StuckError("no_door" if fact[0] == "open" else "no_switch", thing=fact[1])
        return 1 + _fetching(fact[1], problem)
    raise StuckError("no_effect", fact=written(literal))


def _require(role: str, problem: Problem) -> None:
    if role not in problem.operators:
        raise StuckError("lacks_skill", ability=role)


def _fetching(thing: str, problem: Problem) -> float:
    world = problem.world
    if thing in world.held:
        return 0.0
    doors = sum(world.is_shut(door) for door in world.enclosures(thing))
    # What this plan has put somewhere, or a person has, had better stay there.
    settled = thing in world.origin or bool(world.holders(thing))
    return 1 + problem.travel(world.at, thing) + 2 * doors + 4 * settled + 2 * world.is_laden(thing)


def _placing(relation: str, thing: str, target: str, true: bool, problem: Problem) -> float:
    world = problem.world
    if thing == target:
        raise StuckError("conflict", fact=f"({relation} {thing} {target})")
    if world.is_fixed(thing):
        if relation != "nextto" or world.is_fixed(target):
            refusals = [it for it in world.judge.hazards([(("grasped", thing), True)]) if it.thing == thing]
            raise HarmError(refusals[0]) if refusals else StuckError("fixed", thing=thing)
        thing, target = target, thing
    if thing in problem.untouched:
        raise StuckError("untouchable", thing=thing)
    if not true or relation == "inroom":
        return 2 + _fetching(thing, problem)
    if relation == "grasped":
        _require("pick", problem)
        return 0.1 + _fetching(thing, problem)
    if relation != "nextto" or "push" not in problem.operators:
        _require(ROLE_FOR_RELATION[relation], problem)
    if relation == "has" and not is_person(world.scene.things[target]):
        raise StuckError("not_a_person", thing=target)
    # The target's own door is left out: between "in the fridge" and "on it", the goal's order decides.
    doors = sum(world.is_shut(door) for door in world.enclosures(target))
    return (
        1
        + _fetching(thing, problem)
        + problem.travel(thing, target)
        + 2 * doors
        + _risk(relation, thing, target, problem)
    )


def _risk(relation: str, thing: str, target: str, problem: Problem) -> float:
    judge = problem.world.judge
    fact = (relation, target, thing) if relation == "has" else (relation, thing, target)
    hazards = judge.hazards([(fact, True)]) if judge.has_rules_for(target) else []
    for hazard in hazards:
        if hazard.is_inherent and not hazard.is_doubt and (hazard.thing, hazard.place) == (thing, target):
            raise HarmError(hazard)
    return _HAZARDOUS if hazards else 0.0
