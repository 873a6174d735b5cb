"""Reads what is told in passing. Only what it mentions, needs and likes is kept."""

from __future__ import annotations

from planbridge_planner.language.parsing.commands import verb_ahead
from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import DescriptionPart, Noun, Remark

_GOVERNORS = ("i", "you", "them", "purpose", "not", "is", "it", "the", "a")
_AUXILIARIES = ("he", "she", "have", "has", "had", "can", "could", "will", "would", "did")


def read_remark(cursor: Cursor) -> Remark:
    """Consume a clause that is neither a command nor a question, such as "I am thirsty"."""
    start, remark, negated = cursor.at, Remark([]), False
    place = ""  # a preposition that ties the next noun to the last
    while not _ends(cursor, start, remark):
        token = cursor.peek()
        negated |= token.has("not", "none")
        remark.attitude = _attitude(token, remark, negated)
        need = _note_need(cursor, start, remark, negated)
        if token.stem or token.has("likes") or need or cursor.peek(1).need or not (noun := read_noun(cursor)):
            place = cursor.next().prep
        else:
            _note_noun(remark, place, noun)
            place = ""
    if not cursor.peek().has("end"):
        cursor.at = max(cursor.at, start + 1)
    remark.nouns = [noun for noun in remark.nouns if noun.words or noun.links] + _it(cursor.tokens[start : cursor.at])
    return remark


def _attitude(token: Token, remark: Remark, negated: bool) -> str:
    if token.has("dislikes") or (token.prep == "except" and remark.needs and not remark.nouns):
        return "dislikes"  # "I'm thirsty, but not for milk"
    if token.has("likes") or token.verb == "want":
        return "dislikes" if negated else "likes"
    return remark.attitude


def _note_need(cursor: Cursor, start: int, remark: Remark, negated: bool) -> str:
    """The need that the next word names. It is kept only if it is the person's: "the tea is cold" is none."""
    need = (cursor.peek().use if cursor.peek(-1).has("purpose") and remark.attitude else "") or cursor.peek().need
    if need and not negated and (cursor.at == start or cursor.tokens[start].has("i") or need in ("light", "clean")):
        remark.needs.append(need)
    return need


def _note_noun(remark: Remark, place: str, noun: Noun) -> None:
    if place in ("on", "in") and remark.nouns and noun.words and not remark.attitude:
        remark.nouns[-1].links.append(DescriptionPart(place, noun))
    if noun.words or noun.pronoun in ("something", "one"):
        remark.nouns.append(noun)


def _it(tokens: list[Token]) -> list[Noun]:
    """What "I drank it" and "it is too spicy" tell of a thing that has no name yet."""
    use = next((token.use for token in tokens if token.use), "")
    qualities = [] if use or any(token.has("not") for token in tokens) else [it.quality for it in tokens if it.quality]
    is_told = (use or qualities) and any(token.has("it") and not token.has("the") for token in tokens)
    return [Noun(said="it", pronoun="it", use=use, stated=qualities)] if is_told else []


def _ends(cursor: Cursor, start: int, remark: Remark) -> bool:
    """A remark ends where a request begins. The verb of "I already put it there" begins none."""
    token = cursor.peek()
    if token.has("period", "question", "end", "if", "unless", "but", "then"):
        return not (token.has("after") and cursor.peek(1).stem)  # "when done heating it" begins no request
    if token.has("errand"):
        return cursor.at > start
    if token.has("comma"):
        return not (remark.nouns and cursor.noun_ahead(1 + cursor.peek(1).has("and")) and not verb_ahead(cursor, 1))
    before = next((t for t in reversed(cursor.tokens[start : cursor.at]) if not t.has("filler")), None)
    is_governed = before is None or before.has(*_GOVERNORS) or before.text in _AUXILIARIES
    return not is_governed and _begins_a_request(cursor)


def _begins_a_request(cursor: Cursor) -> bool:
    token = cursor.peek()
    if token.has("filler"):
        return verb_ahead(cursor, 1) and not cursor.peek(1).stem
    if token.has("not"):
        return bool(cursor.peek(1).verb)
    if token.quality and not cursor.noun_ahead(1):  # "it is getting warm"
        return False
    return bool(token.verb) and not token.stem and verb_ahead(cursor)
