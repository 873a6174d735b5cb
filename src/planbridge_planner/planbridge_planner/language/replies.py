"""Tries a text as the answer to the question that the robot asked last."""

from __future__ import annotations

from planbridge_planner.language.parsing.commands import read_command, verb_ahead
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.grounding.answers import place_answered, things_answered
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.turn import GroundingTurn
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


def read_reply(turn: GroundingTurn, cursor: Cursor, question: Question) -> tuple[str, ...] | None:
    """The things that the reply picks, or a preposition and a place. None if the text is no reply at all."""
    options = [name for name in question.options if name in turn.world.category or name in turn.world.addresses.parts]
    tokens = [token for token in cursor.tokens if not token.has(*_AROUND)]
    if len(tokens) > 1 and tokens[0].has("yes", "no"):
        tokens = tokens[1:]
    if options and (picked := _picked_without_naming(tokens, options)):
        return tuple(picked)
    about_place = question.topic.startswith("place")
    if question.topic.startswith("place of") and _says_to_leave_it(tokens):
        return "", ""
    try:
        return _named(turn, Cursor(tokens, cursor.language, cursor.compounds), options, about_place)
    except DoubtError as doubt:
        raise DoubtError(doubt.text, question.topic, () if about_place else doubt.options) from None


def _named(turn: GroundingTurn, cursor: Cursor, options: list[str], about_place: bool) -> tuple[str, ...] | None:
    if about_place and cursor.peek().verb in ("put", "move") and cursor.peek(1).has("it", "them"):
        cursor.at = 2
    prefaced = bool(options) and not about_place and _skip_preface(cursor)  # then "take the orange" is a new request
    negated = cursor.take("not")
    parts = [] if verb_ahead(cursor) else read_command(cursor, Token("")).parts
    if not parts or not cursor.peek().has("end") or (negated and not options):
        return None
    if about_place:
        return place_answered(turn, parts)
    return things_answered(turn, parts, options, negated=negated, only_options=prefaced)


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
    if [word.which("all", "them") for word in words] in (["all"], ["all", "them"]):
        return options
    if len(words) != 1:
        return []
    if words[0].has("any") or (words[0].has("yes") and len(options) == 1):
        return options[:1]
    number = len(options) if words[0].has("last") else words[0].ordinal or words[0].number
    return options[number - 1 : number] if number else []
