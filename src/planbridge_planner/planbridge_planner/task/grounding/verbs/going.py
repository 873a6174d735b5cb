"""Verbs that move only the robot."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import Command, NotUnderstoodError, Noun, Part
from planbridge_planner.task.grounding.candidates import candidates, is_address, is_room, rooms_named
from planbridge_planner.task.grounding.choosing import absent, choose, choose_addresses
from planbridge_planner.task.grounding.roles import described
from planbridge_planner.task.grounding.turn import Turn
from planbridge_planner.words.nouns import Fit, is_household_noun


def go(turn: Turn, command: Command) -> None:
    parts = [part for part in command.parts if part.prep not in ("from", "for")]
    if not parts:
        if turn.more_to_come:
            return
        parts = [Part("to", Noun(-1, pronoun="me"))] if "here" in command.marks else []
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
        return choose_addresses(turn, noun)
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
