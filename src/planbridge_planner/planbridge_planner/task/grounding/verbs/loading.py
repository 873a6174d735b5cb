"""Things that travel in or on a dish: "a bowl with a spoon in it"."""

from __future__ import annotations

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.qualities import is_carrier, suitability
from planbridge_planner.task.grounding.roles import SemanticRole
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal
from planbridge_planner.task.grounding.verbs.placing import relation_to
from planbridge_planner.task.grounding.verbs.things import choose_things, treatments
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a


def with_carriers(turn: GroundingTurn, theme: Noun, things: list[str], role: SemanticRole) -> list[str]:
    """In "put the pen in the bowl and move it to the desk" it is the bowl that moves."""
    world = turn.world
    if theme.pronoun not in ("it", "them") or not turn.steps or not role.places:
        return things
    last = [fact for fact, true in turn.steps[-1].literals if true and fact[0] in ("inside", "ontop")]
    carriers = {fact[2] for fact in last if fact[1] in things and is_carrier(world, fact[2])}
    places = candidates(turn, role.places[0].noun).names
    is_there = bool(places) and all((world.carrier(name) or ("", ""))[1:] == tuple(places) for name in carriers)
    return things if is_there else sorted(carriers) or things


def load_up(turn: GroundingTurn, theme: Noun, things: list[str]) -> tuple[list[str], list[Literal]]:
    """If there is no "bowl with a spoon in it", one is made. For "a knife with an apple", both are moved."""
    world, literals = turn.world, []
    for link in theme.links:
        found = candidates(turn, link.noun, lambda name: not world.is_fixed(name))
        is_thing = link.noun.words or link.noun.pronoun in ("it", "thing")
        if link.prep != "with" or not is_thing or (all(map(world.is_fixed, found.names)) and found.names):
            continue
        if not found.names and (is_a(" ".join(link.noun.words), "liquid") or not is_carrier(world, things[0])):
            continue  # no scene lists liquids
        inside = {name for name in found.names if world.support.get(name, ("", ""))[1] in things}
        load = choose_things(turn, link.noun, inside.__contains__)
        literals += treatments(turn, link.noun, load)
        if not is_carrier(world, things[0]) or suitability(world, things[0], lexicon().oddments) is not None:
            things = [*things, *load]
        else:
            relation = relation_to(turn, "in", things[0])
            literals += [((relation, name, things[0]), True) for name in load if name not in inside]
    return things, literals
