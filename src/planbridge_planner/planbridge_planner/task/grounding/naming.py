"""Things in words, as the person would name them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from planbridge_planner.task.grounding.qualities import colour_of
from planbridge_planner.task.grounding.world import World
from planbridge_planner.words.phrases import fragment, kind_to_say, listed, noun_phrase, own_name


@dataclass
class Namer:
    world: World
    language: str
    given: Mapping[str, str]  # the names that people have told

    def one(self, name: str, coloured: bool = True) -> str:
        called = self.given.get(name) or own_name(name, self.world.category.get(name, ""))
        return called or fragment("the", self.language, name=self._bare(name, coloured))

    def many(self, names: Sequence[str]) -> str:
        groups: dict[str, list[str]] = {}
        for name in names:
            groups.setdefault(self.one(name), []).append(name)
        named = [
            fragment("several", self.language, name=self._bare(alike[0]), count=len(alike)) if alike[1:] else text
            for text, alike in groups.items()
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
        return self.room(name)

    def room(self, name: str) -> str:
        room = self.world.room(name)
        return fragment("at_room", self.language, base=self.one(room)) if room else ""

    def _placed(self, name: str) -> str:
        return fragment("placed", self.language, thing=self.one(name), place=self.place(name)).strip()

    def _bare(self, name: str, coloured: bool = True) -> str:
        if name in self.world.addresses.parts:
            room, building = self.world.addresses.spoken(name)
            where = fragment("at_room", self.language, base=fragment("the", self.language, name=building))
            return fragment("placed", self.language, thing=room, place=where) if building else room
        category = kind_to_say(name, self.world.category)
        known = coloured and name in self.world.category
        return noun_phrase(category, colour_of(self.world, name) if known else None, self.language)
