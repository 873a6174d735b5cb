"""Verbs that move only the robot."""

from __future__ import annotations

from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun, described
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, choose, choose_addresses
from planbridge_planner.task.grounding.people import as_a_person, known_speaker
from planbridge_planner.task.grounding.referents import is_address, is_room, rooms_named, speaker
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.nouns import Fit


def go(turn: GroundingTurn, command: Command) -> None:
    """Ask for the robot to visit each place that the command names, in order."""
    parts = [part for part in command.parts if part.prep not in ("from", "for")]
    if not parts:
        if turn.more_to_come:
            return
        parts = [DescriptionPart("to", Noun(-1, pronoun="me"))] if "here" in command.marks else []
    if not parts:
        raise NotUnderstoodError(command.token.text)
    starts = [i for i, part in enumerate(parts) if i == 0 or part.joined or part.prep in ("to", "into")]
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=True):
        if unfit := next((part for part in parts[start:end] if part.prep in ("except", "without")), None):
            raise NotUnderstoodError(f"{unfit.said} {unfit.noun.said}")
        noun = described(parts[start].noun, parts[start + 1 : end])
        for place in places_meant(turn, noun):
            turn.add([(("visited", place), True)], passing=True)
            turn.target = ("to", place) if place in turn.world.category else turn.target


def places_meant(turn: GroundingTurn, noun: Noun, is_to_go: bool = True) -> list[str]:
    """The rooms, places, things or people that a phrase names."""
    world = turn.world
    if bound := turn.situation.bindings.get(noun.variable):
        turn.mention(name for name in bound if name in world.category)
        return list(bound)
    if noun.pronoun == "back" or (is_to_go and noun.pronoun in ("me", "here") and len(speaker(turn)) != 1):
        return _back(turn, to_the_speaker=noun.said != "where you were")
    if noun.words in (["room"], ["rooms"]) and (noun.determiner in ("all", "each") or noun.plural):
        return _every_room(turn, noun)
    return choose_addresses(turn, noun) if is_address(turn, noun) else _room_or_things(turn, noun)


def _every_room(turn: GroundingTurn, noun: Noun) -> list[str]:
    """The one that the robot is in comes first. In a home that is not divided into rooms, its places stand for them."""
    world = turn.world
    if len(world.room_names()) < 2 and (places := world.of_kind("place")):
        spared = {name for link in noun.links if link.prep == "except" for name in choose(turn, link.noun)}
        return sorted(set(places) - spared, key=lambda place: (world.distance(place, world.at), place))
    left_out = {room for link in noun.links if link.prep == "except" for room in rooms_named(turn, link.noun.words)}
    here = world.room(world.at or "") or world.at
    return sorted((room for room in world.room_names() if room not in left_out), key=lambda room: room != here)


def _room_or_things(turn: GroundingTurn, noun: Noun) -> list[str]:
    found = candidates(turn, noun)
    if is_room(turn, noun) and (not found.names or found.fit > Fit.KIND):
        if rooms := rooms_named(turn, noun.words):
            kinds = turn.world.room_names()
            others = [room for room in kinds if noun.other and room != rooms[0] and kinds[room] == kinds.get(rooms[0])]
            return (others or rooms)[:1]
        if not found.names:
            raise absent(turn, noun)
    places = choose(turn, as_a_person(turn, noun))
    turn.mention(places)
    return places


def _back(turn: GroundingTurn, to_the_speaker: bool) -> list[str]:
    """The person may have moved since they spoke. If it is not known who that was, the place will do."""
    if to_the_speaker and (people := known_speaker(turn)):
        return people[:1]
    if place := turn.where_it_came_from():
        return [place]
    if not to_the_speaker:
        raise turn.refuse("no_way_back")
    return choose(turn, Noun(pronoun="me"))
