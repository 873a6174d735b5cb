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
    """The clause's tokens in English order, with the prepositions that its cases imply."""
    tokens = [token for token in clause if not token.has("filler")]
    tokens = [_by_case(token, tokens[index + 1 : index + 3], tokens[:index]) for index, token in enumerate(tokens)]
    tokens = _with_rooms_first(_with_unsaid_words(_going_for(tokens)))
    verb = next((index for index, token in enumerate(tokens) if token.verb), None)
    if verb is not None:
        return _with_verb(tokens, verb)
    if tokens[1:] and tokens[0].text in ("мне", "нам") and any(token.text == "бы" for token in clause):
        return [Token("", verb="bring"), *tokens]  # "мне бы воды"
    return _question(tokens) or _existence(tokens) or _state(tokens) or _objects_first(tokens)


def _going_for(tokens: list[Token]) -> list[Token]:
    """ "Сходи на кухню за хлебом" is "bring the bread from the kitchen"."""
    going = next((at for at, token in enumerate(tokens) if token.verb), len(tokens))
    for at, token in enumerate(tokens[going:], going):
        end = _end_of_noun(tokens, at + 1)
        if token.text == "за" and tokens[going].verb == "go" and end > at + 1 and not tokens[end - 1].has("name"):
            rest = [replace(it, prep="from") if it.prep else it for it in tokens[going + 1 : at] + tokens[end:]]
            fetching = replace(tokens[going], verb="bring")
            return tokens if any(it.verb for it in rest) else [*tokens[:going], fetching, *tokens[at + 1 : end], *rest]
    return tokens


def _with_unsaid_words(tokens: list[Token]) -> list[Token]:
    """The "is" of "которая на столе", and the "something to" of "дай попить"."""
    done: list[Token] = []
    for token in tokens:
        if token.prep and done and done[-1].has("that"):
            done.append(marked("is"))
        if token.use and any(it.verb for it in done):
            is_bare = not any(it.has("something") for it in tokens)
            done += [marked("something"), marked("purpose")] if is_bare else [marked("purpose")]
        done.append(token)
    return done


def _with_verb(tokens: list[Token], verb: int) -> list[Token]:
    lead = next(at for at, token in enumerate(tokens) if at == verb or not token.has(*_LEADING))
    start = verb - (verb > lead and tokens[verb - 1].has("not"))
    head, fronted, after = tokens[:lead] + tokens[start : verb + 1], tokens[lead:start], tokens[verb + 1 :]
    first = fronted[0] if fronted else Token("")
    if tokens[verb].has("errand") and first.prep in ("in", "on", "near"):  # "на кухне сделай фото"
        there = [Token("", verb="go"), replace(first, prep="to"), *fronted[1:], marked("and")]
        return tokens[:lead] + there + tokens[start:]
    if not (first.prep or first.has("me")) or tokens[verb].verb == "want":
        return _gapped(_objects_first(head + fronted + after))
    second = next((index for index, token in enumerate(after) if token.verb), len(after))
    fronted = [Token("", prep="to"), *fronted] if first.has("me") else fronted
    return _gapped(_objects_first(head + after[:second] + fronted + after[second:]))


def _question(tokens: list[Token]) -> list[Token]:
    asking = [token for token in tokens if token.has(*QUESTION_MARKS)]
    rest = _objects_first([token for token in tokens if token not in asking and not token.has("is", "exists")])
    if asking and asking[0].text == "что" and rest and not (rest[0].prep or rest[0].has("there", "here", "other")):
        return [marked("that"), *rest]  # with a subject it asks nothing: "что обед готов"
    return asking + rest if asking else []


def _existence(tokens: list[Token]) -> list[Token]:
    """ "Дома есть молоко", "на столе лежит книга"."""
    if lead := next((token for token in tokens if token.has("exists", "none")), None):
        others = _objects_first([token for token in tokens if not token.has("exists", "none")])
        if any(token.prep for token in others) or tokens[0] is not lead:
            return [lead, *others] if any(token.noun for token in others) else tokens
    return _place_first(tokens) if tokens and tokens[0].prep else []


def _place_first(tokens: list[Token]) -> list[Token]:
    place = _end_of_noun(tokens, 1)
    is_stated = place > 1 and tokens[place:] and tokens[place].has("is") and _end_of_noun(tokens, place + 1) > place + 1
    return [marked("exists"), *tokens[place + 1 :], *tokens[:place]] if is_stated else []


def _state(tokens: list[Token]) -> list[Token]:
    """A short adjective may come before its subject: "открыта ли дверь", "горит свет"."""
    if not tokens[1:] or tokens[0].quality not in ("open", "closed", "toggled_on", "toggled_off"):
        return []
    is_short = not tokens[0].text.endswith(("ый", "ая", "ое", "ые", "ю"))
    return [*_objects_first(tokens[1:]), marked("is"), tokens[0]] if is_short else tokens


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
    if token.text in ("с", "со") and any(it.has("instrument") and it.noun for it in following):
        return replace(token, prep="with")
    if token.has("plural") and any(it.prep in ("from", "near", "to") or it.number for it in preceding[-2:]):
        return replace(token, marks=token.marks - {"plural"})  # the genitive singular looks the same
    if token.text == "все" and not any(it.noun or it.quality or it.has("thing", "other") for it in following[:1]):
        return replace(token, marks=frozenset({"everything"}))
    return _pronoun(token, preceding)


def _pronoun(token: Token, preceding: list[Token]) -> Token:
    if token.text in ("ему", "ей"):
        return Token("him", marks=frozenset({"it"}))
    is_idle = token.has("what") and any(it.verb == "ensure" for it in preceding)  # "проверь что"
    return replace(token, marks=frozenset({"filler"})) if is_idle else token
