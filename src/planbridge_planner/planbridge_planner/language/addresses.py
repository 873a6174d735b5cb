"""Rooms whose names are addresses, such as `mill_house.kitchen`, and the words by which people pick among them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from planbridge_scene.taxonomy import name_of

from .parsing.tokens import Token

Words = tuple[str, ...]

_ADDRESS = re.compile(r"([^.]+)\.([^.]+)")  # a synset has two dots
_SMALL_WORDS = frozenset({"the", "and", "for", "of", "s"})


@dataclass(frozen=True)
class Meant:
    """`whole` if the words name a building and no room of it. `sure` unless they lack the kind of place: "Ryan's"."""

    rooms: list[str]
    whole: bool = False
    sure: bool = True


def building_of(room: str | None) -> str | None:
    return found[1] if room and (found := _ADDRESS.fullmatch(room)) else None


class Addresses:
    """It is false in a scene that has none."""

    def __init__(self, rooms: Iterable[str]) -> None:
        self.parts: dict[str, tuple[Words, Words]] = {
            room: (_words(found[1]), _words(found[2])) for room in sorted(rooms) if (found := _ADDRESS.fullmatch(room))
        }
        self.words = {word for parts in self.parts.values() for part in parts for word in part} - _SMALL_WORDS

    def __bool__(self) -> bool:
        return bool(self.parts)

    def meant(self, said: Sequence[str], among: Collection[str] | None = None) -> Meant:
        words = [word if word in self.words else word.removesuffix("s") for word in said if word not in _SMALL_WORDS]
        ranks = {
            room: rank
            for room, parts in self.parts.items()
            if words and (among is None or room in among) and (rank := _rank(set(words), *parts))
        }
        best = min(ranks.values(), default=(0, False, False))
        return Meant([room for room, rank in ranks.items() if rank == best], *best[1:])

    def joined(self, tokens: list[Token]) -> list[Token]:
        """A name becomes one noun, whatever else its words can mean: "Rose and Crown", "Dorm for Oak Hill College"."""
        phrases = {f" {' '.join(part)} " for parts in self.parts.values() for part in parts}
        joined, start = [], 0
        while start < len(tokens):
            end = length = start + 1
            while end < len(tokens) and any(f" {_text(tokens[start : end + 1])} " in phrase for phrase in phrases):
                end += 1
                length = end if tokens[end - 1].text not in _SMALL_WORDS else length
            if length > start + 1 and tokens[start].text not in _SMALL_WORDS:
                joined.append(Token(text := _text(tokens[start:length]), noun=text))
                start = length
            else:
                joined.append(tokens[start])
                start += 1
        return joined

    def spoken(self, room: str) -> tuple[str, str]:
        """The room and its building, or the building alone if that says it all: "corner cafe"."""
        building, own = (" ".join(part).removeprefix("the ") for part in self.parts[room])
        alone = sum(parts[0] == self.parts[room][0] for parts in self.parts.values()) == 1
        return (building, "") if alone else (own, building)


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


@lru_cache(maxsize=4096)
def _words(name: str) -> Words:
    return tuple(name_of(name).split())


def _rank(said: set[str], building: Words, room: Words) -> tuple[int, bool, bool] | None:
    """The lower the likelier: "the park" is sooner a park than Ryan Park's apartment."""
    for whole, part in enumerate((room, building)):
        if len(said) > 1 and said == set(part) - _SMALL_WORDS:
            return whole, bool(whole), True
    for whole, part in enumerate((room, building)):
        if said <= set(part) and _head(part) in said:
            return 2 + whole, bool(whole), True
    for whole, part in enumerate((room, building)):
        if said <= set(part):
            return 4 + whole, bool(whole), False
    return (6, False, _head(room) in said) if said <= {*building, *room} else None


def _head(part: Words) -> str:
    """The kind of place: the dorm for a college is a dorm."""
    return next(
        (part[index - 1] for index, word in enumerate(part) if index and word in ("for", "of")), "".join(part[-1:])
    )
