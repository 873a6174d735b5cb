"""Verbs that name a place or a pair, and leave the things that move to be worked out: empty, fill, swap."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun, described
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose
from planbridge_planner.task.grounding.coverage import caveat, look_everywhere
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.grounding.roles import Destination, roles
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.moving import move
from planbridge_planner.task.grounding.verbs.things import choose_things


def empty(turn: GroundingTurn, command: Command) -> None:
    """To "clear the table" moves what is on it. To "clear the plates off the table" moves those."""
    first, *rest = command.parts or [DescriptionPart("", Noun(-1, pronoun="it"))]
    if not any(part.prep == "from" for part in rest) and not (first.noun.plural or first.noun.pronoun == "everything"):
        bases = choose(turn, first.noun)
        contents = Noun(
            first.noun.position + 1000,
            first.noun.said,
            pronoun="everything",
            links=[DescriptionPart("from", first.noun)],
        )
        look_everywhere(turn, replace(contents, links=[DescriptionPart("from", Noun(names=bases))]))
        if turn.unchecked and not any(map(turn.world.is_laden, bases)):
            raise CannotError(caveat(turn))
        if not any(map(turn.world.is_laden, bases)):
            return turn.add([])
        first = DescriptionPart("", contents)
    elif [part.prep for part in rest] == ["from"] and len(candidates(turn, described(first.noun, rest)).names) == 1:
        return move(turn, replace(command, verb="remove"))
    return move(turn, replace(command, verb="put", parts=[first, *rest]))


def fill(turn: GroundingTurn, command: Command) -> None:
    """Ground "fill a with b" as "put b into a". Raises CannotError if no contents are named."""
    contents = [part.noun for part in command.parts if part.prep == "with"]
    if not contents or command.parts[0].prep:
        raise turn.refuse("unknown_verb", words=command.token.text)
    place = DescriptionPart(
        "into", described(command.parts[0].noun, [part for part in command.parts[1:] if part.prep != "with"])
    )
    move(turn, replace(command, verb="put", parts=[*(DescriptionPart("", noun, True) for noun in contents), place]))


def swap(turn: GroundingTurn, command: Command) -> None:
    """Ask for each of two things to be where the other is. Raises NotUnderstoodError unless both have a place."""
    parts = [DescriptionPart("", part.noun, True) if part.prep in ("with", "for") else part for part in command.parts]
    found = roles(turn, replace(command, parts=parts), Destination.NEVER)
    things = [thing for role in found for thing in choose_things(turn, role.theme)]
    places = [turn.world.carrier(thing) for thing in things]
    if len(things) != 2 or not all(place and place[0] != "has" and place[1] not in things for place in places):
        raise NotUnderstoodError(command.token.text)
    turn.add([((place[0], thing, place[1]), True) for thing, place in zip(things, places[::-1], strict=True) if place])
    turn.mention(things)
