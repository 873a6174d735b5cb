"""Shut each door that the robot opened, as soon as nothing more needs it."""

from __future__ import annotations

from collections.abc import Hashable

from planbridge_planner.planning.builder import PlanBuilder


class DoorClosing:
    """`kept` doors stay open for a later stage. Unless it is `active`, it shuts none."""

    def __init__(self, builder: PlanBuilder, kept: frozenset[str], *, active: bool = True) -> None:
        self._builder = builder
        self._world = builder.world
        self._kept = kept
        self._users: dict[str, set[Hashable]] = {}
        self._used: dict[Hashable, list[str]] = {}
        self._operators = builder.problem.operators.get("close", []) if active else []

    def expect(self, user: Hashable, thing: str, *, inside_too: bool = False) -> None:
        """Keep the doors around a thing open until `release(user)`."""
        for door in [*self._world.enclosures(thing), *([thing] if inside_too else [])]:
            self._users.setdefault(door, set()).add(user)
            self._used.setdefault(user, []).append(door)

    def release(self, user: Hashable) -> None:
        """Also shuts what can be shut from here with the hands as they are."""
        world = self._world
        for door in self._used.pop(user, ()):
            self._users[door].discard(user)
        if all(map(self._users.get, world.owed)) or not self.can_shut_now():
            return
        due = self._due()
        for door in due:
            around_an_open_one = any(other in world.owed and door in world.enclosures(other) for other in due)
            accessible = world.in_reach(door) and not any(map(world.is_shut, world.enclosures(door)))
            if accessible and not self._users.get(door) and not around_an_open_one:
                self._builder.act_on("close", door)

    def shut_for_carrying(self, thing: str) -> None:
        if thing in self._world.owed and thing in self._due() and not self._users.get(thing) and not self._world.held:
            self._builder.act_on("close", thing)

    def can_shut_now(self) -> bool:
        free_hand = len(self._world.held) < self._builder.problem.hands
        return any(free_hand or not operator.needs_free_hand for operator in self._operators)

    def shut_all(self) -> None:
        while due := self._due():
            self._builder.act_on("close", due[0])

    def _due(self) -> list[str]:
        """The innermost first."""
        world = self._world
        due = [door for door in world.owed if door not in self._kept] if self._operators else []
        return sorted(due, key=lambda door: (-len(world.enclosures(door)), not world.in_reach(door)))
