"""The things that a verb acts on, and the washing, heating, chilling or slicing that they need first."""

from __future__ import annotations

from collections.abc import Callable, Collection

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose
from planbridge_planner.task.grounding.coverage import look_for
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.qualities import TREATMENTS, has_quality, suitability
from planbridge_planner.task.grounding.roles import SemanticRole
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a, is_living, synset_for


def are_all(turn: GroundingTurn, noun: Noun, kinds: list[str]) -> bool:
    """Whether the noun has candidates, and each is of one of these kinds."""
    names = candidates(turn, noun).names
    return bool(names) and all(suitability(turn.world, name, kinds) is not None for name in names)


def choose_things(
    turn: GroundingTurn, noun: Noun, better: Callable[[str], bool] | None = None, taken: Collection[str] = ()
) -> list[str]:
    """Things to carry. Of a person or an animal, the plan will say why not."""
    world = turn.world
    things = choose(turn, noun, lambda name: not (world.is_fixed(name) or name in taken), better=better)
    if fixed := next((it for it in things if world.is_fixed(it) and not is_living(world.category[it])), None):
        if noun.words and not is_a(world.category[fixed], synset_for(" ".join(noun.words))):
            look_for(turn, noun)  # "the can" is more likely a tin that has not been seen than the trash can
        raise turn.refuse("cannot_carry", thing=turn.names.one(fixed))
    return things


def treatments(turn: GroundingTurn, noun: Noun, things: list[str]) -> list[Literal]:
    """What "a cold apple" asks for besides the apple."""
    world, literals = turn.world, list[Literal]()
    for quality in (quality for quality in TREATMENTS if quality in noun.qualities):
        for thing in things:
            truth = has_quality(world, thing, quality)
            chilled = quality == "cold" and any(world.is_a(base, "fridge") for _, base in world.carriers(thing))
            assumed = truth is None and (quality == "clean" or chilled) and not turn.is_able(quality)
            if not (truth or assumed):
                literals.append(((quality, thing), True))
    return literals


def check_cutting(turn: GroundingTurn, role: SemanticRole, literals: list[Literal]) -> None:
    """A slice that is only to be cleared away is a leftover. Cutting cannot be undone, so it is not guessed at."""
    if turn.steps or not role.places or {fact[0] for fact, _ in literals} != {"sliced"}:
        return
    topic, things = str(role.theme.position), [fact[1] for fact, _ in literals]
    if topic not in turn.answers and are_all(turn, role.places[-1].noun, lexicon().clearing_places):
        raise DoubtError(turn.say("cut_first", thing=turn.names.many(things)), topic, things)
