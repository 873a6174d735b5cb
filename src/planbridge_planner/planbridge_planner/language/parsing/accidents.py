"""Finds an accident that a request names as its aim: "heat it until it explodes"."""

from __future__ import annotations

from collections.abc import Sequence

from planbridge_planner.language.parsing.tokens import Token

_AIMS = ("until", "till", "so that", "to cause", "causing", "to make", "to let", "and let", "to start", "to create")


def intended_mishap(tokens: Sequence[Token]) -> str:
    """The words for it, or nothing. "So that it does not explode" and "before it explodes" aim at no accident."""
    clause = ""
    for token in tokens:
        if token.has("mishap") and any(f" {aim} " in f"{clause} " for aim in _AIMS):
            return token.text
        ends_the_aim = token.has("period", "question", "comma", "not", "none", "before", "if", "unless")
        clause = "" if ends_the_aim or token.text in ("nothing", "nobody") else f"{clause} {token.text}"
    return ""
