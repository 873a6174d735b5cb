"""The person whom the robot follows or guides."""

from __future__ import annotations

import asyncio
import math
from collections import deque

import numpy as np

from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.sensing.stopwatch import Stopwatch
from planbridge_bridge.skills.names import resolve
from planbridge_bridge.world import KnownThing, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Point, Pose

LOOK_SEC = 0.05
AT_REST = {"sitting", "lying"}
WALKING_SPEED, SCATTER = 1.5, 1.0  # together, how far somebody can turn up from where they were last seen
IN_THE_WAKE = 1.0  # how far from the robot's way somebody walks who comes after it
UNSURE_AFTER_SEC = 2.0  # out of sight for longer, they may have changed places with somebody
CRUMB, CRUMBS = 0.2, 50


class Trail:
    """The last few metres of a way."""

    def __init__(self, *spots: Point) -> None:
        self._spots = deque(spots, maxlen=CRUMBS)

    def add(self, spot: Point) -> None:
        if math.dist(spot[:2], self._spots[-1][:2]) > CRUMB:
            self._spots.append(spot)

    def distance(self, spot: Point) -> float:
        return min(math.dist(spot[:2], crumb[:2]) for crumb in self._spots)

    def back(self, distance: float) -> Point:
        """The latest spot that is this far from the end, or else the first."""
        end = self._spots[-1][:2]
        return next((spot for spot in reversed(self._spots) if math.dist(spot[:2], end) >= distance), self._spots[0])


class Companion:
    """Tracks one person by where they were last seen: whoever leaves the view may come back under a new name."""

    def __init__(self, robot: RobotInterface, world: WorldState, name: str) -> None:
        assert robot.config.base
        self._senses, self._timeout_sec = robot.senses, robot.config.base.escort.timeout_sec
        self._since_start, self._unseen = Stopwatch(robot.senses.sensors.clock), Stopwatch(robot.senses.sensors.clock)
        self.name, self.position, self.is_seen = name, world.things[name].box.center, True
        self._names, self._people = {name}, _people_in(world)
        self._others = self._people - self._names
        self._postures = {posture for posture in AT_REST if (posture, name) in world.scene.facts}
        self._first, self._announce, self._has_warned = world.things[name], robot.announce, False
        self.wake: Trail | None = None

    @classmethod
    async def met(cls, robot: RobotInterface, given: str) -> Companion:
        """Somebody who is in sight, if need be once the robot has turned to them."""
        await robot.gaze.rest()  # as it will be on the way
        world = await robot.senses.fresh()
        name = resolve(given, world.scene)
        if name not in world.things or not world.things[name].is_person:
            raise SkillError(f"{name} is not a person", code=ErrorCode.PERMANENT)
        if not world.things[name].in_view:
            await robot.drive([facing(world.base, world.things[name].box.center)], f"face {name}")
            world = await robot.senses.fresh()
        if name not in world.things or not world.things[name].in_view:
            why = f"{name} is not in sight; navigate to them first"
            raise SkillError(why, code=ErrorCode.OUT_OF_REACH, subject=name)
        return cls(robot, world, name)

    def gap(self, world: WorldState) -> float:
        return math.dist(world.base.position[:2], self.position[:2])

    def is_within(self, distance: float, world: WorldState) -> bool:
        """Of the robot, and with no wall between them."""
        here, there = world.base.position[:2], np.array(self.position[:2])
        return self.gap(world) <= distance and not Floor(world, 0).wall_between(here, there)

    async def look(self) -> WorldState:
        """The world a moment later."""
        await asyncio.sleep(LOOK_SEC)
        if self._since_start.seconds > self._timeout_sec:
            raise SkillError(f"the {self._timeout_sec:g} s of base.escort.timeout_sec are up", code=ErrorCode.PERMANENT)
        return self.see(self._senses.world())

    def see(self, world: WorldState) -> WorldState:
        in_view = [thing for thing in world.things.values() if thing.is_person and thing.in_view]
        found = [it for it in in_view if self._is_still(it, world)] or [
            it for it in in_view if self._could_be(it, world)
        ]
        was_lost, self.is_seen = not self.is_seen and self._unseen.seconds > UNSURE_AFTER_SEC, len(found) == 1
        if self.is_seen:
            if was_lost and not (found[0].identity and found[0].identity == self._first.identity):
                self._warn()
            self._names.add(found[0].name)
            # A track outlasts its last sighting, so somebody who appears beside it may be the same person.
            if found[0].box.center != self.position:
                self._others = self._people - self._names
            self.name, self.position = found[0].name, found[0].box.center
            self._unseen.restart()
        self._people = _people_in(world)
        return world

    def _warn(self) -> None:
        if not self._has_warned:
            self._announce("I lost sight of you for a moment. If I now have the wrong person, please say stop.")
        self._has_warned = True

    def _is_still(self, person: KnownThing, world: WorldState) -> bool:
        """The name alone does not tell: that of somebody who has gone passes to the next person who appears."""
        is_near = math.dist(person.box.center[:2], self.position[:2]) < SCATTER
        return person.name == self.name and (is_near or self._looks_right(person, world))

    def _looks_right(self, person: KnownThing, world: WorldState) -> bool:
        marks = (person.identity, self._first.identity), (person.colour, self._first.colour)
        if any(now and first and now != first for now, first in marks):
            return False
        return not any((posture, person.name) in world.scene.facts for posture in AT_REST - self._postures)

    def _could_be(self, person: KnownThing, world: WorldState) -> bool:
        if not self._looks_right(person, world):
            return False
        if self.wake and self.wake.distance(person.box.center) > IN_THE_WAKE:
            return False
        reach = SCATTER + WALKING_SPEED * self._unseen.seconds
        return person.name not in self._others and math.dist(person.box.center[:2], self.position[:2]) < reach


def _people_in(world: WorldState) -> set[str]:
    return {name for name, thing in world.things.items() if thing.is_person}


def facing(base: Pose, spot: Point) -> Pose:
    """Where the robot is, turned to a spot."""
    return Pose.at(base.position[0], base.position[1], 0, bearing(base, spot))
