"""Reads the names of rooms that are addresses, such as `mill_house.kitchen`, as single nouns."""

from __future__ import annotations

import re
from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.grounding.addresses import SMALL_WORDS, Addresses


def spelled_out(addresses: Addresses, text: str) -> str:
    """`mill_house.kitchen` and `Millbrook:Mill House:kitchen:stove` as people say them, the innermost first."""
    for parts in addresses.parts.values() if re.search(r"\w[.:]\w", text) else ():
        building, room = (r"(?:['’]s)?[ _-]".join(map(re.escape, part)) for part in parts)
        written = (
            rf"\b(?:(?:the )?\w+:)?(?:the )?({building})[.:]({room})\b(?::(\w[\w ]*?)(?=\W*$|[,.;]| and | then ))?"
        )
        text = re.sub(written, lambda m: " in ".join(f"the {p}" for p in m.groups()[::-1] if p), text, flags=re.I)
    return text


def joined(addresses: Addresses, tokens: list[Token]) -> list[Token]:
    """A name becomes one noun, whatever else its words can mean: "Rose and Crown", "Dorm for Oak Hill College"."""
    phrases = {f" {' '.join(part)} " for parts in addresses.parts.values() for part in parts}
    joined, start = [], 0
    while start < len(tokens):
        end = length = start + 1
        while end < len(tokens) and any(f" {_text(tokens[start : end + 1])} " in phrase for phrase in phrases):
            end += 1
            length = end if tokens[end - 1].text not in SMALL_WORDS else length
        if length > start + 1 and tokens[start].text not in SMALL_WORDS:
            joined.append(Token(text := _text(tokens[start:length]), noun=text))
            start = length
        else:
            joined.append(
                replace(tokens[start], prep="in", marks=frozenset())
                if _is_in(addresses, tokens, start)
                else tokens[start]
            )
            start += 1
    return joined


def _is_in(addresses: Addresses, tokens: list[Token], index: int) -> bool:
    """The kitchen of a house is in it, and is no container of it as a cup of tea is."""
    if not (index and tokens[index].text == "of" and not tokens[index - 1].marks and tokens[index - 1].number is None):
        return False
    following = [word for word in _text(tokens[index + 1 : index + 3]).split() if word != "the"][:1]
    return any(word in building for word in following for building, _ in addresses.parts.values())


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)
