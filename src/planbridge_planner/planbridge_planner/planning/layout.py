"""Decide where each thing ends up, moving as few as the literals allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from planbridge_planner.planning import kinds
from planbridge_planner.planning.costs import placement, written
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.planning.world import Support
from planbridge_planner.skills.effects import Literal
from planbridge_scene.scene import SUPPORTS

Move = tuple[str, str]  # (relation, target)

_ASIDE = "#aside"  # (_ASIDE, thing) asks that a thing which is in the way be moved
_ORDER = {"grasped": 0, "has": 0, "under": 0, "nextto": 1, "ontop": 2, "inside": 3, "inroom": 4}


@dataclass
class _Repair:
    position: int
    wanted: int
    options: Iterator[tuple[str, Move]]
    blame: set[str]
    thing: str = field(default="")


class GoalLayout:
    """`moves` is the result of `solve`."""

    def __init__(self, literals: list[Literal], problem: Problem) -> None:
        self.moves: dict[str, Move] = {}
        self._problem = problem
        self._world = problem.world
        self._about: dict[str, list[Literal]] = {}
        placed = {literal: found for literal in literals if (found := placement(literal[0]))}
        for literal, (relation, thing, target) in placed.items():
            for name in (thing, target) if relation in ("nextto", "under") else (thing,):
                self._about.setdefault(name, []).append(literal)
        nested = Counter(thing for (_, true), (relation, thing, _) in placed.items() if true and relation in SUPPORTS)
        stacked = {fact[1]: fact[2] for fact, true in placed if true and fact[0] == "ontop"}

        def urgency(literal: Literal) -> tuple[int, ...]:
            # Stacks from the bottom, inner containers before outer ones, carriers before a load that may ride along.
            relation, thing, target = placed[literal]
            depth = sum(1 for _ in self._world.below(thing))
            if relation == "ontop":
                return not literal[1], _ORDER[relation], _height(thing, stacked)
            return not literal[1], _ORDER[relation], self._world.is_fixed(target), -nested[target], depth

        self._wanted = sorted(placed, key=urgency)

    def solve(self) -> dict[str, Move]:
        repairs: list[_Repair] = []
        position = content = 0
        while content < len(self._wanted) or self._add_blockers():
            self._problem.budget.tick()
            position %= len(self._wanted)
            fact, true = literal = self._wanted[position]
            if self._is_true(literal):
                position, content = position + 1, content + 1
                continue
            blame = {name for thing in fact[1:] for name in self._anchors(thing)}
            blame |= {base for thing in fact[1:] for _, base in self._world.below(thing)}
            options = list(self._options(literal))
            if len(options) > 1:
                options.sort(key=self._harm)
            repairs.append(_Repair(position, len(self._wanted), iter(options), blame))
            if not self._advance(repairs):
                if fact[0] == _ASIDE:
                    raise StuckError("untouchable" if fact[1] in self._problem.untouched else "no_room", thing=fact[1])
                raise StuckError("conflict", fact=written((fact, true)))
            position, content = repairs[-1].position, 0
        return self.moves

    def _advance(self, repairs: list[_Repair]) -> bool:
        """Take the next option of the latest repair that has one and bears on the dead end."""
        blame: set[str] = set()
        while repairs:
            repair = repairs[-1]
            self.moves.pop(repair.thing, None)
            if not blame or repair.thing in blame:
                blame = repair.blame = repair.blame | blame
                if option := next(repair.options, None):
                    repair.thing = option[0]
                    self.moves[option[0]] = option[1]
                    del self._wanted[repair.wanted :]
                    return True
            repairs.pop()
        return False

    def _add_blockers(self) -> bool:
        world = self._world
        covered = [thing for thing in self.moves if world.kind(thing) not in kinds.CARRIERS]
        taken = [base for relation, base in self.moves.values() if relation == "ontop"]
        blockers = [
            other
            for base in dict.fromkeys([*covered, *(base for base in taken if world.kind(base) in kinds.STACKABLE)])
            if not world.is_fixed(base)
            for other in world.contents.get(base, ())
            if world.support[other][0] == "ontop" and other not in self.moves and not world.is_fixed(other)
            if base in self.moves or (("ontop", other, base), True) not in self._about.get(other, ())
        ]
        self._wanted += [((_ASIDE, other), True) for other in blockers]
        return bool(blockers)

    def _support(self, thing: str) -> Support | None:
        while thing in self.moves and self.moves[thing][0] == "nextto":
            thing = self.moves[thing][1]
            if thing not in self.moves:
                return self._world.beside(thing)
        support = self.moves.get(thing) or self._world.support.get(thing)
        return support if support and support[0] in SUPPORTS else None

    def _below(self, thing: str) -> Iterator[Support]:
        while support := self._support(thing):
            yield support
            thing = support[1]

    def _anchors(self, thing: str) -> Iterator[str]:
        """A thing, and each in turn that decides where it ends up."""
        while thing:
            yield thing
            thing = (self.moves.get(thing) or self._world.support.get(thing) or ("", ""))[1]

    def _is_true(self, literal: Literal) -> bool:
        fact, true = literal
        if not (placed := placement(fact)):
            return fact[1] in self.moves
        relation, thing, target = placed
        if relation == "ontop":
            shown = self._support(thing) == ("ontop", target)
        elif relation == "inside":
            shown = ("inside", target) in self._below(thing)
        elif relation == "inroom":
            shown = self._world.rooms.get([*self._anchors(thing)][-1]) == target
        else:
            shown = self.moves.get(thing) == (relation, target)
            shown |= relation == "nextto" and self.moves.get(target) == (relation, thing)
        if relation == "grasped":
            shown |= not true and thing in self._world.held and thing not in self.moves
        elif not shown and thing not in self.moves and (relation in SUPPORTS or target not in self.moves):
            links = self._world.links.get(thing, ())
            shown = fact in links or (relation == "nextto" and (relation, target, thing) in links)
        return shown == true

    def _options(self, literal: Literal) -> Iterator[tuple[str, Move]]:
        for thing, move in self._candidates(literal):
            free = thing not in self.moves and not self._world.is_fixed(thing) and thing not in self._problem.untouched
            if free and thing not in self._anchors(move[1]):
                yield thing, move
            elif free:
                # The target has to get out from inside or on top of the thing first.
                between = list(takewhile(thing.__ne__, self._anchors(move[1])))[::-1]
                for name in (name for name in between if name not in self.moves and not self._world.is_fixed(name)):
                    yield from ((name, place) for place in self._own_places(name, thing))

    def _own_places(self, thing: str, carrier: str) -> Iterator[Move]:
        for place in islice(self._aside(thing), 4):
            if thing not in self._problem.untouched and not {thing, carrier} & set(self._anchors(place[1])):
                yield place

    def _candidates(self, literal: Literal) -> Iterator[tuple[str, Move]]:
        fact, true = literal
        relation, thing, target = placement(fact) or (_ASIDE, fact[1], "")
        if relation == _ASIDE:
            yield from ((thing, place) for place in [*islice(self._aside(thing), 4), self._world.support[thing]])
        elif not true:
            chain = [*self._anchors(thing)] if relation in ("inside", "inroom") else [thing]
            for name in chain[: chain.index(target)] if target in chain else chain:
                places = (place for place in self._aside(name) if target not in self._anchors(place[1]))
                places = (place for place in places if relation != "inroom" or self._world.room(place[1]) != target)
                if relation in ("nextto", "under"):
                    places = (place for place in sorted(places, key=lambda place: place == self._support(target)))
                yield from ((name, place) for place in islice(places, 4))
        elif relation == "inroom":
            places = (place for place in self._problem.parking(thing) if self._world.room(place[1]) == target)
            yield from ((name, place) for place in islice(places, 3) for name in self._anchors(thing))
        elif relation == "inside":
            yield from ((name, (relation, target)) for name in self._anchors(thing))
            # Wanted inside two things, it may have to go into the other, and that into this one.
            others = (fact[2] for fact, true in self._about[thing] if true and fact[:2] == ("inside", thing))
            yield from ((thing, (relation, other)) for other in others if other != target)
        else:
            while relation == "ontop" and thing in self.moves and self.moves[thing][0] == "nextto":
                thing = self.moves[thing][1]
            yield thing, (relation, target)
            if relation == "nextto" and (self._world.is_fixed(thing) or len(self._about[thing]) > 1):
                yield target, (relation, thing)

    def _aside(self, thing: str) -> Iterator[Support]:
        """Where a thing can be set aside: best where the goal wants it anyway, or on the furniture below it."""
        world = self._world
        for fact, true in self._about.get(thing, ()):
            if true and fact[0] in SUPPORTS and fact[1] == thing and (fact[0], fact[2]) != world.support.get(thing):
                yield fact[0], fact[2]
        furniture = next((support for support in world.below(thing) if world.is_fixed(support[1])), None)
        if furniture and furniture != world.support.get(thing):
            yield furniture
        yield from self._problem.parking(world.at if thing in world.held else thing)

    def _harm(self, option: tuple[str, Move]) -> int:
        """How many of the literals about a thing an option would undo."""
        thing, move = option
        met = [literal for literal in self._about.get(thing, ()) if self._is_true(literal)]
        self.moves[thing] = move
        harm = sum(not self._is_true(literal) for literal in met)
        del self.moves[thing]
        return harm


def _height(thing: str, stacked: dict[str, str]) -> int:
    below = {thing}
    while thing in stacked and stacked[thing] not in below:
        below.add(thing := stacked[thing])
    return len(below)
