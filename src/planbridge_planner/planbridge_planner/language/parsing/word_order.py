"""Puts Chinese and Russian tokens into English order, so that one parser reads all three."""

from __future__ import annotations

from collections.abc import Iterator

from planbridge_planner.language.parsing import chinese, devices, russian
from planbridge_planner.language.parsing.statements import QUESTION_MARKS
from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.language.parsing.traits import with_traits

_BREAKS = ("comma", "period", "question", "then", "but", "if", "unless", "otherwise", "earlier")

Clause = tuple[list[Token], Token | None]  # its words, and what ends it


def in_english_order(tokens: list[Token], language: str) -> list[Token]:
    """Reorder a whole text clause by clause, and mark its yes-or-no questions. English is returned as it is."""
    if language == "en":
        return tokens
    tokens = with_traits(_without_asides(tokens), language)
    asked = bool(tokens) and tokens[-1].has("question")
    ordered: list[Token] = []
    for clause, end in _without_complaints(list(_clauses(tokens))):
        if _is_yes_or_no(clause, asked) and not any(it.has("if", "unless") for it in ordered[-1:]):
            ordered.append(Token("", marks=frozenset({"is", "asks"})))
        ordered += _reordered(clause, language)
        ordered += [marked("then") if end.has("earlier") else end] if end else []
    return ordered


def _reordered(clause: list[Token], language: str) -> list[Token]:
    clause = devices.with_collocations([it for it in clause if not it.has("asks") or it.has("exists")], language)
    return devices.read(clause) or (chinese.reorder if language == "zh" else russian.reorder)(clause)


def _without_asides(tokens: list[Token]) -> list[Token]:
    """A "please" between commas does not end a clause."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        if len(kept) > 3 and token.has("comma") and kept[-2].has("filler") and kept[-3].has("comma"):
            del kept[-3:]
    return kept


def _without_complaints(clauses: list[Clause]) -> list[Clause]:
    """ "Темно на кухне" adds nothing to "включи свет" but its room."""
    complaints = [words for words, _ in clauses if _is_a_complaint(words)]
    rest = [(words, end) for words, end in clauses if words and words not in complaints]
    if not (complaints and rest and all(devices.read(words) for words, _ in rest)):
        return clauses
    rooms = [token for token in complaints[0] if token.is_room]
    return [(words if any(it.is_room for it in words) else rooms + words, end) for words, end in rest]


def _is_a_complaint(clause: list[Token]) -> bool:
    return any(token.has("complaint") for token in clause) and not _has_a_verb(clause)


def _has_a_verb(clause: list[Token]) -> bool:
    return any(token.verb for token in clause)


def _clauses(tokens: list[Token]) -> Iterator[Clause]:
    clause: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], Token("")], strict=False):
        if token.has("comma") and (after.has("that") or _is_unfinished(clause)):
            continue
        if token.has(*_BREAKS):
            yield clause, token
            clause = []
        else:
            clause.append(token)
    yield clause, None


def _is_unfinished(clause: list[Token]) -> bool:
    """Its verb is still to come: 除了卧室, or "книгу, которая на столе"."""
    spares_a_room = clause and clause[0].prep == "except" and any(token.is_room for token in clause)
    is_opened = spares_a_room or any(token.has("that") for token in clause)
    return bool(is_opened) and not _has_a_verb(clause)


def _is_yes_or_no(clause: list[Token], asked: bool) -> bool:
    """Neither language turns a question round as English does."""
    if any(token.verb or token.has(*QUESTION_MARKS) for token in clause):
        return False
    return any(token.noun for token in clause) and (asked or any(token.has("asks") for token in clause))
