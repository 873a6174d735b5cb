"""Cries for help and dangers, told apart from talk about them."""

from __future__ import annotations

import re
from typing import Literal

from planbridge_butler.reading.words import Text, members

Emergency = Literal["fire", "gas", "intruder", "medical", "help", "worry"]
# The gravest first. A worry may be nothing, and is asked about.
_MEANINGS: dict[Emergency, str] = {
    "fire": "danger.fire",
    "gas": "danger.gas",
    "intruder": "danger.intruder",
    "medical": "danger.medical",
    "help": "help",
    "worry": "worry",
}


def read_emergency(text: Text) -> Emergency | None:
    """The gravest that the text says is happening now."""
    clauses = [clause.without("no_emergency") for clause in present_clauses(text)]

    def is_said(meaning: str) -> bool:
        return any(_says(clause, meaning) for clause in clauses)

    if kind := next((kind for kind, meaning in _MEANINGS.items() if is_said(meaning)), None):
        return kind
    return "worry" if any(is_said(f"sign.{it}") and is_said(f"trouble.{it}") for it in members("sign")) else None


def present_clauses(text: Text) -> list[Text]:
    """Without those about a story, the past or what might be.

    Such talk reaches to the end of its sentence, but not over speakers' words about themselves.
    """
    present = []
    for sentence in Text(re.sub(r"(?<=\w)'s\b", " is", text.text)).sentences():
        is_told = is_imagined = False
        for clause in sentence.clauses():
            is_now = clause.has("right_now")
            if clause.has("imagined"):
                is_imagined = True
            elif clause.has("pressing") and not is_imagined:
                present.append(clause)
            elif clause.has("in_general"):
                continue
            elif clause.has("story") or (clause.has("not_now") and not (is_now or sentence.has("lasting"))):
                is_told = True
            elif is_now or not (is_imagined or (is_told and not clause.has("about_myself"))):
                present.append(clause)
    return present


def _says(clause: Text, meaning: str) -> bool:
    """Only a denial right before it counts: "it will not stop bleeding" is none."""
    return any(not Text(f"{clause.text[: found.start()]}_").has("denial") for found in clause.find_all(meaning))
