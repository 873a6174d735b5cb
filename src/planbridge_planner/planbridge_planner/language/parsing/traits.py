"""Gathers a person's posture and clothes into their token: 穿红衣服的人, "человек, который машет"."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.task.descriptions import NotUnderstoodError
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a

_ENDS = ("period", "question", "then", "if", "otherwise", "modifier")


def with_traits(tokens: list[Token], language: str) -> list[Token]:
    """The tokens, with the words that describe a person folded into that person's token."""
    tokens = [new for token in _whoever(tokens, language) for new in _anybody(token, language)]
    at = 0
    while at < len(tokens):
        if is_a_person(tokens[at]):
            tokens, at = _gather(tokens, at, language)
        at += 1
    return [replace(it, postures=()) if not is_a_person(it) else it for it in tokens]


def is_a_person(token: Token) -> bool:
    """Whether the token's noun is a kind of person, by the taxonomy."""
    return bool(token.noun) and is_a(token.noun, "person")


def _anybody(token: Token, language: str) -> list[Token]:
    table = lexicon(language).somebody
    if kind := next((kind for kind in ("anybody", "nobody") if token.text in table.get(kind, ())), None):
        return [marked("a" if kind == "anybody" else "none"), Token(token.text, noun="person")]
    return [token]


def _whoever(tokens: list[Token], language: str) -> list[Token]:
    """ "Тот, кто машет" is the person who waves."""
    those, done = lexicon(language).somebody.get("the_one", ()), list[Token]()
    for token in tokens:
        before = next((at for at in (-1, -2) if len(done) >= -at and not done[at].has("comma")), 0)
        if token.has("who") and before and (head := done[before].text) in (*those, "всех", "всем"):
            every = [] if head in those else [marked("all")]
            done[before:] = [*every, Token(head, noun="person"), marked("that")]
        else:
            done.append(token)
    return done


def _gather(tokens: list[Token], head: int, language: str) -> tuple[list[Token], int]:
    """The tokens without the person's traits, and where the person then stands."""

    start, end = _reach(tokens, head, language)
    before, postures, clothes = _without_traits(tokens[start:head], language)
    after, more_postures, more_clothes = _without_traits(tokens[head + 1 : end], language)
    postures, clothes = postures + more_postures, clothes or more_clothes
    if language == "zh":
        before = _with_the_place_last(before, has_traits=bool(postures or clothes))
    else:
        after = _without_who_is(after, has_traits=bool(postures or clothes))
    said = ("" if language == "zh" else " ").join(
        it.text for it in tokens[start:end] if it is tokens[head] or not any(it is kept for kept in (*before, *after))
    )
    person = replace(tokens[head], text=said.strip(" ,").replace(" ,", ","), postures=postures, clothes=clothes)
    return [*tokens[:start], *before, person, *after, *tokens[end:]], start + len(before)


def _reach(tokens: list[Token], head: int, language: str) -> tuple[int, int]:
    """Where the words that may describe a person start and end."""

    def is_beyond(token: Token) -> bool:
        return bool(token.verb) or token.has(*_ENDS) or is_a_person(token)

    def may_lead(token: Token) -> bool:
        return not is_beyond(token) and (bool(token.postures) if language == "ru" else not token.has("comma"))

    start = next((at for at in range(head, 0, -1) if not may_lead(tokens[at - 1])), 0)
    return start, next((at for at in range(head + 1, len(tokens)) if is_beyond(tokens[at])), len(tokens))


def _without_who_is(after: list[Token], has_traits: bool) -> list[Token]:
    opening = next((at for at, it in enumerate(after) if not it.has("comma", "that")), len(after))
    if any(it.has("that") for it in after[:opening]):
        return [it for it in after[opening:] if not it.has("is")]
    return after[opening:] if has_traits else after


def _without_traits(tokens: list[Token], language: str) -> tuple[list[Token], tuple[str, ...], tuple[str, ...]]:
    kept: list[Token] = []
    postures: tuple[str, ...] = ()
    clothes: tuple[str, ...] = ()
    at = 0
    while at < len(tokens):
        length, worn = (0, ()) if clothes else _worn(tokens[at : at + 5], language)
        if length or tokens[at].postures:
            postures, clothes = postures + tokens[at].postures, clothes or worn
            if kept and kept[-1].has("not"):
                raise NotUnderstoodError(f"{kept[-1].text} {tokens[at].text}")
            if kept and (kept[-1].has("and") or kept[-1].text in ("在", "正在", "是")):
                kept.pop()
        else:
            kept.append(tokens[at])
        at += length or 1
    return kept, postures, clothes


def _worn(tokens: list[Token], language: str) -> tuple[int, tuple[str, ...]]:
    """How many tokens say what is worn, and its colour and kind."""
    if tokens[0].text not in lexicon(language).somebody["wearing"]:
        return 0, ()
    colour, length = list[str](), 0
    for at, token in enumerate(tokens[1:], 2):
        if token.quality in lexicon().colours and not colour:
            colour, length = [token.quality], at
        elif token.noun == "clothes":
            return (at, (*colour,)) if colour else (0, ())
        elif token.noun and (token.noun in lexicon().somebody["clothes"] or is_a(token.noun, "clothing")):
            return at, (*colour, *token.noun.split())
        elif token.noun:
            return 0, ()  # "в красной комнате"
        elif not token.has("owner", "classifier") and token.text != "着":
            break
    return length, (*colour,)


def _with_the_place_last(before: list[Token], has_traits: bool) -> list[Token]:
    """在 厨房 的 那个 becomes 厨房 里 的, the form in which a place describes a noun."""
    if not (has_traits or any(it.has("owner") for it in before[-3:])):
        return before
    while before and (before[-1].has("owner", "the", "classifier", "filler") or before[-1].number == 1):
        before = before[:-1]
    place = len(before) - 1 - bool(before and before[-1].has("locality"))
    if place < 0 or not before[place].noun:
        return before
    lead = before[: place - 1] if place and before[place - 1].prep == "at" else before[:place]
    locality = before[place + 1 :] or [Token("", prep="at", marks=frozenset({"locality"}))]
    return [*lead, before[place], *locality, marked("owner")]
