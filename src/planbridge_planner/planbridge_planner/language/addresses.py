"""Rooms whose names are addresses, such as `mill_house.kitchen`, and the words by which people pick among them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from planbridge_scene.taxonomy import name_of

from .lexicon import lexicon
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
        if not self.parts:
            return Meant([])
        words = [self._own_word(word) for word in " ".join(said).replace("_", " ").split() if word not in _SMALL_WORDS]
        ranks = {
            room: rank
            for room, parts in self.parts.items()
            if words and (among is None or room in among) and (rank := _rank(set(words), *parts))
        }
        best = min(ranks.values(), default=(0, False, False))
        return Meant([room for room, rank in ranks.items() if rank == best], *best[1:])

    def spelled_out(self, text: str) -> str:
        """`mill_house.kitchen` and `Millbrook:Mill House:kitchen:stove` as people say them, the innermost first."""
        for parts in self.parts.values() if re.search(r"\w[.:]\w", text) else ():
            building, room = (r"(?:['’]s)?[ _-]".join(map(re.escape, part)) for part in parts)
            written = (
                rf"\b(?:(?:the )?\w+:)?(?:the )?({building})[.:]({room})\b(?::(\w[\w ]*?)(?=\W*$|[,.;]| and | then ))?"
            )
            text = re.sub(written, lambda m: " in ".join(f"the {p}" for p in m.groups()[::-1] if p), text, flags=re.I)
        return text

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
                joined.append(
                    replace(tokens[start], prep="in", marks=frozenset())
                    if self._is_in(tokens, start)
                    else tokens[start]
                )
                start += 1
        return joined

    def spoken(self, room: str) -> tuple[str, str]:
        """The room and its building, or the building alone if that says it all: "corner cafe"."""
        building, own = (" ".join(part).removeprefix("the ") for part in self.parts[room])
        alone = sum(parts[0] == self.parts[room][0] for parts in self.parts.values()) == 1
        return (building, "") if alone else (own, building)

    def _is_in(self, tokens: list[Token], index: int) -> bool:
        """The kitchen of a house is in it, and is no container of it as a cup of tea is."""
        if not (
            index and tokens[index].text == "of" and not tokens[index - 1].marks and tokens[index - 1].number is None
        ):
            return False
        following = [word for word in _text(tokens[index + 1 : index + 3]).split() if word != "the"][:1]
        return any(word in building for word in following for building, _ in self.parts.values())

    def _own_word(self, word: str) -> str:
        """The parser has put "corridor" for "hallway", and English for any other language."""
        forms = (word, self._synonyms.get(word), word.removesuffix("s"))
        return next((form for form in forms if form in self.words), None) or word

    @cached_property
    def _synonyms(self) -> dict[str, str]:
        return {noun: word for noun, words in lexicon().nouns.items() for word in words if word in self.words}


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
