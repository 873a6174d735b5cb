"""The words that a robot and its home add to the language. It says what things are called, not where they are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from planbridge_planner.language.parsing.addresses import joined, spelled_out
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.senses import in_this_building
from planbridge_planner.language.parsing.tokens import Token, tokenize
from planbridge_planner.language.parsing.word_order import in_english_order
from planbridge_planner.planning.kinds import may_have
from planbridge_planner.skills.operator import Repertoire
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.addresses import Addresses
from planbridge_planner.task.grounding.view import own_names
from planbridge_planner.task.program import Node
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, match
from planbridge_protocol.messages import Function
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_a, name_of


@dataclass
class Vocabulary:
    """`policies` is the robot's `vla_desc`, and `taught` are its lessons and appointments as they were said."""

    scene: Scene
    repertoire: Repertoire = field(default_factory=Repertoire)
    skills: Sequence[Function] = ()
    policies: Any = None
    routines: Mapping[str, Node] = field(default_factory=dict)
    taught: Sequence[str] = ()
    taught_places: Sequence[str] = ()
    taught_people: Sequence[str] = ()

    def tokens(self, text: str, language: str) -> list[Token]:
        """In English order, whatever the language."""
        text = spelled_out(self._addresses, text) if language == "en" else text
        labels = [*self._categories, *self._rooms, *self._people, *self._own_names]
        tokens = tokenize(text, language, self.scene.things, labels)
        tokens = tokens if language == "en" else in_this_building(tokens, language, self.scene, labels)
        return in_english_order(joined(self._addresses, tokens) if self._addresses else tokens, language)

    def cursor(self, tokens: list[Token], language: str) -> Cursor:
        return Cursor(tokens, language, self._compounds, self.people)

    @cached_property
    def people(self) -> set[str]:
        return {name_of(name) for name in (*self._people, *self.taught_people)}

    def names_a_room(self, noun: Noun) -> bool:
        return " ".join(noun.words) in ("room", "rooms", *lexicon().rooms) or self.has_room(noun)

    def has_room(self, noun: Noun) -> bool:
        return " ".join(noun.words) in map(name_of, self._rooms) or bool(self._addresses.meant(noun.words).rooms)

    def names_a_thing(self, noun: Noun) -> bool:
        """Whether the home has things of this name, by every word of it."""
        words = noun.words[:-1] if noun.words[1:] and noun.words[-1].isdecimal() else noun.words
        fitting = (found for found in match(words, self._categories) if found.fit <= Fit.VAGUER)
        is_known = any(set(found.unused) <= set(" ".join(lexicon().rooms).split()) for found in fitting)
        return is_known or " ".join(noun.words) in self._own_names

    def names_a_device(self, noun: Noun) -> bool:
        kinds = {category for found in match(noun.words, self._categories)[:1] for category in found.categories}
        switched = (fact[1] for fact in self.scene.facts | self.scene.denied if fact[0] == "toggled_on" and fact[1:])
        is_stated = any(self.scene.things.get(name) in kinds for name in switched)
        return is_stated or (not self.scene.denied and any(may_have(kind, "toggled_on") for kind in kinds))

    @cached_property
    def _categories(self) -> list[str]:
        return list(dict.fromkeys(self.scene.things.values()))

    @cached_property
    def _rooms(self) -> list[str]:
        return sorted({fact[2] for fact in self.scene.facts if fact[0] == "inroom" and len(fact) == 3})

    @cached_property
    def _people(self) -> list[str]:
        kinds = {category for category in self._categories if is_a(category, "person")}
        return [name for name, category in self.scene.things.items() if category in kinds]

    @cached_property
    def _own_names(self) -> list[str]:
        return [*own_names(self.scene.things), *self.taught_places]

    @cached_property
    def _compounds(self) -> set[str]:
        rooms = (name_of(room) for room in self._rooms if "_" in room and "." not in room)
        return {*map(name_of, self._categories), *self._own_names, *rooms}

    @cached_property
    def _addresses(self) -> Addresses:
        return Addresses(self._rooms)
