"""Rooms whose names are addresses, such as `mill_house.kitchen`, and the words by which people pick among them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import name_of

Words = tuple[str, ...]

_ADDRESS = re.compile(r"([^.]+)\.([^.]+)")  # a synset has two dots
SMALL_WORDS = frozenset({"the", "and", "for", "of", "s"})


@dataclass(frozen=True)
class AddressMatch:
    """`whole` if the words name a building and no room of it. `sure` unless they lack the kind of place: "Ryan's"."""

    rooms: list[str]
    whole: bool = False
    sure: bool = True


def building_of(room: str | None) -> str | None:
    """The `mill_house` of `mill_house.kitchen`. None for a room whose name is no address."""
    return found[1] if room and (found := _ADDRESS.fullmatch(room)) else None


class Addresses:
    """The rooms of a scene that have addresses. It is false in a scene that has none."""

    def __init__(self, rooms: Iterable[str]) -> None:
        self.parts: dict[str, tuple[Words, Words]] = {
            room: (_words(found[1]), _words(found[2])) for room in sorted(rooms) if (found := _ADDRESS.fullmatch(room))
        }
        self.words = {word for parts in self.parts.values() for part in parts for word in part} - SMALL_WORDS

    def __bool__(self) -> bool:
        return bool(self.parts)

    def meant(self, said: Sequence[str], among: Collection[str] | None = None) -> AddressMatch:
        if not self.parts:
            return AddressMatch([])
        words = [self._own_word(word) for word in " ".join(said).replace("_", " ").split() if word not in SMALL_WORDS]
        ranks = {
            room: rank
            for room, parts in self.parts.items()
            if words and (among is None or room in among) and (rank := _rank(set(words), *parts))
        }
        best = min(ranks.values(), default=(0, False, False))
        return AddressMatch([room for room, rank in ranks.items() if rank == best], *best[1:])

    def spoken(self, room: str) -> tuple[str, str]:
        """The room and its building, or the building alone if that says it all: "corner cafe"."""
        building, own = (" ".join(part).removeprefix("the ") for part in self.parts[room])
        alone = sum(parts[0] == self.parts[room][0] for parts in self.parts.values()) == 1
        return (building, "") if alone else (own, building)

    def _own_word(self, word: str) -> str:
        """The parser has put "corridor" for "hallway", and English for any other language."""
        forms = (word, self._synonyms.get(word), word.removesuffix("s"))
        return next((form for form in forms if form in self.words), None) or word

    @cached_property
    def _synonyms(self) -> dict[str, str]:
        return {noun: word for noun, words in lexicon().nouns.items() for word in words if word in self.words}


@lru_cache(maxsize=4096)
def _words(name: str) -> Words:
    return tuple(name_of(name).split())


def _rank(said: set[str], building: Words, room: Words) -> tuple[int, bool, bool] | None:
    """The lower the likelier: "the park" is sooner a park than Ryan Park's apartment."""
    for whole, part in enumerate((room, building)):
        if len(said) > 1 and said == set(part) - SMALL_WORDS:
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
