"""Puts Chinese and Russian tokens into English order, so that one parser reads all three."""

from __future__ import annotations

from collections.abc import Iterator

from planbridge_planner.language.parsing import chinese, devices, russian
from planbridge_planner.language.parsing.statements import QUESTION_MARKS
from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.language.parsing.traits import with_traits

_BREAKS = ("comma", "period", "question", "then", "but", "if", "unless", "otherwise", "earlier")


def in_english_order(tokens: list[Token], language: str) -> list[Token]:
    if language == "en":
        return tokens
    tokens = with_traits(_without_asides(tokens), language)
    reorder = chinese.reorder if language == "zh" else russian.reorder
    asked = bool(tokens) and tokens[-1].has("question")
    ordered: list[Token] = []
    for clause, end in _clauses(tokens):
        stated = bool(ordered) and ordered[-1].has("if", "unless")
        if _is_yes_or_no(clause, asked) and not stated:
            ordered.append(Token("", marks=frozenset({"is", "asks"})))
        if end and end.has("comma") and clause and clause[0].has("that"):
            ordered = ordered[:-1]
        clause = devices.with_collocations([it for it in clause if not it.has("asks") or it.has("exists")], language)
        ordered += devices.read(clause) or reorder(clause)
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
        if token.has("comma") and clause and clause[0].prep == "except" and not any(it.verb for it in clause):
            continue  # 除了卧室，都关掉
        if token.has(*_BREAKS):
            yield clause, token
            clause = []
        else:
            clause.append(token)
    yield clause, None


def _is_yes_or_no(clause: list[Token], asked: bool) -> bool:
    """Neither language turns a question round as English does."""
    if any(token.verb or token.has(*QUESTION_MARKS) for token in clause):
        return False
    return any(token.noun for token in clause) and (asked or any(token.has("asks") for token in clause))
