"""Puts one Russian clause into English order. The verb may stand anywhere, and cases do the work of prepositions."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.statements import QUESTION_MARKS
from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.language.parsing.traits import is_a_person
from planbridge_planner.words.lexicon import lexicon

_LEADING = ("and", "before", "after", "first", "i", "so_that", "modifier")
_DETERMINERS = ("the", "a", "all", "each", "other", "none")
_GENITIVE = ("а", "я", "ы", "и", "ой", "ей")
_DATIVE = ("у", "ю", "е", "ам", "ям")


def reorder(clause: list[Token]) -> list[Token]:
    tokens = [token for token in clause if not token.has("filler")]
    tokens = [_by_case(token, tokens[index + 1 : index + 3], tokens[:index]) for index, token in enumerate(tokens)]
    for index, token in reversed(list(enumerate(tokens))):
        if token.use and any(other.verb for other in tokens[:index]):  # "что-нибудь попить", "дай попить"
            bare = not any(other.has("something") for other in tokens)
            tokens[index:index] = [*([marked("something")] if bare else []), marked("purpose")]
    tokens = _with_rooms_first(tokens)
    verb = next((index for index, token in enumerate(tokens) if token.verb), None)
    if verb is None:
        return _without_verb(tokens)
    lead = 0
    while lead < verb and tokens[lead].has(*_LEADING):
        lead += 1
    start = verb - (verb > lead and tokens[verb - 1].has("not"))
    fronted, after = tokens[lead:start], tokens[verb + 1 :]
    second = next((index for index, token in enumerate(after) if token.verb), len(after))
    head = tokens[:lead] + tokens[start : verb + 1]
    if tokens[verb].has("errand") and fronted and fronted[0].prep in ("in", "on", "near"):  # "на кухне сделай фото"
        there = [Token("", verb="go"), replace(fronted[0], prep="to"), *fronted[1:], marked("and")]
        return tokens[:lead] + there + tokens[start:]
    if fronted and (fronted[0].prep or fronted[0].has("me")) and tokens[verb].verb != "want":
        fronted = [Token("", prep="to"), *fronted] if fronted[0].has("me") else fronted
        return _gapped(_objects_first(head + after[:second] + fronted + after[second:]))
    return _gapped(_objects_first(head + fronted + after))


def _without_verb(tokens: list[Token]) -> list[Token]:
    """A statement, a question, or a command that borrows its verb. Its subject comes before its place."""
    asking = [token for token in tokens if token.has(*QUESTION_MARKS)]
    rest = [token for token in tokens if token not in asking and not (asking and token.has("is", "exists"))]
    if asking:
        return asking + _objects_first(rest)
    if lead := [token for token in rest if token.has("exists", "none")][:1]:
        others = _objects_first([token for token in rest if token is not lead[0] and not token.has("exists", "none")])
        if any(token.prep for token in others) or rest[0] is not lead[0]:  # "в холодильнике есть молоко"
            return lead + others if any(token.noun for token in others) else rest
    place = _end_of_noun(rest, 1) if rest and rest[0].prep else 0
    if place > 1 and rest[place:] and rest[place].has("is") and _end_of_noun(rest, place + 1) > place + 1:
        return [marked("exists"), *rest[place + 1 :], *rest[:place]]  # "на столе лежит книга"
    if len(rest) > 1 and rest[0].quality in ("open", "closed", "toggled_on", "toggled_off") and rest[0].text[-1] != "ю":
        is_short = not rest[0].text.endswith(("ый", "ая", "ое", "ые"))  # "открыта ли дверь", "горит свет"
        return [*_objects_first(rest[1:]), marked("is"), rest[0]] if is_short else rest
    return _objects_first(rest)


def _end_of_noun(tokens: list[Token], at: int) -> int:
    """Where the noun phrase that begins here ends, or `at` if none does."""
    for end, token in enumerate(tokens[at:], at + 1):
        is_described = token.quality or token.number is not None or token.has(*_DETERMINERS)
        if (token.noun and not (token.quality and _end_of_noun(tokens, end) > end)) or token.has("name", "something"):
            return _end_of_noun(tokens, end) if token.has("part") else end
        if not is_described:
            break
    return at


def _objects_first(tokens: list[Token]) -> list[Token]:
    """ "Открой на кухне окно" becomes "открой окно на кухне"."""
    for at, token in enumerate(tokens):
        follows_a_noun = at and (tokens[at - 1].noun or tokens[at - 1].has("it", "them"))
        place = _end_of_noun(tokens, at + 1)
        if not token.prep or follows_a_noun or place == at + 1 or (end := _end_of_noun(tokens, place)) == place:
            continue
        while tokens[end:] and (tokens[end].has("and") or tokens[end].prep == "from"):
            if (further := _end_of_noun(tokens, end + 1)) == end + 1:
                break
            end = further
        return tokens[:at] + tokens[place:end] + tokens[at:place] + _objects_first(tokens[end:])
    return tokens


def _with_rooms_first(tokens: list[Token]) -> list[Token]:
    """ "Дверь гаража" is the garage door."""
    done: list[Token] = []
    for token in tokens:
        is_of_a_room = token.is_room and token.text.endswith(_GENITIVE)
        if done and done[-1].noun and is_of_a_room and token.text not in lexicon("ru").nouns.get(token.noun, ())[:1]:
            last = done.pop()
            done.append(replace(last, text=f"{last.text} {token.text}", noun=f"{token.noun} {last.noun}"))
        else:
            done.append(token)
    return done


def _gapped(tokens: list[Token]) -> list[Token]:
    """A recipient needs a "to": "принеси пульт мне", "отнеси Маше чашку"."""
    done: list[Token] = []
    for token in tokens:
        before = done[-1] if done else Token("", prep="to")
        verb = next((it.verb for it in reversed(done) if it.verb), "")
        is_somebody = token.has("name") or is_a_person(token)
        is_dative = token.text == "him" or (is_somebody and token.text.split()[0].endswith(_DATIVE))
        gets = is_dative and verb in ("bring", "move") and not before.has(*_DETERMINERS)
        done += [Token("", prep="to")] if not before.prep and (gets or (token.has("me") and not before.verb)) else []
        done.append(token)
    return _objects_first(done)


def _by_case(token: Token, following: list[Token], preceding: list[Token]) -> Token:
    if token.text in ("с", "со") and any(other.noun and other.has("instrument") for other in following):
        return replace(token, prep="with")
    if token.text in ("ему", "ей"):
        return Token("him", marks=frozenset({"it"}))
    if token.has("plural") and any(other.prep in ("from", "near", "to") or other.number for other in preceding[-2:]):
        return replace(token, marks=token.marks - {"plural"})  # the genitive singular looks the same
    if token.text == "все" and not any(
        other.noun or other.quality or other.has("thing", "other") for other in following[:1]
    ):
        return replace(token, marks=frozenset({"everything"}))
    if token.has("what") and any(other.verb == "ensure" for other in preceding):
        return replace(token, marks=frozenset({"filler"}))
    return token
