"""Tries a text as the answer to the question that the robot asked last."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.commands import read_command, verb_ahead
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import Noun, Part, described
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose, differ, which
from planbridge_planner.task.grounding.locating import addressed, room_of
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.turn import Turn
from planbridge_planner.task.grounding.verbs.placing import choose_places
from planbridge_planner.task.state import Question

_AROUND = ("filler", "comma", "period", "question", "thanks", "meaning")


def is_only(cursor: Cursor, mark: str) -> bool:
    """Whether a text is a plain "yes" or "no", however polite."""
    tokens = [token for token in cursor.tokens if token.has(mark) or not token.has(*_AROUND)]
    return bool(tokens) and all(token.has(mark) for token in tokens)


def verdict_in(cursor: Cursor) -> bool | None:
    """Whether an answer is a yes, by how it begins: "yes, please", "no thanks", "I do not"."""
    tokens = [token for token in cursor.tokens if token.has("yes", "no") or not token.has(*_AROUND)]
    if tokens and tokens[0].has("yes", "no"):
        return tokens[0].has("yes")
    return False if any(token.has("not") for token in tokens[:3]) and len(tokens) < 4 else None


def read_reply(turn: Turn, cursor: Cursor, question: Question) -> tuple[str, ...] | None:
    """The things that the reply picks, or a preposition and a place. None if the text is no reply at all."""
    options = [name for name in question.options if name in turn.world.category or name in turn.world.addresses.parts]
    tokens = [token for token in cursor.tokens if not token.has(*_AROUND)]
    if len(tokens) > 1 and tokens[0].has("yes", "no"):
        tokens = tokens[1:]
    if options and (picked := _picked_without_naming(tokens, options)):
        return tuple(picked)
    cursor = Cursor(tokens, cursor.language, cursor.compounds)
    about_place = question.topic.startswith("place")
    if question.topic.startswith("place of") and _says_to_leave_it(tokens):
        return "", ""
    if about_place and cursor.peek().verb in ("put", "move") and cursor.peek(1).has("it", "them"):
        cursor.at = 2
    prefaced = bool(options) and not about_place and _skip_preface(cursor)
    negated = cursor.take("not")
    parts = [] if verb_ahead(cursor) else read_command(cursor, Token("")).parts
    if not parts or not cursor.peek().has("end") or (negated and not options):
        return None
    position = -100  # no phrase of the request itself has this number
    try:
        if about_place:
            if any(part.prep in ("except", "without") for part in parts):
                return None  # it changes the request, and must not be lost on the place
            place = Part(parts[0].prep or "to", replace(described(parts[0].noun, parts[1:]), position=position))
            return place.prep, choose_places(turn, place, [])[0]
        nouns = [replace(noun, position=position) for noun in _nouns(parts)]
        if not options:
            return tuple(name for noun in nouns for name in choose(turn, noun))
        if prefaced and not all(set(candidates(turn, noun, like=options).names) & set(options) for noun in nouns):
            return None  # "take the orange" is a new request
        return _among(turn, nouns, options, negated)
    except DoubtError as doubt:
        raise DoubtError(doubt.text, question.topic, () if about_place else doubt.options) from None


def _says_to_leave_it(tokens: list[Token]) -> bool:
    is_left = bool(tokens) and tokens[0].verb in ("leave", "skip")
    return is_left and all(token.has("it", "them", "there", "alone") for token in tokens[1:])


def _skip_preface(cursor: Cursor) -> bool:
    """The words before the answer in "it is the blue one", "I want the blue one" and "take the blue one"."""
    if cursor.peek().has("it", "i") and (cursor.peek(1).has("is", "likes") or cursor.peek(1).verb == "want"):
        cursor.at += 2
    elif cursor.peek().verb in ("take", "use", "want", "get") and not any(
        token.prep == "to" for token in cursor.tokens
    ):
        cursor.at += 1
    return cursor.at > 0


def _picked_without_naming(tokens: list[Token], options: list[str]) -> list[str]:
    words = [token for token in tokens if not token.has("the", "one", "of", "classifier") or token.has("yes", "any")]
    words = words or tokens[-1:]
    if len(words) == 2 and words[0].has("all") and words[1].has("them"):
        return options
    if len(words) != 1:
        return []
    if words[0].has("all"):
        return options
    if words[0].has("any") or (words[0].has("yes") and len(options) == 1):
        return options[:1]
    number = len(options) if words[0].has("last") else words[0].ordinal or words[0].number
    return options[number - 1 : number] if number else []


def _nouns(parts: list[Part]) -> list[Noun]:
    if parts[0].prep:  # "on the desk"
        parts = [Part("", Noun(0, pronoun="one")), *parts]
    starts = [index for index, part in enumerate(parts) if not part.prep]
    return [described(parts[i].noun, parts[i + 1 : j]) for i, j in zip(starts, [*starts[1:], len(parts)], strict=True)]


def _among(turn: Turn, nouns: list[Noun], options: list[str], negated: bool) -> tuple[str, ...] | None:
    picked: list[str] = []
    rooms = {name: room_of(turn.world, name) or "" for name in options}
    for noun in nouns:
        if there_rooms := addressed(turn.world, noun, set(rooms.values())).rooms:
            if len(fitting := [name for name in options if rooms[name] in there_rooms]) > 1 and not negated:
                raise which(turn, noun, fitting)
            picked += fitting
            continue
        if not turn.world.category.keys() >= set(options):
            return None  # rooms were asked about, and this is none of them
        found = candidates(turn, noun, options.__contains__, options)
        fitting = [name for name in found.names if name in options]
        if not fitting:  # "the desk" for the one on the desk, or something else altogether
            located = Noun(noun.position, noun.said, pronoun="one", links=[Part("at", noun)])
            there = candidates(turn, located, options.__contains__, options)
            named = noun.links[0].noun if noun.pronoun and noun.links else noun
            places = [name for name in candidates(turn, named).names if name in options]
            fitting = places or (there.names if there.confirmed else choose(turn, noun, like=options))
        if len(fitting) > 1 and not (noun.plural or negated or noun.determiner == "all"):
            if len(fitting) == len(options) or differ(turn, fitting):
                raise which(turn, noun, fitting)
            fitting = fitting[:1]
        picked += fitting
    if negated:
        picked = [name for name in options if name not in picked]
        if len(picked) != 1:
            raise which(turn, nouns[0], picked or options)
    return tuple(picked)
