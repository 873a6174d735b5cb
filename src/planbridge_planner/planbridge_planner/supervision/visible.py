"""Goals about things that have dropped out of the scene."""

from __future__ import annotations

from dataclasses import replace

from planbridge_scene.formula import And, Atom, Goal, Not, Or, Pairs, Quantified
from planbridge_scene.grounding import Grounding, UnknownThingError
from planbridge_scene.scene import Scene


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
