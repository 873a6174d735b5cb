"""Whether a thing is red, clean or fizzy: yes, no, or the scene does not say."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache

from planbridge_planner.planning.hazards import rules
from planbridge_planner.task.grounding.view import WorldView
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import describes, is_kind
from planbridge_scene.hazards.judge import Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.scene import Position, Scene
from planbridge_scene.taxonomy import name_of

# Qualities that the robot can bring about, and the ability that each takes.
TREATMENTS = {"sliced": "slice", "clean": "wash", "hot": "heat", "cold": "chill"}
# What "the biggest" has most of, from a thing's length, width and height.
MEASURES: dict[str, Callable[[Position], float]] = {
    "big": math.prod,
    "small": lambda size: -math.prod(size),
    "thin": lambda size: -min(size),
    "thick": min,
    "tall": lambda size: size[2],
    "long": max,
    "short": lambda size: -max(size),
    "wide": lambda size: max(size[:2]),
}
_DENIALS = {"closed": "open", "toggled_off": "toggled_on"}


def has_quality(world: WorldView, name: str, quality: str) -> bool | None:
    """Judged by the thing's stated facts, then by its kind. None if neither tells."""
    if quality in _DENIALS:
        return _opposite(has_quality(world, name, _DENIALS[quality]))
    states = stated(world, name)
    if quality in states:
        return states[quality]
    if quality == "open" and "toggled_on" in states:  # a tap, and in Chinese a TV as well
        return states["toggled_on"]
    if quality in lexicon().postures:  # whatever tells one posture of a person tells them all
        return False if any(states.get(other) for other in lexicon().postures) else None
    if any(states.get(other) for other in _rivals().get(quality, ())):
        return False
    if quality == "dirty" and "clean" in states:
        return not states["clean"]
    if quality == "empty" and (world.is_laden(name) or not world.is_a(name, "drink", "bottle")):
        return not world.is_laden(name)  # no scene lists liquids
    return _has_by_its_kind(world, name, quality)


def _has_by_its_kind(world: WorldView, name: str, quality: str) -> bool | None:
    category = world.category[name]
    if quality in name_of(category).split():
        return True
    if (
        not _rivals().get(quality, frozenset()).isdisjoint(name_of(category).split())
        and quality not in lexicon().colours
    ):
        return False
    if quality == "decaffeinated":
        return _opposite(has_quality(world, name, "caffeinated"))
    if kinds := lexicon().traits.get(quality):
        return any(describes(kind, category) for kind in kinds)
    return None


def stated(world: WorldView, name: str) -> dict[str, bool]:
    """What the scene says of a thing, in the lexicon's words: `(grey x)` and `(cooked x)` give gray and hot."""
    return {_meanings().get(state, state): true for state, true in world.states_of(name).items()}


def colour_of(world: WorldView, name: str) -> str | None:
    """The colour that a fact or the category's name gives a thing. None if neither does."""
    states = stated(world, name)
    named = name_of(world.category[name]).split()[:-1]
    return next((c for c in lexicon().colours if states.get(c) or (c in named and c != "orange")), None)


def suitability(world: WorldView, name: str, kinds: list[str]) -> int | None:
    """The place of a thing's kind in a list of kinds, the best first."""
    return next((rank for rank, kind in enumerate(kinds) if is_kind(world.category[name], kind)), None)


def is_ruined(world: WorldView, name: str, state: str) -> bool:
    """Whether the hazard rules refuse to make a thing of this kind hot, clean or sliced, wherever it is done."""
    alone = SceneLayout(Scene({name: world.category[name]}))
    return any(not hazard.is_doubt for hazard in Judge(rules(), alone).hazards([((state, name), True)]))


def is_carrier(world: WorldView, name: str) -> bool:
    """Whether a thing can be carried with others in or on it."""
    holds = suitability(world, name, [*lexicon().containers, *lexicon().dishes, "dish"]) is not None
    return holds and not world.is_fixed(name) and not world.is_a(name, "cutlery")


def _opposite(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


@cache
def _meanings() -> dict[str, str]:
    return {word.replace(" ", "_"): meaning for meaning, words in lexicon().qualities.items() for word in words}


@cache
def _rivals() -> dict[str, frozenset[str]]:
    words = lexicon()
    groups = [words.colours, *([quality, *opposites] for quality, opposites in words.opposites.items())]
    return {quality: frozenset(group) - {quality} for group in groups for quality in group}
