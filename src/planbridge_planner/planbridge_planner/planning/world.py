"""A scene and the robot in it, indexed: where plans are tried and descriptions resolved. Changes can be taken back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from planbridge_planner.planning import kinds
from planbridge_planner.planning.hazards import rules
from planbridge_scene.goals import Goal
from planbridge_scene.grounding import Grounding
from planbridge_scene.hazards.judge import Judge
from planbridge_scene.scene import SUPPORTS, Fact, RobotState, Scene
from planbridge_scene.truth import evaluate

Support = tuple[str, str]  # ("ontop" or "inside", the thing below), or ("has", a person) for a carrier

_LINKS = ("nextto", "under", "has", *SUPPORTS)
_ABSENT: Any = object()


def placed(fact: Fact) -> tuple[str, str] | None:
    """The thing that a fact puts somewhere, and what it puts it in, on, by or with."""
    if len(fact) != 3 or fact[0] not in _LINKS:
        return None
    return (fact[2], fact[1]) if fact[0] == "has" else (fact[1], fact[2])


class PlanningState:
    """`owed` are the doors that the robot found shut and has yet to shut again."""

    def __init__(self, scene: Scene, robot: RobotState, *, mobile: bool = True, owed: Iterable[str] = ()) -> None:
        self.scene = scene
        self.grounding = Grounding(scene)
        self.mobile = mobile
        self.rooms: dict[str, str] = {}
        self.support: dict[str, Support] = {}
        self.contents: dict[str, dict[str, None]] = {}
        self.links: dict[str, frozenset[Fact]] = {}
        self.states = dict.fromkeys(scene.denied, False)
        self.origin: dict[str, Support | None] = {}
        self.held = tuple(dict.fromkeys(robot.grasp))
        self.at = robot.stand
        self.near = frozenset(robot.near)
        self._trail: list[tuple[dict[Any, Any], Any, Any]] = []
        self._index(scene)
        self.owed = {door: None for door in sorted(owed) if self.states.get(("open", door))}
        self._rooms_mean_fixed = bool(self.rooms) and not self._loose_things_have_rooms()
        self._trail.clear()

    def _index(self, scene: Scene) -> None:
        on_top, others = [], []
        for fact in scene.facts:
            if len(fact) == 3 and fact[0] == "ontop":
                on_top.append(fact)
            elif len(fact) == 3 and fact[0] == "inroom":
                self.rooms[fact[1]] = min(fact[2], self.rooms.get(fact[1], fact[2]))
            elif len(fact) == 3 and fact[0] in _LINKS:
                others.append(fact)
            else:
                self.states[fact] = True
        # Of "on the plate" and "in the fridge", the plate is what carries a thing.
        for fact in [*sorted(on_top), *sorted(others)]:
            relation, thing, base = fact
            if relation not in SUPPORTS or thing in self.support:
                self._link(fact)
            elif thing not in self.held and not (
                base == thing or (thing in self.contents and self.carries(thing, base))
            ):
                self.support[thing] = (relation, base)
                self.contents.setdefault(base, {})[thing] = None

    def _loose_things_have_rooms(self) -> bool:
        """Then having one does not tell furniture from the rest. A seated person or a fitted oven proves nothing."""
        if any(thing not in self.rooms for thing in self.support):
            return False
        return not all(kinds.stays_put(self.scene.things.get(thing, "")) for thing in self.support)

    # What things are

    def kind(self, thing: str) -> str:
        """The head word of the thing's category."""
        return kinds.head_word(self.scene.things.get(thing, ""))

    @cached_property
    def judge(self) -> Judge:
        """Applies the hazard rules to this world as it is at each call."""
        return Judge(rules(), self)

    def is_fixed(self, thing: str) -> bool:
        """Whether the robot cannot carry it."""
        return thing not in self.scene.things or kinds.moves_itself(self.scene.things[thing]) or self._is_fitted(thing)

    def is_furniture(self, thing: str) -> bool:
        return self._is_fitted(thing) and not kinds.moves_itself(self.scene.things.get(thing, ""))

    def _is_fitted(self, thing: str) -> bool:
        if self._rooms_mean_fixed:
            return thing in self.rooms
        return self.kind(thing) in kinds.FIXTURES and thing not in self.support and thing not in self.origin

    def is_shut(self, thing: str) -> bool:
        """Whether it is known to be shut. A thing with no stated `open` is not."""
        return self.states.get(("open", thing)) is False

    def can(self, thing: str, state: str) -> bool:
        """A scene tells what opens and switches by saying that it is, or is not, open or on."""
        if (state, thing) in self.states:
            return True
        return not self.scene.denied and kinds.may_have(self.scene.things.get(thing, ""), state)

    def states_of(self, thing: str) -> dict[str, bool]:
        return {fact[0]: self.states[fact] for fact in self.stated(thing) if len(fact) == 2}

    def stated(self, thing: str) -> list[Fact]:
        """The entries of `states` that begin with a thing, true or not."""
        return [fact for fact in self._by_subject.get(thing, ()) if fact in self.states]

    @cached_property
    def _by_subject(self) -> dict[str, list[Fact]]:
        found: dict[str, list[Fact]] = {}
        for fact in self.states:
            if fact[1:]:
                found.setdefault(fact[1], []).append(fact)
        return found

    # Where things are

    def below(self, thing: str) -> Iterator[Support]:
        """The relation and the base of each thing that supports this one, from the nearest down."""
        while thing in self.support:
            yield self.support[thing]
            thing = self.support[thing][1]

    def above(self, thing: str) -> Iterator[str]:
        """All that is on or in the thing, at any depth."""
        waiting = [thing]
        while waiting:
            for carried in self.contents.get(waiting.pop(), ()):
                yield carried
                waiting.append(carried)

    def supports(self, thing: str) -> list[Support]:
        """What a thing rests in or on directly. A scene may state more than the one that carries it."""
        found = [self.support[thing]] if thing in self.support else []
        if links := self.links.get(thing):
            found += sorted((fact[0], fact[2]) for fact in links if fact[0] in SUPPORTS and fact[1] == thing)
        return found

    def holders(self, thing: str) -> list[Support]:
        """The people who have a thing."""
        links = self.links.get(thing)
        return sorted(("has", fact[1]) for fact in links if fact[0] == "has" and fact[2] == thing) if links else []

    def carrier(self, thing: str) -> Support | None:
        """What a thing rests in or on, or else who has it: what lies in their bowl is first of all in that."""
        return self.support.get(thing) or next(iter(self.holders(thing)), None)

    def carriers(self, thing: str) -> list[Support]:
        """All that a thing is in, on or with, the nearest first. `below` is only the pile that it is part of."""
        found, names = [], [thing]
        for name in names:
            for carrier in self.supports(name) or self.holders(name):
                if carrier[1] not in names:  # a faulty scene may have a ring
                    found.append(carrier)
                    names.append(carrier[1])
        return found

    def bottom(self, thing: str) -> str:
        """The lowest of a thing's pile, be it a floor."""
        return [thing, *(base for _, base in self.below(thing))][-1]

    def is_laden(self, thing: str) -> bool:
        """Whether anything is on it or in it."""
        return bool(self.contents.get(thing))

    def relations(self, thing: str) -> list[Fact]:
        """The facts that tie a thing to others."""
        facts: list[Fact] = [(self.support[other][0], other, thing) for other in self.contents.get(thing, ())]
        if support := self.support.get(thing):
            facts.append((support[0], thing, support[1]))
        return facts + sorted(self.links[thing]) if thing in self.links else facts

    def carries(self, carrier: str, thing: str) -> bool:
        return any(base == carrier for _, base in self.below(thing))

    def spot(self, thing: str) -> str:
        """Where the robot stands to handle a thing: the furniture that carries it, or its lowest carrier."""
        while thing in self.support and self.kind(self.support[thing][1]) not in kinds.GROUND:
            thing = self.support[thing][1]
        return thing

    def beside(self, thing: str) -> Support | None:
        """Where that comes to rest which is put next to a thing: on its support, or on the floor of its room."""
        if thing in self.support or not self.is_fixed(thing):
            return self.support.get(thing)
        floor = self._floors.get(self.rooms.get(thing)) or self._floors.get(None)
        return ("ontop", floor) if floor else None

    @cached_property
    def _floors(self) -> dict[str | None, str]:
        """By room. One that is in no room lies under them all."""
        floors = (thing for thing in self.scene.things if self.kind(thing) in kinds.GROUND)
        # Of a floor and a lawn, the floor comes last and wins.
        return {self.rooms.get(it): it for it in sorted(floors, key=lambda it: (self.kind(it) == "floor", it))}

    def room(self, thing: str | None) -> str | None:
        """That of its lowest carrier which has one."""
        room, name = None, thing or ""
        while name in self.support:
            room, name = self.rooms.get(name, room), self.support[name][1]
        room = self.rooms.get(name, room)
        if thing and not room and self.rooms and self.links:
            return next((self.rooms[base] for _, base in self.carriers(thing) if base in self.rooms), None)
        return room

    def enclosures(self, thing: str) -> list[str]:
        """All that a thing is inside of, the outermost first."""
        found, base = [], thing
        while base in self.support:
            relation, base = self.support[base]
            if relation == "inside":
                found.append(base)
        if thing in self.links:
            found += [f[2] for f in self.links[thing] if f[:2] == ("inside", thing) and f[2] not in found]
        return found[::-1]

    def in_reach(self, thing: str) -> bool:
        """Whether the robot can get at it without driving. Shut doors are not considered."""
        spot = self.spot(thing)
        if (
            not self.mobile
            or spot == self.at
            or spot in self.held
            or (thing in self.near and self.at not in self.scene.things)
        ):
            return True
        return self.kind(thing) == "floor" and self.room(self.at) == self.room(thing) is not None

    # What is true

    def holds(self, goal: Goal) -> bool:
        """Whether a grounded goal is true in this state."""
        return evaluate(goal, self.is_true)

    def is_true(self, fact: Fact) -> bool:
        predicate, *names = fact
        if len(names) == 2 and predicate in (*_LINKS, "inroom", "="):
            thing, other = names
            if predicate == "inroom":
                return self.room(thing) == other or fact in self.scene.facts
            if predicate == "ontop" and self.support.get(thing) == ("ontop", other):
                return True
            if predicate == "inside" and ("inside", other) in self.below(thing):
                return True
            links = self.links.get(thing, ())
            return (
                fact in links
                or (predicate == "nextto" and (predicate, other, thing) in links)
                or (predicate == "=" and thing == other)
            )
        if predicate == "handempty":
            return not self.held
        if len(names) == 1 and predicate == "grasped":
            return names[0] in self.held
        if len(names) == 1 and predicate == "visited":
            return names[0] in self.near or self.in_reach(names[0]) or self.room(self.at) == names[0]
        return self.states.get(fact, False)

    def as_scene(self) -> Scene:
        """As a robot would report it now."""
        resting = {(relation, thing, base) for thing, (relation, base) in self.support.items()}
        rooms = {fact for fact in self.scene.facts if fact[0] == "inroom"}
        stated = {fact for fact, true in self.states.items() if true and fact[0] != "grasped"}
        denied = {fact for fact, true in self.states.items() if not true}
        return replace(self.scene, facts=resting.union(rooms, stated, *self.links.values()), denied=denied)

    # Changes

    def mark(self) -> int:
        """A checkpoint to `rewind` to."""
        return len(self._trail)

    def rewind(self, mark: int) -> None:
        """Undo every change since the checkpoint, to backtrack."""
        while len(self._trail) > mark:
            table, key, value = self._trail.pop()
            if value is _ABSENT:
                table.pop(key, None)
            else:
                table[key] = value

    def write(self, table: dict[Any, Any], key: Any, value: Any = _ABSENT) -> None:
        """Set an entry of one of the world's tables or, with no value, remove it."""
        self._trail.append((table, key, table.get(key, _ABSENT)))
        if value is _ABSENT:
            table.pop(key, None)
        else:
            table[key] = value

    def apply(self, fact: Fact, true: bool) -> None:
        """Make a fact true or false, with all that follows from it. Whether a robot could is not asked."""
        predicate, *names = fact
        if placing := placed(fact):
            if true:
                self._place(fact, *placing)
            elif self.is_true(fact):
                self._lift(placing[0])
        elif predicate == "grasped" and len(names) == 1:
            if true or names[0] in self.held:
                (self._grasp if true else self._lift)(names[0])
        elif predicate == "visited" and len(names) == 1:
            if true and self.spot(names[0]) not in self.held:
                self.move_robot(self.spot(names[0]))
        elif predicate == "handempty":
            for thing in self.held if true else ():
                self._lift(thing)
        else:
            if fact not in self.states:
                vars(self).pop("_by_subject", None)
            self.write(self.states, fact, true)
            if predicate == "open" and not true:
                self.write(self.owed, names[0])

    def move_robot(self, spot: str | None) -> None:
        self.write(vars(self), "at", spot)
        self.write(vars(self), "near", frozenset())

    def _place(self, fact: Fact, thing: str, target: str) -> None:
        if thing == target:
            return
        if self.contents.get(thing) and self.carries(thing, target):  # which has to come off first
            was = self.support.get(thing)
            self._lift(target)
            if was:
                self._rest(target, was)
        self._lift(thing)
        if fact[0] in SUPPORTS:
            self._rest(thing, (fact[0], target))
        else:
            self._link(fact)
            if fact[0] == "nextto" and (support := self.beside(target)):
                self._rest(thing, support)

    def _lift(self, thing: str) -> None:
        """Take a thing from wherever it is, the hand included."""
        if thing not in self.origin:
            self.write(self.origin, thing, self.support.get(thing))
        if thing in self.support:
            self.write(self.contents[self.support[thing][1]], thing)
            self.write(self.support, thing)
        for fact in self.links.get(thing, ()):
            if fact[0] not in SUPPORTS or fact[1] == thing:
                self._link(fact, False)
        self.write(vars(self), "held", tuple(other for other in self.held if other != thing))

    def _grasp(self, thing: str) -> None:
        self._lift(thing)
        self.write(vars(self), "held", (*self.held, thing))

    def _rest(self, thing: str, support: Support) -> None:
        self.write(self.support, thing, support)
        self.write(self.contents.setdefault(support[1], {}), thing, None)

    def _link(self, fact: Fact, true: bool = True) -> None:
        for thing in fact[1:]:
            links = self.links.get(thing, frozenset())
            self.write(self.links, thing, links | {fact} if true else links - {fact})
