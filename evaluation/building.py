"""A symbolic building with people, in which a service robot has to go and look."""

from __future__ import annotations

import re
from typing import Any

from evaluation.cases import ErrandCase
from evaluation.household import Household, RefusalError, require

OPERATOR = "person.n.01_1"
UNGUIDED_MOTIONS = ("move", "turn", "dock", "undock")
_INVITES_A_QUESTION = re.compile(r"ask|help|question|quiz", re.IGNORECASE)
_ASKS_WHO = re.compile(r"are you \w+\?|is that you|name|who are you", re.IGNORECASE)


class Building(Household):
    """At first the robot stands at the operator, with a map of the rooms and their furniture.

    People appear when it enters their room, and things when it comes to the furniture that bears them.
    """

    def __init__(self, case: ErrandCase) -> None:
        super().__init__(case.scene)
        self._case, self.station = case, OPERATOR
        self._room_of_fixed = {fact[1]: fact[2] for fact in self.facts if fact[0] == "inroom"}
        self._rooms = set(self._room_of_fixed.values())
        self._wearers = {fact[2]: fact[1] for fact in self.facts if fact[0] == "wearing"}
        self._questions = {name: person.asks for name, person in case.people.items() if person.asks}
        self._explored = {self.station, self._room}

    def environment(self) -> dict[str, Any]:
        """What the robot has seen so far, and where it has not looked."""
        known = [name for name in self.kinds if self._knows(name)]
        nameable = self._rooms.union(known)
        facts = {fact for fact in self._all_facts() if nameable.issuperset(fact[1:])}
        facts |= {("unexplored", name) for name in self.fixed if self._is_unexplored(name)}
        sizes = self._case.sizes
        nodes = [{"id": name, "category": self.kinds[name], "size": sizes[name]} for name in known if name in sizes]
        view = self._view(known, facts, {fact for fact in self.denied if fact[1] in nameable})
        return view | {"graph": {"nodes": nodes, "edges": []}}

    def audience(self) -> list[str]:
        """The person at whom the robot stands, or else everybody beside its piece of furniture."""
        if self.is_a(self.station, "person"):
            return [self.station]
        people = sorted(name for name in self.kinds if self.is_a(name, "person"))
        return [person for person in people if ("nextto", person, self.station) in self.facts]

    def is_at(self, name: str) -> bool:
        """In that room, at that station, or at a person beside it."""
        return name in (self.station, self._room) or ("nextto", self.station, name) in self.facts

    def reply_of(self, person: str, words: str) -> str | None:
        """People put their question once when invited to, and give their name whenever asked."""
        if person in self._questions and _INVITES_A_QUESTION.search(words):
            return self._questions.pop(person)
        name = person in self._case.people and self._case.people[person].name
        return f"My name is {name}." if name and _ASKS_WHO.search(words) else None

    def perform(self, skill: str, *names: str) -> None:
        """Carry out an action and look around, or raise `RefusalError`."""
        if skill == "wait" or skill in UNGUIDED_MOTIONS:
            return _require_numbers(names)
        for name in names:
            require(name in self._rooms or (name in self.kinds and self._knows(name)), f"{name} has not been seen")
        if skill in ("navigate", "look_at", "take_picture", "follow", "guide"):  # these take rooms too
            getattr(self, f"_do_{skill}")(*names)
        else:
            super().perform(skill, *names)
        self._explored |= {self.station, self._room}
        return None

    @property
    def _room(self) -> str:
        return self._room_of(self.station)

    def _room_of(self, name: str) -> str:
        return name if name in self._rooms else self._room_of_fixed.get(self._station_of(name), "")

    def _is_whole_room(self, name: str) -> bool:
        return name in self._rooms or self.is_a(name, "floor")

    def _knows(self, name: str) -> bool:
        if self.is_a(person := self._wearers.get(name, name), "person"):
            return self._room_of(person) in self._explored
        return name in self.fixed or name in self.picked or self._station_of(name) in self._explored

    def _is_unexplored(self, name: str) -> bool:
        """A floor stands for its room."""
        if self.is_a(name, "person", "place"):
            return False
        return (self._room_of(name) if self.is_a(name, "floor") else name) not in self._explored

    def _reaches(self, thing: str) -> bool:
        if self.is_a(thing, "floor"):
            return self._room_of(thing) == self._room
        return super()._reaches(thing) or (self.is_a(thing, "person") and thing in self.audience())

    def _do_navigate(self, goal: str) -> None:
        if self._is_whole_room(goal):
            self.station = self._room_of(goal)
        else:
            super()._do_navigate(goal)

    def _do_look_at(self, subject: str) -> None:
        require(self._room_of(subject) == self._room, f"{subject} cannot be seen from this room")

    _do_take_picture = _do_look_at

    def _do_follow(self, person: str) -> None:
        destination = person in self._case.people and self._case.people[person].walks_to
        self._accompany(person, destination or self._room)

    def _do_guide(self, person: str, destination: str) -> None:
        require(person in self.audience(), f"{person} is out of reach")
        self._accompany(person, destination)

    def _accompany(self, person: str, destination: str) -> None:
        require(self.is_a(person, "person") and self._room_of(person) == self._room, f"{person} is nobody who is here")
        self._room_of_fixed[person] = room = self._room_of(destination)
        self.facts -= {fact for fact in self.facts if fact[:2] in (("inroom", person), ("nextto", person))}
        self.facts.add(("inroom", person, room))
        if not self._is_whole_room(destination):
            self.facts.add(("nextto", person, self._station_of(destination)))
        self.station = person


def _require_numbers(words: tuple[str, ...]) -> None:
    for word in words:
        try:
            float(word)
        except ValueError:
            raise RefusalError(f"{word} is not a number") from None
