"""Goals about things that have dropped out of the scene, or that it only remembers."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from planbridge_scene.formula import And, Atom, Goal, Not, Or, Pairs, Quantified, atoms
from planbridge_scene.goals import holds
from planbridge_scene.grounding import Grounding, UnknownThingError, ground
from planbridge_scene.scene import SUPPORTS, Fact, RobotState, Scene

_SEEN_BY_LOOKING = (*SUPPORTS, "nextto", "under", "has", "open", "toggled_on")


def visible_part(goal: Goal, scene: Scene) -> tuple[Goal, list[str]]:
    """The goal with whatever it asks of an unseen thing counted as not met, and those things."""
    grounding, missing = Grounding(scene), list[str]()

    def keep(part: Goal, wanted: bool, bound: dict[str, str]) -> Goal:
        if isinstance(part, Atom):
            try:
                grounding.ground(part, bound)
            except UnknownThingError as error:
                missing.append(error.name)
                return Or(()) if wanted else And(())
            return part
        if isinstance(part, Not):
            return Not(keep(part.part, not wanted, bound))
        if isinstance(part, Quantified):
            variables = {name.lower(): name for name, _ in part.variables}
            return replace(part, body=keep(part.body, wanted, bound | variables))
        if isinstance(part, Pairs):
            return part
        return replace(part, parts=tuple(keep(inner, wanted, bound) for inner in part.parts))

    return keep(goal, True, {}), missing


def unconfirmed(goal: Goal, scene: Scene, state: RobotState, remembered: Collection[str]) -> list[str]:
    """Of a goal that the scene shows, the remembered things without which it would not."""
    grounded = ground(goal, scene)
    doubtful = {fact: subject for fact in atoms(grounded) if (subject := _subject(fact)) in remembered}

    def without(part: Goal, wanted: bool) -> Goal:
        if isinstance(part, Atom):
            return part if part.fact not in doubtful else Or(()) if wanted else And(())
        if isinstance(part, Not):
            return Not(without(part.part, not wanted))
        if isinstance(part, Pairs):
            return replace(part, rows=tuple(tuple(without(cell, wanted) for cell in row) for row in part.rows))
        assert not isinstance(part, Quantified)
        return replace(part, parts=tuple(without(inner, wanted) for inner in part.parts))

    if not doubtful or holds(without(grounded, True), scene, state):
        return []
    return list(dict.fromkeys(doubtful[fact] for fact in sorted(doubtful, key=lambda fact: fact not in scene.facts)))


def _subject(fact: Fact) -> str:
    return fact[-1 if fact[0] == "has" else 1] if fact[0] in _SEEN_BY_LOOKING and fact[1:] else ""
