"""Reads what a thing is for or should be like: "something to cut paper with", "a drink, but nothing too sweet"."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon

_ENDS = ("end", "period", "question", "then", "if", "unless", "later", "modifier", "errand", "because", "so_that")
_DESCRIBING = ("that", "like", "for_a_purpose")
_EMPTY = (
    "that",
    "is",
    "filler",
    "a",
    "the",
    "it",
    "i",
    "me",
    "you",
    "and",
    "or",
    "comma",
    "too",
    "for_a_purpose",
    "does",
)


def read_wish(cursor: Cursor, command: Command) -> bool:
    """Known qualities are kept as such. The other words become the noun's `use`, which is matched by meaning."""
    noun = command.parts[-1].noun if command.parts and not command.parts[-1].prep else None
    if not (noun and _is_open(noun) and _begins(cursor, noun) and (span := _span(cursor))):
        return False
    purpose = _purpose(span) if _is_for_a_purpose(span) else None
    noun.use = _use([*(purpose or ()), *_qualities(span, noun)])
    if purpose is not None and not noun.use:
        raise NotUnderstoodError(span.text(cursor.at))
    if noun.use and _is_a_means(noun):
        noun.words, noun.pronoun = [], "something"
    noun.said = " ".join([noun.said, span.text(cursor.at)]) if cursor.language == "en" else noun.said
    cursor.at = span.at
    return True


def _span(cursor: Cursor) -> Cursor | None:
    """A cursor that ends with the wish. "That is on the table" is none, and only says where the thing is."""
    end = next(at for at in range(cursor.at + 1, len(cursor.tokens) + 2) if _ends(replace(cursor, at=at)))
    is_empty = all(token.has(*_EMPTY, "exists", "left_by", "not") for token in cursor.tokens[cursor.at : end])
    return None if is_empty else replace(cursor, tokens=cursor.tokens[:end], noun_starts={})


def _use(words: list[Token]) -> str:
    telling = [word for word in words if not word.prep]
    if len(telling) == 1 and telling[0].use:
        return telling[0].use
    return " ".join(word.text for word in words) if telling else ""


def _is_a_means(noun: Noun) -> bool:
    return bool(noun.words) and noun.words[-1] in lexicon().grammar["means"]


def _is_open(noun: Noun) -> bool:
    """Whether it leaves open what kind of thing is meant."""
    head = " ".join(noun.words)
    is_wide = head in (*lexicon().grammar["means"], *lexicon().collectives, "drink", "beverage", "snack")
    is_one = not (noun.plural or noun.use or noun.determiner in ("all", "each"))
    return is_one and (noun.pronoun in ("something", "thing") or (is_wide and noun.determiner != "the"))


def _begins(cursor: Cursor, noun: Noun) -> bool:
    ahead = int(cursor.peek().has("comma"))
    token, after = cursor.peek(ahead), cursor.peek(ahead + 1)
    if token.has("but"):
        return after.has("none", "nothing") or (after.has("not") and not cursor.peek(ahead + 2).verb)
    if token.has("purpose"):  # in "a snack to recover" it is only the person's reason
        return (not noun.words or _is_a_means(noun)) and _may_be_a_verb(after) and not _is_a_place(cursor, ahead)
    if token.prep == "for":
        return not (after.has("me", "it", "them", "name") or after.text in cursor.people or after.noun == "person")
    return not ahead and _describes(cursor, noun)


def _may_be_a_verb(token: Token) -> bool:
    return bool(token.use or token.verb or token.has("for_a_purpose") or "v" in parts_of_speech(token.text))


def _describes(cursor: Cursor, noun: Noun) -> bool:
    token = cursor.peek()
    if token.prep == "with":  # "a container with a spoon in it" has a load
        return not (_is_a_means(noun) or _is_a_place(cursor, 0))
    is_wanted = token.has("i") and cursor.peek(1).verb in ("want", "use") and cursor.peek(2).has("purpose")
    return token.has(*_DESCRIBING) or token.prep == "without" or is_wanted


def _ends(cursor: Cursor) -> bool:
    token, after = cursor.peek(), cursor.peek(1)
    if token.has("and", "comma"):
        return not (after.has("but", "not", "none", "nothing") or (after.quality and not cursor.noun_ahead(2)))
    is_a_way = token.prep in ("to", "from", "at", "in", "on", "onto", "into", "except")
    return token.has(*_ENDS) or token.text[:1].isdecimal() or (is_a_way and _is_a_place(cursor, 0))


def _is_a_place(cursor: Cursor, ahead: int) -> bool:
    """Whether this preposition governs a person, a room or something that the scene has."""
    try:
        noun = read_noun(replace(cursor, at=cursor.at + ahead + 1))
    except NotUnderstoodError:
        return False
    if not noun or noun.determiner == "a" or not noun.words:
        return bool(noun and noun.pronoun == "me")
    is_named = noun.name or noun.words[-1] in cursor.people or " ".join(noun.words) in lexicon().rooms
    is_there = any(name.split()[-1:] == noun.words[-1:] for name in cursor.compounds)
    return bool(is_named) or (is_there and (noun.determiner == "the" or cursor.peek(ahead).prep != "to"))


def _is_for_a_purpose(span: Cursor) -> bool:
    return span.peek().prep == "for" or any(token.has("purpose", "for_a_purpose") for token in span.tokens[span.at :])


def _purpose(span: Cursor) -> list[Token]:
    """Up to a clause that says what the thing should be like."""
    words: list[Token] = []
    while not (span.peek().has("end", "but", "not") or (words and span.peek().has("that"))):
        token = span.next()
        is_a_lead_in = token.has("purpose") or token.prep or token.verb in ("want", "use")
        if not token.has(*_EMPTY, "particle") and (words or not is_a_lead_in):
            words.append(token)
    return words


def _qualities(span: Cursor, noun: Noun) -> list[Token]:
    """Gives the words that are no known quality. What the thing must not be is never guessed at."""
    others, negated = list[Token](), False
    while not (token := span.peek()).has("end"):
        if token.has("not", "none", "nothing", "but") or token.prep == "without":
            negated = not token.has("but")
        elif token.quality:
            (noun.lacking if negated else noun.stated).append(token.quality)
        elif negated and not (token.has(*_EMPTY) or token.prep or token.verb == "go"):
            if not (other := read_noun(span)):
                raise NotUnderstoodError(token.text)
            noun.links.append(DescriptionPart("except", replace(other, count=None)))
            continue
        elif not (negated or token.has(*_EMPTY, "like", "all", "other") or token.prep):
            others.append(token)
        span.next()
    return others
