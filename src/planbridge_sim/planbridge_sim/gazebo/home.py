"""The home as Gazebo reports it. Nothing here moves a thing; it only tells from the poses what rests on what."""

from __future__ import annotations

from collections.abc import Mapping

from planbridge_scene.geometry import Pose
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.gazebo.world_model import full_travel, opening_joint
from planbridge_sim.physics.falling import FLOOR, SINK
from planbridge_sim.physics.home import SimHome
from planbridge_sim.physics.thing import SimThing

RESTING_GAP = 0.012
OPENING_STEP = 0.002


class ObservedHome(SimHome):
    """A `SimHome` whose poses and openings are copied from Gazebo's reports."""

    def __init__(self, world: WorldFile) -> None:
        super().__init__(world)
        self.holders: dict[str, str | None] = {}  # of each held thing: a person, or None for the robot

    def observe(self, poses: Mapping[str, Pose], joints: Mapping[str, float]) -> None:
        for name, known in self.openings.items():
            opening = min(max(joints[opening_joint(name)] / full_travel(self.world.furniture[name]), 0.0), 1.0)
            if abs(opening - known) > OPENING_STEP:
                self.openings[name] = opening
                self.note_change(name)
        moved = [self.things[name] for name in poses if name in self.things]
        for thing in moved:
            thing.pose = poses[thing.name]
            self.note_change(thing.name)
        for thing in moved:
            self.find_support(thing)

    def find_support(self, thing: SimThing) -> None:
        before = thing.support
        if thing.name in self.holders:
            person = self.holders[thing.name]
            if before and before[0] == "has":
                thing.taken_from = before[1]
            thing.support, thing.rests_on = ("has", person) if person else None, person
        else:
            thing.rests_on, container = self._carrier(thing), self._container(thing)
            on_top = ("ontop", thing.rests_on) if thing.rests_on else None
            thing.support = ("inside", container) if container else on_top
        self.rearrangements += thing.support != before

    def _carrier(self, thing: SimThing) -> str | None:
        box = thing.box
        if box.bottom < RESTING_GAP:
            return FLOOR
        level = [block for block in self._blocks_for(thing) if -SINK < box.bottom - block.box.top < RESTING_GAP]
        nearest = min(level, key=lambda block: block.box.floor_distance(box.center), default=None)
        return nearest.owner if nearest and nearest.box.floor_gap(box) < 0 else None

    def _container(self, thing: SimThing) -> str | None:
        box, load = thing.box, {thing.name, *(rider.name for rider in self.load_of(thing))}
        foot = (*box.center[:2], box.bottom + RESTING_GAP)
        others = (name for name in (*self.things, *self.world.furniture) if name not in load)
        return next((name for name in others if (hollow := self._hollow(name)) and not hollow.distance(foot)), None)
