"""Verbs that move only the robot."""

from __future__ import annotations

from dataclasses import replace

from ..addresses import building_of
from ..grounding.candidates import candidates, is_address, is_room, rooms_named
from ..grounding.choosing import absent, choose, which
from ..grounding.locating import addressed, at_hand
from ..grounding.nouns import Fit, is_household_noun
from ..grounding.roles import described
from ..parsing.syntax import Command, NotUnderstoodError, Noun, Part
from ..turn import Turn


def go(turn: Turn, command: Command) -> None:
    parts = [part for part in command.parts if part.prep not in ("from", "for")]
    if not parts:
        if turn.more_to_come:
            return
        parts = [Part("to", Noun(-1, pronoun="me"))] if command.token.has("here") else []
    if not parts:
        raise NotUnderstoodError(command.token.text)
    starts = [i for i, part in enumerate(parts) if i == 0 or part.joined or part.prep in ("to", "into")]
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=True):
        if unfit := next((part for part in parts[start:end] if part.prep in ("except", "without")), None):
            raise NotUnderstoodError(f"{unfit.said} {unfit.noun.said}")
        noun = described(parts[start].noun, parts[start + 1 : end])
        for place in _places_to_go(turn, noun, command.verb == "go"):
            turn.add([(("visited", place), True)], passing=True)
            turn.target = ("to", place) if command.verb == "go" and place in turn.world.category else turn.target


def _places_to_go(turn: Turn, noun: Noun, rooms_too: bool) -> list[str]:
    if rooms_too and is_address(turn, noun):
        return _addresses_to_go(turn, noun)
    found = candidates(turn, noun)
    if rooms_too and is_room(turn, noun) and (not found.names or found.fit > Fit.KIND):
        if rooms := rooms_named(turn, noun.words):
            return rooms[:1]
        if not found.names:
            raise absent(turn, noun)
    if not found.names and not noun.determiner and len(noun.words) == 1 and not is_household_noun(noun.words):
        noun = replace(noun, words=["person"])
    places = choose(turn, noun)
    turn.mention(places)
    return places


def _addresses_to_go(turn: Turn, noun: Noun) -> list[str]:
    """A building is reached at the place that has its name, or else in its first room."""
    world, meant = turn.world, addressed(turn.world, noun)
    if answer := turn.answers.get(str(noun.position)):
        return list(answer)
    places = meant.rooms
    if meant.whole:
        first = {building_of(room) or room: room for room in reversed(places)}
        places = sorted(building if building in world.category else room for building, room in first.items())
    if not places:
        raise absent(turn, noun)
    if noun.determiner in ("all", "each"):
        return places
    places = at_hand(world, places)
    if len(places) > 1 and noun.determiner != "a":
        raise which(turn, noun, places)
    return places[:1]
