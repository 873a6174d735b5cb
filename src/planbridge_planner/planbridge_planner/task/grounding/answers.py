"""Which of the things that the robot has asked about are meant by the nouns of an answer."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import DescriptionPart, Noun, described, listed_nouns
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose, differ, which
from planbridge_planner.task.grounding.locating import addressed, room_of
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.placing import choose_places

_POSITION = -100  # no phrase of the request itself has this number


def place_answered(turn: GroundingTurn, parts: list[DescriptionPart]) -> tuple[str, str] | None:
    """A preposition and a place."""
    if any(part.prep in ("except", "without") for part in parts):
        return None  # it changes the request, and must not be lost on the place
    place = DescriptionPart(parts[0].prep or "to", replace(described(parts[0].noun, parts[1:]), position=_POSITION))
    return place.prep, choose_places(turn, place, [])[0]


def things_answered(
    turn: GroundingTurn, parts: list[DescriptionPart], options: list[str], *, negated: bool, only_options: bool
) -> tuple[str, ...] | None:
    """The things that an answer picks. With `only_options`, None if it names something that was not offered."""
    if parts[0].prep:  # "on the desk"
        parts = [DescriptionPart("", Noun(0, pronoun="one")), *parts]
    nouns = [replace(noun, position=_POSITION) for noun in listed_nouns(parts)]
    if not options:
        return tuple(name for noun in nouns for name in choose(turn, noun))
    if only_options and not all(set(candidates(turn, noun, like=options).names) & set(options) for noun in nouns):
        return None
    return _among(turn, nouns, options, negated)


def _among(turn: GroundingTurn, nouns: list[Noun], options: list[str], negated: bool) -> tuple[str, ...] | None:
    picked: list[str] = []
    for noun in nouns:
        if (fitting := _by_address(turn, noun, options, negated)) is not None:
            picked += fitting
        elif turn.world.category.keys() >= set(options):
            picked += _by_description(turn, noun, options, negated)
        else:
            return None  # rooms were asked about, and this is none of them
    if negated:
        picked = [name for name in options if name not in picked]
        if len(picked) != 1:
            raise which(turn, nouns[0], picked or options)
    return tuple(picked)


def _by_address(turn: GroundingTurn, noun: Noun, options: list[str], negated: bool) -> list[str] | None:
    rooms = {name: room_of(turn.world, name) or "" for name in options}
    if not (there := addressed(turn.world, noun, set(rooms.values())).rooms):
        return None
    if len(fitting := [name for name in options if rooms[name] in there]) > 1 and not negated:
        raise which(turn, noun, fitting)
    return fitting


def _by_description(turn: GroundingTurn, noun: Noun, options: list[str], negated: bool) -> list[str]:
    found = candidates(turn, noun, options.__contains__, options)
    fitting = [name for name in found.names if name in options] or _by_place(turn, noun, options)
    if len(fitting) <= 1 or noun.plural or negated or noun.determiner == "all":
        return fitting
    if len(fitting) == len(options) or differ(turn, fitting):
        raise which(turn, noun, fitting)
    return fitting[:1]


def _by_place(turn: GroundingTurn, noun: Noun, options: list[str]) -> list[str]:
    """As "the desk" is for the one on the desk. Failing that, it is something else altogether."""
    located = Noun(noun.position, noun.said, pronoun="one", links=[DescriptionPart("at", noun)])
    there = candidates(turn, located, options.__contains__, options)
    named = noun.links[0].noun if noun.pronoun and noun.links else noun
    places = [name for name in candidates(turn, named).names if name in options]
    return places or (there.names if there.confirmed else choose(turn, noun, like=options))
