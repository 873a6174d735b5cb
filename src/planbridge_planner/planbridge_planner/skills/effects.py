"""Read a skill's declared effects."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from planbridge_planner.skills.operator import CUSTOM, PLACINGS, SWITCHINGS
from planbridge_scene.goals import And, Atom, Goal, Not, Or, Quantified
from planbridge_scene.scene import Fact

Literal = tuple[Fact, bool]

_ROLE_OF = {
    ("visited", True): "navigate",
    ("grasped", True): "pick",
    **{(relation, True): role for role, relation in PLACINGS.items()},
    **{setting: role for role, setting in SWITCHINGS.items()},
}


def literals_of(effects: Goal) -> list[Literal] | None:
    """All that effects may make true or false, or None if they leave the outcome open, as `or` does."""
    try:
        return list(outcomes(effects, lambda condition: True))
    except ValueError:
        return None


def outcomes(effects: Goal, holds: Callable[[Goal], bool]) -> Iterator[Literal]:
    """The literals that effects bring about. `holds` decides conditional ones. Raises ValueError for no effect."""
    if isinstance(effects, Atom):
        yield effects.fact, True
    elif isinstance(effects, Not) and isinstance(effects.part, Atom):
        yield effects.part.fact, False
    elif isinstance(effects, And):
        for part in effects.parts:
            yield from outcomes(part, holds)
    elif isinstance(effects, Quantified) and effects.kind == "forall":
        yield from outcomes(effects.body, holds)
    elif implication := as_implication(effects):
        if holds(implication[0]):
            yield from outcomes(implication[1], holds)
    else:
        raise ValueError("not an effect")


def as_implication(goal: Goal) -> tuple[Goal, Goal] | None:
    """The premise and the consequence of `(or (not a) b)`, which is how `imply` is read. None for any other goal."""
    if isinstance(goal, Or) and len(goal.parts) == 2 and isinstance(goal.parts[0], Not):
        return goal.parts[0].part, goal.parts[1]
    return None


def role_by_effects(
    effects: Goal, preconditions: Goal | None, variables: list[str]
) -> tuple[str, tuple[str, ...], bool]:
    """The standard role that has just these effects, its variables, and whether it picks its thing up by itself."""
    literals = [(tuple(word.lower() for word in fact), true) for fact, true in literals_of(effects) or ()]
    telling = [(f, true) for f, true in literals if f[0] != "handempty" and (true or f[0] not in ("grasped",))]
    if len(telling) == 1:
        (predicate, *names), true = telling[0]
        role = _ROLE_OF.get((predicate, true))
        if role and names and set(names) <= set(variables):
            names = names[::-1] if predicate == "has" else names
            needs = literals_of(preconditions) or () if preconditions else ()
            holding = any(fact[0] == "grasped" and true for fact, true in needs)
            return role, tuple(names), role in PLACINGS and not holding
    return CUSTOM, (), False
