"""Things in words, as the person would name them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from planbridge_scene.taxonomy import name_of

from ..lexicon import lexicon
from ..phrases import fragment, listed
from .nouns import Fit, fit_of
from .qualities import colour_of
from .world import World


@dataclass
class Namer:
    world: World
    language: str

    def one(self, name: str, coloured: bool = True) -> str:
        return fragment("the", self.language, name=self._bare(name, coloured))

    def many(self, names: Sequence[str]) -> str:
        counts = Counter(map(self._bare, names))
        named = [
            fragment("the" if count == 1 else "several", self.language, name=name, count=count)
            for name, count in counts.items()
        ]
        return listed(named, self.language)

    def apart(self, names: Sequence[str], placed: bool = False) -> list[str]:
        """Names that tell the things from one another: by kind and colour, else by place, else by number."""
        plain = [self.one(name) for name in names]
        texts = [self._placed(n) if placed or plain.count(t) > 1 else t for n, t in zip(names, plain, strict=True)]
        numbers = [name.rpartition("_")[2] for name in names]
        return [f"{t} ({n})" if texts.count(t) > 1 else t for n, t in zip(numbers, texts, strict=True)]

    def place(self, name: str) -> str:
        """Where a thing is, or "" if the scene does not say."""
        if name in self.world.held:
            return fragment("at_hand", self.language)
        if name in self.world.support:
            relation, base = self.world.support[name]
            return fragment(f"at_{relation}", self.language, base=self.one(base))
        room = self.world.rooms.get(name)
        return fragment("at_room", self.language, base=self.one(room)) if room else ""

    def colour(self, colour: str) -> str:
        return lexicon(self.language).qualities.get(colour, [colour])[0]

    def _placed(self, name: str) -> str:
        return fragment("placed", self.language, thing=self.one(name), place=self.place(name)).strip()

    def _bare(self, name: str, coloured: bool = True) -> str:
        category = self.world.category.get(name, name)
        noun = _noun(category, self.language)
        colour = colour_of(self.world, name) if coloured and name in self.world.category else None
        if colour and colour not in name_of(category).split():
            return fragment("described", self.language, quality=self.colour(colour), name=noun)
        return noun


@lru_cache(maxsize=4096)
def _noun(category: str, language: str) -> str:
    if language != "en":
        fitting = [(fit_of(noun, category), words[0]) for noun, words in lexicon(language).nouns.items()]
        fit, word = min(fitting, key=lambda pair: pair[0])
        if fit == Fit.SAME:
            return word
    return name_of(category)
