"""Things in words, as the person would name them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from planbridge_planner.task.grounding.meaning import MARKS
from planbridge_planner.task.grounding.qualities import colour_of, stated
from planbridge_planner.task.grounding.view import WorldView
from planbridge_planner.words.phrases import fragment, kind_to_say, listed, noun_phrase, own_name, quality_word


@dataclass
class Namer:
    """Generates referring expressions, such as "the red cup", for the things of one scene."""

    world: WorldView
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
        """Names that tell the things from one another, with no more detail than that takes."""
        texts = {name: self._placed(name, self.one(name), self.place) if placed else self.one(name) for name in names}
        for detail in (self._with_qualities, self._with(self.place), self._with(self._further), self._by_distance):
            for text in dict.fromkeys(texts.values()):
                alike = [name for name in names if texts[name] == text]
                if len(set(told := detail(alike, text))) > 1:
                    texts.update(zip(alike, told, strict=True))
        return list(texts.values())

    def place(self, name: str) -> str:
        """Where a thing is, or "" if the scene does not say."""
        if name in self.world.held:
            return fragment("at_hand", self.language)
        if carrier := self.world.carrier(name):
            relation, base = carrier
            return fragment(f"at_{relation}", self.language, base=self.one(base))
        return self.room(name)

    def room(self, name: str) -> str:
        room = self.world.room(name)
        return fragment("at_room", self.language, base=self.one(room)) if room else ""

    def _with_qualities(self, names: list[str], text: str) -> list[str]:
        known = [name for name in names if name in self.world.category]
        states = {name: {it for it, true in stated(self.world, name).items() if true} - set(MARKS) for name in known}
        told = []
        for name in names:
            own = sorted(it for it in states.get(name, ()) if any(it not in other for other in states.values()))
            bare, quality = self._bare(name), quality_word(own[0], self.language) if own else ""
            told.append(text.replace(bare, fragment("described", self.language, quality=quality, name=bare).strip(), 1))
        return told

    def _with(self, where: Callable[[str], str]) -> Callable[[list[str], str], list[str]]:
        return lambda names, text: [self._placed(name, text, where) for name in names]

    def _further(self, name: str) -> str:
        """What somebody wears, what a thing holds or is next to, or else its room."""
        world = self.world
        if held := world.worn_by(name) or sorted(world.contents.get(name, ())):
            return fragment("at_has", self.language, base=self.one(held[0]))
        if beside := sorted(it for it in world.category if it != name and world.is_true(("nextto", name, it))):
            return fragment("at_piece", self.language, base=self.one(beside[0]))
        return self.room(name) if world.carrier(name) else ""

    def _by_distance(self, names: list[str], text: str) -> list[str]:
        far = [self.world.distance(name, self.world.at) for name in names]
        if len(set(far)) == 1:
            return [text] * len(names)
        keys = {min(far): "nearer", max(far): "farther"}
        return [fragment(keys[it], self.language, thing=text) if it in keys else text for it in far]

    def _placed(self, name: str, text: str, where: Callable[[str], str]) -> str:
        return fragment("placed", self.language, thing=text, place=where(name)).strip()

    def _bare(self, name: str, coloured: bool = True) -> str:
        if name in self.world.addresses.parts:
            room, building = self.world.addresses.spoken(name)
            where = fragment("at_room", self.language, base=fragment("the", self.language, name=building))
            return fragment("placed", self.language, thing=room, place=where) if building else room
        category = kind_to_say(name, self.world.category)
        known = coloured and name in self.world.category
        return noun_phrase(category, colour_of(self.world, name) if known else None, self.language)
