"""The true state of everything but the robot."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from planbridge_scene.furniture import OPEN_ABOVE
from planbridge_scene.geometry import Array, Box, Pose, point
from planbridge_sim.files.world_file import PersonEntry, Spot, WorldFile
from planbridge_sim.physics.falling import FLOOR, Block, fall
from planbridge_sim.physics.thing import SHELL, SimThing
from planbridge_sim.solids import Solids

WALL = "wall"
HANDLE_SIZE = (0.02, 0.02, 0.14)
PERSON_REACH, LOWEST_HANDOVER = 0.6, 0.7
IN_THE_ARMS = [(aside, up) for up in (0.2, -0.05, 0.45, -0.3) for aside in (0.0, 0.25, -0.25)]  # from their middle
ARMFUL_GAP = 0.2
OFFERED_WITHIN = 0.35


class SimHome:
    """Where things and people are, how far doors are open and what is switched on. It also logs collisions."""

    def __init__(self, world: WorldFile) -> None:
        self.world = world
        self.openings = {name: piece.opening for name, piece in world.furniture.items() if piece.handled}
        self.switched_on = {name: piece.switched_on for name, piece in world.furniture.items() if piece.switch}
        self.people = dict(world.people)
        self.things: dict[str, SimThing] = {}
        self.collisions: list[dict[str, Any]] = []
        self.changes = 0  # counts up whenever something moves, so that what is derived from the home can be kept
        self.rearrangements = 0  # the same, but not for what the robot carries
        self._fixed = [(WALL, box) for box in world.wall_boxes()]
        self._fixed += [(name, box) for name, piece in world.furniture.items() for box in piece.fixed_solids()]
        self._fixed_solids = Solids.upright(self._fixed)
        self._solids: dict[str, Solids] = {}  # of each door, drawer, person and thing that has not moved since
        self._all_solids: Solids | None = None
        for name, entry in world.things.items():
            self.things[name] = SimThing(name, entry, Pose())
            self.put(name, entry.at, math.radians(entry.facing_deg), entry.on, entry.inside)

    def solids(self) -> Solids:
        if self._all_solids is None:
            for name in (*self.openings, *self.people, *self.things):
                if name not in self._solids:
                    self._solids[name] = self._solids_of(name)
            self._all_solids = Solids.join([self._fixed_solids, *self._solids.values()])
        return self._all_solids

    def obstacles(self) -> list[tuple[str, Box]]:
        """What a base must drive around."""
        found = [(WALL, box) for owner, box in self._fixed if owner == WALL]
        found += [(name, piece.box) for name, piece in self.world.furniture.items()]
        for name, opening in self.openings.items():
            found += [(name, self.world.furniture[name].moving_solids(opening)[0]), (name, self.handle(name))]
        found += [(name, person.box) for name, person in self.people.items()]
        return found + [(name, thing.box) for name, thing in self.things.items() if thing.rests_on == FLOOR]

    def handle(self, name: str) -> Box:
        return Box.around(self.world.furniture[name].handle(self.openings[name]), HANDLE_SIZE)

    def shut_away(self, thing: SimThing) -> bool:
        relation, name = thing.support or ("", "")
        if name in self.things:
            return self.shut_away(self.things[name])
        return relation == "inside" and self.openings.get(name, 1.0) <= OPEN_ABOVE

    def load_of(self, thing: SimThing) -> Iterator[SimThing]:
        """Everything that moves with a thing."""
        for other in self.things.values():
            if other.rests_on == thing.name:
                yield other
                yield from self.load_of(other)

    def move(self, thing: SimThing, pose: Pose) -> None:
        shift = pose @ thing.pose.inverse()
        for rider in self.load_of(thing):
            rider.pose = shift @ rider.pose
            self.note_change(rider.name)
        thing.pose = pose
        giver = self.people.get(thing.taken_from or "")
        if giver and giver.box.floor_distance(pose.position) > OFFERED_WITHIN:
            thing.taken_from = None
        self.note_change(thing.name)

    def set_opening(self, name: str, opening: float) -> None:
        piece = self.world.furniture[name]
        if piece.drawer:
            slide = piece.handle(opening).position - piece.handle(self.openings[name]).position
            for thing in self.things.values():
                if thing.rests_on == name and thing.support == ("inside", name):
                    self.move(thing, thing.pose.shifted(slide))
        self.openings[name] = opening
        self.note_change(name)

    def put(self, name: str, at: Spot | None, yaw: float, on: str | None = None, inside: str | None = None) -> None:
        """Set a thing down by hand: on or inside something, or else on the floor."""
        thing, support = self.things[name], on or inside
        height = 0.0
        if support:
            if support == name or support in (rider.name for rider in self.load_of(thing)):
                raise ValueError(f"{name} cannot rest on itself")
            whole = self.things[support].box if support in self.things else self.world.furniture[support].box
            place = self._hollow(support) if inside else whole
            if place is None:
                raise ValueError(f"{name} cannot be inside {support}, which is not hollow")
            at, height = at or place.center[:2], place.bottom if inside else place.top
            if place.floor_distance(at) > 0:
                raise ValueError(f"{name} at {list(at)} is not over {support}, which is at {list(place.center[:2])}")
        if at is None:
            raise ValueError(f"say where {name} goes: `at`, `on` or `inside`")
        self.move(thing, Pose.at(*at, height + thing.entry.size[2] / 2, yaw))
        self.settle(thing)

    def set_person(self, name: str, person: PersonEntry, rearranges: bool = True) -> None:
        """What they have goes with them. A small step need not count as a rearrangement."""
        before, self.people[name] = self.people[name], person
        shift = person.box.pose @ before.box.pose.inverse()
        for thing in self.things.values():
            if thing.rests_on == name:
                self.move(thing, shift @ thing.pose)
        self.note_change(name)
        self.rearrangements -= not rearranges

    def taker(self, thing: SimThing) -> str | None:
        """A person within reach takes what would otherwise fall."""
        where, bottom = thing.pose.position, thing.box.bottom
        falls = bottom - fall(thing.box, self._blocks_for(thing))[0].bottom > 0.1
        willing = [name for name, person in self.people.items() if person.takes_things]
        name = min(willing, key=lambda name: self.people[name].box.floor_distance(where), default=None)
        within_reach = name and self.people[name].box.floor_distance(where) < PERSON_REACH
        return name if within_reach and falls and where[2] > LOWEST_HANDOVER else None

    def outline_of(self, name: str) -> Box:
        """A person's box, with the arm that they stretch out for a thing that the robot holds before them."""
        body = self.people[name].box
        if (reached_for := self.reached_for_by(name)) is None:
            return body
        half, hand = np.array(body.size) / 2, body.pose.inverse().apply(reached_for)
        low, high = np.minimum(-half, hand), np.maximum(half, hand)
        return Box(point((low + high) / 2), point(high - low)).seen_from_parent_of(body.pose)

    def reached_for_by(self, name: str) -> Array | None:
        body = self.people[name].box
        for thing in self.things.values():
            is_offered = thing.support is None and thing.taken_from != name
            if is_offered and body.floor_distance(thing.pose.position) < OFFERED_WITHIN and self.taker(thing) == name:
                return thing.pose.position
        return None

    def let_go(self, thing: SimThing) -> None:
        if name := self.taker(thing):
            self.move(thing, Pose(self._room_in_the_arms(name, thing), thing.toppled().rotation))
            thing.support, thing.rests_on = ("has", name), name
        else:
            self.settle(thing)

    def settle(self, thing: SimThing) -> None:
        self.move(thing, thing.toppled())
        box, carrier = fall(thing.box, self._blocks_for(thing))
        thing.fell = thing.box.bottom - box.bottom
        self.move(thing, Pose(np.array(box.center), thing.pose.rotation))
        foot = (*box.center[:2], box.bottom + 1e-3)
        holders = [carrier, *(name for name in (*self.things, *self.world.furniture) if name != thing.name)]
        load = {rider.name for rider in self.load_of(thing)}
        inside = (name for name in holders if name not in load and (h := self._hollow(name)) and h.distance(foot) == 0)
        container = next(inside, None)
        thing.support, thing.rests_on = ("inside", container) if container else ("ontop", carrier), carrier
        self.rearrangements += 1

    def note_change(self, name: str) -> None:
        self.changes += 1
        self.rearrangements += name not in self.things
        self._solids.pop(name, None)
        self._all_solids = None

    def _room_in_the_arms(self, person: str, thing: SimThing) -> Array:
        """The first spot that is apart from what the person has already, or else the freest."""
        spots = self.people[person].box.pose.apply([(0.17 + thing.box.radius, *spot) for spot in IN_THE_ARMS])
        theirs = [other.pose.position for other in self.things.values() if other.rests_on == person]
        freest: Array = max(spots, key=lambda spot: min([ARMFUL_GAP, *(math.dist(spot, at) for at in theirs)]))
        return freest

    def _hollow(self, name: str) -> Box | None:
        if name in self.world.furniture:
            return self.world.furniture[name].hollow(self.openings.get(name, 0.0))
        thing = self.things.get(name)
        return thing.box.grown(-SHELL) if thing and thing.entry.hollow and thing.upright else None

    def _solids_of(self, name: str) -> Solids:
        if name in self.things:
            return Solids.of((name, pose, size) for pose, size in self.things[name].parts())
        if name in self.people:
            return Solids.upright([(name, self.people[name].box)])
        return Solids.upright((name, box) for box in self.world.furniture[name].moving_solids(self.openings[name]))

    def _blocks_for(self, falling: SimThing) -> list[Block]:
        blocks = [Block(owner, box) for owner, box in self._fixed]
        for name, opening in self.openings.items():
            blocks += [Block(name, box) for box in self.world.furniture[name].moving_solids(opening)]
        moving, width = {falling, *self.load_of(falling)}, np.sort(falling.box.size[:2])
        for thing in self.things.values():
            if (
                thing in moving
                or thing.support is None
                or math.dist(thing.pose.position[:2], falling.pose.position[:2]) > 1
            ):
                continue
            if (hollow := self._hollow(thing.name)) and (width <= np.sort(hollow.size[:2])).all():
                blocks += [Block(thing.name, Box.around(pose, size)) for pose, size in thing.parts()]
            else:
                blocks.append(Block(thing.name, thing.box, flat=thing.entry.shape != "round"))
        return blocks
