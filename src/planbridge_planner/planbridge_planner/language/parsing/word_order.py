"""Puts Chinese and Russian tokens into English order, so that one parser reads all three."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from planbridge_planner.language.parsing import chinese
from planbridge_planner.language.parsing.tokens import Token, marked

_BREAKS = ("comma", "period", "question", "then", "but", "if", "unless", "otherwise", "earlier")


def in_english_order(tokens: list[Token], language: str) -> list[Token]:
    if language == "en":
        return tokens
    tokens = _without_asides(tokens)
    reorder = chinese.reorder if language == "zh" else _russian
    asked = bool(tokens) and tokens[-1].has("question")
    ordered: list[Token] = []
    for clause, end in _clauses(tokens):
        stated = bool(ordered) and ordered[-1].has("if", "unless")
        if _is_yes_or_no(clause, asked) and not stated:
            ordered.append(marked("is"))
        if end and end.has("comma") and clause and clause[0].has("that"):
            ordered = ordered[:-1]
        ordered += reorder([token for token in clause if not token.has("asks") or token.has("exists")])
        ordered += [marked("then") if end.has("earlier") else end] if end else []
    return ordered


def _without_asides(tokens: list[Token]) -> list[Token]:
    """A "please" between commas does not end a clause."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        if len(kept) > 3 and token.has("comma") and kept[-2].has("filler") and kept[-3].has("comma"):
            del kept[-3:]
    return kept


def _clauses(tokens: list[Token]) -> Iterator[tuple[list[Token], Token | None]]:
    clause: list[Token] = []
    for token in tokens:
        if token.has(*_BREAKS):
            yield clause, token
            clause = []
        else:
            clause.append(token)
    yield clause, None


def _is_yes_or_no(clause: list[Token], asked: bool) -> bool:
    """Neither language turns a question round as English does."""
    if any(
        token.verb or token.has("where", "what", "how_many", "what_colour", "holding", "skills") for token in clause
    ):
        return False
    return any(token.noun for token in clause) and (asked or any(token.has("asks") for token in clause))


def _russian(clause: list[Token]) -> list[Token]:
    """The verb may stand anywhere, and cases do what English does with prepositions."""
    tokens = [token for token in clause if not token.has("filler")]
    tokens = [_by_case(token, tokens[index + 1 : index + 3], tokens[:index]) for index, token in enumerate(tokens)]
    for index, token in reversed(list(enumerate(tokens))):
        if token.use and any(other.verb for other in tokens[:index]):  # "что-нибудь попить", "дай попить"
            bare = not any(other.has("something") for other in tokens)
            tokens[index:index] = [*([marked("something")] if bare else []), marked("purpose")]
    verb = next((index for index, token in enumerate(tokens) if token.verb), None)
    if verb is None:
        nouns = [index for index, token in enumerate(tokens) if token.noun]
        if len(nouns) == 2 and tokens[0].prep and tokens[nouns[0] + 1].has("exists", "none", "is"):
            return tokens[nouns[0] + 1 :] + tokens[: nouns[0] + 1]  # "в холодильнике есть молоко"
        return tokens
    lead = 0
    while lead < verb and tokens[lead].has("and", "before", "after", "first", "i", "so_that"):
        lead += 1
    start = verb - (verb > lead and tokens[verb - 1].has("not"))
    fronted, after = tokens[lead:start], tokens[verb + 1 :]
    second = next((index for index, token in enumerate(after) if token.verb), len(after))
    if fronted and (fronted[0].prep or fronted[0].has("me")) and tokens[verb].verb != "want":
        fronted = [Token("", prep="to"), *fronted] if fronted[0].has("me") else fronted
        return _gapped(tokens[:lead] + tokens[start : verb + 1] + after[:second] + fronted + after[second:])
    return _gapped(tokens[:lead] + tokens[start : verb + 1] + fronted + after)


def _gapped(tokens: list[Token]) -> list[Token]:
    """A recipient after the thing needs its "to": "принеси пульт мне"."""
    late = [
        i for i, token in enumerate(tokens) if i and token.has("me") and not (tokens[i - 1].verb or tokens[i - 1].prep)
    ]
    return [new for i, token in enumerate(tokens) for new in ([Token("", prep="to"), token] if i in late else [token])]


def _by_case(token: Token, following: list[Token], preceding: list[Token]) -> Token:
    if token.text in ("с", "со") and any(other.noun and other.has("instrument") for other in following):
        return replace(token, prep="with")
    if token.has("plural") and any(other.prep == "from" or other.number for other in preceding[-2:]):
        return replace(token, marks=token.marks - {"plural"})  # the genitive singular looks the same
    if token.text == "все" and not any(
        other.noun or other.quality or other.has("thing", "other") for other in following[:1]
    ):
        return replace(token, marks=frozenset({"everything"}))
    if token.has("what") and any(other.verb == "ensure" for other in preceding):
        return replace(token, marks=frozenset({"filler"}))
    return token
