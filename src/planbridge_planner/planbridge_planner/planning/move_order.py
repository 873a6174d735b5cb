"""Put a layout's moves in an order that works and saves trips."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from planbridge_planner.planning import kinds
from planbridge_planner.planning.builder import PlanBuilder
from planbridge_planner.planning.layout import Move
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.planning.trips import Trips


class MoveSequencer:
    """Things that end up in the hand only have their surroundings cleared here. They are picked up last."""

    def __init__(self, moves: dict[str, Move], builder: PlanBuilder, deliver: Callable[[str, Move], None]) -> None:
        self._builder = builder
        self._world = builder.world
        self._deliver = deliver
        self._moves = moves
        self._pending = {thing: move for thing, move in moves.items() if move[0] != "grasped"}
        self._arrivals: dict[str, set[str]] = {}
        for thing, (_, target) in self._pending.items():
            self._arrivals.setdefault(target, set()).add(thing)

    def run(self) -> None:
        set_aside: set[str] = set()
        while self._pending:
            possible = [thing for thing in self._pending if self._is_possible(thing)]
            # A held thing that can go to its place goes first, rather than be set down and fetched again.
            timely = [thing for thing in possible if thing in self._world.held or self._is_timely(thing)]
            if possible:
                self._move_all(timely or possible[:1])
            else:
                self._unblock(set_aside)

    def _move_all(self, things: list[str]) -> None:
        world, trips, added = self._world, Trips(self._builder.problem), set(things)
        for thing in things:
            trips.add(thing, self._pending[thing])
        while trips:
            if not self._is_possible(thing := trips.pop()):
                continue
            move = self._pending.pop(thing)
            self._arrivals[move[1]].discard(thing)
            neighbours = (move[1], world.support.get(thing, ("", ""))[1])
            self._open_ahead(thing, move[1])
            self._deliver(thing, move)
            for freed in neighbours:
                if (
                    freed in self._pending
                    and freed not in added
                    and self._is_timely(freed)
                    and self._is_possible(freed)
                ):
                    added.add(freed)
                    trips.add(freed, self._pending[freed])

    def _open_ahead(self, thing: str, carrier: str) -> None:
        """Before the last trip to load a carrier, open the way for the carrier. Later it would take a trip more."""
        world = self._world
        if carrier not in self._pending or world.held or world.in_reach(thing) or not self._is_carrier(carrier):
            return
        relation, target = self._pending[carrier]
        spot = world.spot(carrier)
        if world.spot(target) != spot and all(world.spot(other) == spot for other in self._arrivals[carrier]):
            self._builder.if_possible(partial(self._builder.reveal, target, inside_too=relation == "inside"))

    def _is_possible(self, thing: str) -> bool:
        self._builder.problem.budget.tick()
        relation, target = self._pending[thing]
        if self._cover(thing) or self._occupant(thing) or self._world.carries(thing, target):
            return False
        # Only a container may be loaded before it is where it belongs.
        while target and not (relation == "inside" or (relation == "ontop" and self._is_carrier(target))):
            if target in self._pending:
                return False
            relation, target = self._world.support.get(target, ("", ""))
        return True

    def _is_timely(self, thing: str) -> bool:
        """A carrier is loaded and unloaded before it is moved."""
        loading = any(self._pending[other][0] != "nextto" for other in self._arrivals.get(thing, ()))
        if loading and self._is_carrier(thing):
            return False
        return not any(other in self._pending for other in self._world.above(thing))

    def _is_carrier(self, thing: str) -> bool:
        inside = any(self._moves[other][0] == "inside" for other in self._arrivals.get(thing, ()))
        return inside or self._world.kind(thing) in kinds.CARRIERS

    def _cover(self, thing: str) -> str | None:
        world = self._world
        if world.kind(thing) in kinds.CARRIERS:
            return None
        on_top = (other for other in world.contents.get(thing, ()) if world.support[other][0] == "ontop")
        return next(filter(self._is_leaving, on_top), None)

    def _occupant(self, thing: str) -> str | None:
        relation, target = self._pending[thing]
        if relation != "ontop" or self._world.kind(target) not in kinds.STACKABLE:
            return None
        leaving = (other for other in self._world.contents.get(target, ()) if self._is_leaving(other))
        return next((other for other in leaving if self._moves[other] != (relation, target)), None)

    def _is_leaving(self, thing: str) -> bool:
        return thing in self._pending or self._moves.get(thing) == ("grasped", "")

    def _unblock(self, set_aside: set[str]) -> None:
        """Everything waits for something else, so one thing that is in the way is set down for now."""
        world = self._world
        for thing, (_, target) in self._pending.items():
            load = [name for name in (target, *(base for _, base in world.below(target))) if world.carries(thing, name)]
            blocker = self._cover(thing) or self._occupant(thing) or next((n for n in load if n in self._moves), None)
            while blocker and (cover := self._cover(blocker)):
                blocker = cover
            if blocker and blocker not in set_aside:
                set_aside.add(blocker)
                self._builder.set_down(blocker, towards=blocker)
                return
        thing, (relation, target) = next(iter(self._pending.items()))
        raise StuckError("conflict", fact=f"({relation} {thing} {target})")
