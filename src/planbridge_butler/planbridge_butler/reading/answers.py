"""Answers on which much depends. Each counts only if the whole of it is known to mean that."""

from __future__ import annotations

from collections.abc import Iterable

from planbridge_butler.reading.words import Text


def is_all_right(text: Text, names: Iterable[str] = ()) -> bool:
    """A clear all-right. It may hold one of `names`, as in "Ann is fine"."""
    for name in names:
        if found := text.mentions(name):
            rest = text.text[found.end() :].replace("'s", " is", 1)
            text = Text(f"{text.text[: found.start()]}{'she' if rest.startswith(' is') else ''}{rest}")
    return text.has("answer.fine") and text.is_made_of("answer.fine", "answer.aside") and not is_asked_back(text)


def is_asked_back(text: Text) -> bool:
    """As in "erase it?", which agrees to nothing. "Could you erase it?" is a request."""
    return text.text.endswith("?") and not text.has("polite_question")


def is_no_answer(text: Text) -> bool:
    """Such as "pardon?", or a bare "yes", which may be to the offer of help."""
    return text.is_made_of("answer.unheard")


def is_only(text: Text, *meanings: str) -> bool:
    """It has one of these meanings, and nothing else but politeness."""
    return text.has(*meanings) and text.is_made_of(*meanings, "politeness")
