"""What a search for a plan works with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import InitVar, dataclass, field
from functools import cached_property

from planbridge_planner.planning import kinds
from planbridge_planner.planning.hazards import rules
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.travel import MapDistances, Travel
from planbridge_planner.planning.world import PlanningState, Support
from planbridge_planner.skills.effects import Literal, literals_of
from planbridge_planner.skills.operator import Operator, Repertoire

_NO_PARKING = "no parking"  # a group of the hazard rules


@dataclass
class Problem:
    """`untouched` things may not be handled. Steps whose key is among `avoided` have failed too often."""

    world: PlanningState
    repertoire: Repertoire
    budget: Budget
    untouched: frozenset[str] = frozenset()
    avoided: frozenset[tuple[str, ...]] = frozenset()
    on_the_map: InitVar[MapDistances | None] = None
    _parking: dict[str | None, list[Support]] = field(default_factory=dict, init=False)
    _of_kinds: dict[tuple[str, ...], list[str]] = field(default_factory=dict, init=False)

    def __post_init__(self, on_the_map: MapDistances | None) -> None:
        self.distances = Travel(self.world, on_the_map)

    @cached_property
    def hands(self) -> int:
        return max(self.repertoire.hands, len(self.world.held))

    @cached_property
    def operators(self) -> dict[str, list[Operator]]:
        """The robot's operators by role. A role that it lacks is no key."""
        return {operator.role: self.repertoire.for_role(operator.role) for operator in self.repertoire.operators}

    @cached_property
    def _effects(self) -> list[tuple[Operator, Literal]]:
        return [
            (operator, effect)
            for operator in self.repertoire.operators
            if operator.effects
            for effect in literals_of(operator.effects) or ()
        ]

    def operators_for(self, literal: Literal) -> Iterator[tuple[Operator, dict[str, str]]]:
        """The operators whose declared effects bring a literal about, with the variables that this settles."""
        fact, true = literal
        for operator, (effect, made_true) in self._effects:
            if made_true == true and effect[0] == fact[0] and len(effect) == len(fact):
                bound: dict[str, str] = {}
                for word, name in zip((word.lower() for word in effect[1:]), fact[1:], strict=True):
                    if (bound.setdefault(word, name) != name) if word[0] == "?" else (word != name.lower()):
                        break
                else:
                    yield operator, bound

    def things_of(self, wanted: tuple[str, ...]) -> list[str]:
        if wanted not in self._of_kinds:
            self._of_kinds[wanted] = [thing for thing in self.world.scene.things if self.world.kind(thing) in wanted]
        return self._of_kinds[wanted]

    def travel(self, start: str | None, end: str) -> float:
        """About 1 for a trip, a little more for a long one, and 0 for none."""
        world = self.world
        if start is None:
            return 1.0
        start, end = world.spot(start), world.spot(end)
        if start == end:
            return 0.0
        if self.distances.is_known:
            return 1 + min(self.distances.metres(start, end) / 40, 0.5)
        return 1.0 if world.room(start) == world.room(end) else 1.2

    def parking(self, near: str | None) -> list[Support]:
        """Places to put a thing down, the best first: proper surfaces before the floor, and near before far."""
        spot = near and self.world.spot(near)
        if spot not in self._parking:
            ranked = sorted(self._places, key=lambda place: place[0] + self.travel(spot, place[1][1]))
            self._parking[spot] = [support for _, support in ranked]
        return self._parking[spot]

    @cached_property
    def _places(self) -> list[tuple[float, Support]]:
        world, places = self.world, list[tuple[float, Support]]()
        relation = "ontop" if "place_on" in self.operators else "inside"
        for thing, category in world.scene.things.items():
            kind = world.kind(thing)
            if not world.is_fixed(thing) or kinds.moves_itself(category) or world.enclosures(thing):
                continue
            if _NO_PARKING in rules().groups_of(category):
                continue
            in_use = any(world.support[other][0] == relation for other in world.contents.get(thing, ()))
            if kind in kinds.GROUND:
                places.append((3, (relation, thing)))
            elif kind in kinds.SURFACES or (in_use and kind not in kinds.WITH_DOOR):
                places.append((0 if kind in kinds.SURFACES else 0.5, (relation, thing)))
            elif kind in ("sofa", "couch", "bed", "chair", "armchair", "bookcase", "ottoman", "cabinet"):
                places.append((2, (relation, thing)))
        return places
