"""The scene, indexed, and changed as each clause would change it. Later clauses speak of that changed scene."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from planbridge_planner.planning.kinds import may_have
from planbridge_planner.task.grounding.addresses import Addresses
from planbridge_planner.task.grounding.meaning import Situation
from planbridge_scene.scene import SUPPORTS, Fact
from planbridge_scene.taxonomy import is_a, name_of

_MAX_NESTING = 64
_BESIDE_M = 2.0  # between the middles of a person and of the furniture that they are at


def own_names(things: Mapping[str, str]) -> dict[str, list[str]]:
    """Things by a name that says more than their category does: `front_door - place`, `table_4 - place`."""
    kinds, found = {category: name_of(category) for category in set(things.values())}, dict[str, list[str]]()
    for name, category in things.items():
        if not name.startswith(category):
            words = name_of(re.sub(r"\.n\.\d+|_\d+$", "", name))
            is_place = kinds[category] == "place"
            if words != kinds[category] and (" " in words or is_place or is_a(category, "place")):
                unpossessed = re.sub(r"^(\w+)s ", r"\1 ", words)  # "Anna's desk" is read as "anna desk"
                for form in {words, unpossessed, *([name_of(name)] if is_place else [])}:
                    found.setdefault(form, []).append(name)
    return found


class World:
    def __init__(self, situation: Situation) -> None:
        scene = situation.scene
        self.category = scene.things
        self.positions, self.sizes = scene.positions, scene.sizes
        self.members: defaultdict[str, list[str]] = defaultdict(list)
        for name, category in scene.things.items():
            self.members[category].append(name)
        self.support: dict[str, tuple[str, str]] = {}  # a thing's relation to what carries it, and that
        self.rooms: dict[str, str] = {}
        self.states: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        self.beside: set[Fact] = set()
        for fact in scene.facts:
            self._note(fact, True)
        for fact in scene.denied:
            self._note(fact, False)
        self.addresses = Addresses(set(self.rooms.values()))
        self.held = [name for name in situation.held if name in scene.things]
        self.stand = situation.stand
        self.people = self.of_kind("person")
        self._only_truths = not scene.denied
        self._laden: set[str] | None = None

    def _note(self, fact: Fact, true: bool) -> None:
        if len(fact) == 2:
            self.states[fact[1]][fact[0]] = true
        elif len(fact) != 3 or not true:
            return
        elif fact[0] in SUPPORTS:
            self.support[fact[1]] = (fact[0], fact[2])
        elif fact[0] == "has":
            self.support.setdefault(fact[2], ("has", fact[1]))  # what lies in their bowl is first of all in that
        elif fact[0] == "inroom":
            self.rooms[fact[1]] = fact[2]
        else:
            self.beside.add(fact)

    def apply(self, fact: Fact, true: bool) -> None:
        """Make a fact of a goal so, with what follows from it."""
        self._laden = None
        if fact[0] == "visited":
            self.stand = fact[1]
        elif fact[0] == "grasped":
            self.held = [fact[1]] if true else []
            if true:
                self.support.pop(fact[1], None)
        elif fact[0] == "has" and len(fact) == 3 and true:
            self.support[fact[2]], self.held = ("has", fact[1]), []
        else:
            self._note(fact, true)
            if len(fact) == 3 and true:
                self.held = []
                if fact[0] == "nextto" and fact[2] in self.support:
                    self.support[fact[1]] = self.support[fact[2]]

    @cached_property
    def own_names(self) -> dict[str, list[str]]:
        return own_names(self.category)

    def of_kind(self, kind: str) -> list[str]:
        return [name for category, names in self.members.items() if is_a(category, kind) for name in names]

    def is_a(self, name: str, *kinds: str) -> bool:
        return any(is_a(self.category[name], kind) for kind in kinds)

    def is_fixed(self, name: str) -> bool:
        return name in self.rooms or name not in self.category or name in self.people

    def can(self, name: str, state: str) -> bool:
        """A scene tells what opens and switches by saying that it is, or is not, open or on."""
        if state in self.states.get(name, ()):
            return True
        return self._only_truths and may_have(self.category.get(name, ""), state)

    def carriers(self, name: str) -> Iterator[tuple[str, str]]:
        for _ in range(_MAX_NESTING):  # a faulty scene may have a ring of supports
            if name not in self.support:
                return
            yield self.support[name]
            name = self.support[name][1]

    def spot(self, name: str) -> str:
        """The furniture at which a thing is found."""
        return [name, *(base for _, base in self.carriers(name))][-1]

    def room(self, name: str) -> str | None:
        return self.rooms.get(self.spot(name))

    def room_names(self) -> dict[str, str]:
        return {room: name_of(room.rstrip("0123456789")) for room in sorted(set(self.rooms.values()))}

    def contents(self, base: str) -> list[str]:
        return sorted(name for name, (_, carrier) in self.support.items() if carrier == base)

    def is_laden(self, name: str) -> bool:
        if self._laden is None:
            self._laden = {base for _, base in self.support.values()}
        return name in self._laden

    def distance(self, name: str, other: str | None) -> float:
        """Metres where the scene has positions. Otherwise only the order means something."""
        if other is None:
            return 0.0
        if name in self.positions and other in self.positions:
            return math.dist(self.positions[name], self.positions[other])
        if ("nextto", name, other) in self.beside or ("nextto", other, name) in self.beside:
            return 0.0
        return 1.0 if self.spot(name) == self.spot(other) else 5.0 if self.room(name) == self.room(other) else 20.0

    def is_beside(self, person: str, thing: str) -> bool:
        if person in self.positions and thing in self.positions and self.distance(person, thing) <= _BESIDE_M:
            return self.room(person) == self.room(thing)
        on_it = any(base == thing for _, base in self.carriers(person))
        return on_it or ("nextto", person, thing) in self.beside or ("nextto", thing, person) in self.beside

    def worn_by(self, person: str) -> list[str]:
        return sorted(fact[2] for fact in self.beside if fact[:2] == ("wearing", person) and fact[2] in self.category)

    def effort(self, name: str) -> tuple[bool, int, float]:
        """Orders things by how easily the robot gets them."""
        shut = sum(self.states.get(base, {}).get("open") is False for _, base in self.carriers(name))
        binned = any(self.is_a(base, "trash can") for _, base in self.carriers(name) if base in self.category)
        return name not in self.held, shut + 2 * binned, self.distance(name, self.stand)
