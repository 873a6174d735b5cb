"""The `give` skill: a handover from the robot to a person."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from planbridge_bridge.errors import NoMotionPlanError, SkillError, stage
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.handover_detection import is_reached_for, would_show_a_hand
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import backed_off, bearing
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way
from planbridge_bridge.world import KnownThing, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Box, Pose

FROM_PERSON = 0.45  # from their middle to the thing
FROM_THEIR_BOX = 0.32  # the same with depth
# Heights, and angles round the person. In one of these postures the arm leaves the camera a view of them.
OFFERS = ((1.0, 0.0), (0.85, 0.0), (0.85, 0.6), (0.85, -0.6))
STILL_THERE = 0.8
TOUCHES = 0.04
LOOKS = 2  # in a row, so that one wrong box drops nothing


class Give(Manipulation):
    """Holds a thing out to a person, and releases it when they take it or, with a timed handover, after a wait."""

    name = "give"
    description = "Hand the held object to a person within reach"
    parameters = {"object": string("The held object"), "person": string("Who gets it")}
    handles = ("object", "person")

    async def manipulate(self, world: WorldState, *names: str) -> None:
        name, person = names
        arm = self.arm_holding(world, name)
        if person not in world.things or not world.things[person].is_person:
            raise SkillError(f"{person} is not a person", code=ErrorCode.PERMANENT)
        if world.things[person].box.floor_gap(world.things[name].box) < TOUCHES:
            world = await self._draw_back(name, person)  # a handover was cut short
        way, at_rest = await self._hold_out(world, arm, name, person)
        with stage("handing over"):
            await self._until_taken(arm, name, at_rest)
            await arm.end_effector.release()
        try:
            await self.withdraw(arm, way[:1], without=[name, person])
        except NoMotionPlanError:
            await self._go_home_past(arm, at_rest)
        await self.confirm(lambda now: ("has", person, name) in now.scene.facts, f"{person} did not take {name}")

    async def _hold_out(self, world: WorldState, arm: Arm, name: str, person: str) -> tuple[Way, KnownThing]:
        """So that the person stays in view. Gives the way there, and the person as they stood before."""
        offers, distance = OFFERS, FROM_PERSON
        if self.robot.mapper:  # depth needs room to tell a reach from a body, and straight ahead the arm hides both
            offers, distance = OFFERS[::-1], max(min(world.things[person].box.size[:2]) / 2 + FROM_THEIR_BOX, distance)
        for first in range(len(offers)):
            workplace = workplaces.for_thing(world, person, arm.settings.reach)
            ways = partial(_ways, name=name, person=person, offers=offers[first:], distance=distance)
            _, way = await self.approach(person, workplace, [arm], ways)
            now = await self.robot.senses.fresh()
            is_over = arm.settings.handover == "timed" or now.hands[arm.name].held != name
            if is_over or await self._would_see_it_taken(now, name, person):
                return way, world.things[person]
            world = await self._draw_back(name, person)
        raise SkillError(f"{person} cannot be seen past the arm, so {name} stays in the hand", code=ErrorCode.TRANSIENT)

    async def _go_home_past(self, arm: Arm, at_rest: KnownThing) -> None:
        """The box of somebody who was last seen reaching may take in the robot's arm, which may also hide them."""
        with stage("withdrawing"):
            world = await self.robot.senses.fresh()
            taker = world.things.get(at_rest.name)
            if taker and taker.box.floor_distance(at_rest.box.center) == 0:  # they have not stepped up
                world = replace(world, things={**world.things, at_rest.name: at_rest})
            await self.robot.update_planning_scene(world)
            await arm.go_home(await arm.plan_home())

    async def _would_see_it_taken(self, world: WorldState, name: str, person: str) -> bool:
        if not (person in world.things and world.things[person].in_view):
            return False
        load, taker = world.things[name].box, world.things[person].box
        frames = await self._depth_of(load)
        return not frames or any(would_show_a_hand(frame, load, taker) for frame in frames)

    async def _depth_of(self, load: Box) -> list[DepthFrame]:
        return [frame for frame in await self.robot.senses.depth_frames() if frame.view.frames(load.center).all()]

    async def _draw_back(self, name: str, person: str) -> WorldState:
        """A reach shows only against the person's box at rest."""
        await self.robot.stow()
        world = await self.robot.senses.fresh()
        if person not in world.things:
            raise SkillError(f"{person} has gone, so {name} stays in the hand", code=ErrorCode.TRANSIENT)
        return world

    async def _until_taken(self, arm: Arm, name: str, before: KnownThing) -> None:
        """Returns once the person is seen to reach for the thing, or has pulled it out of the hand."""
        patience_sec = self.robot.config.safety.person_wait_sec
        await asyncio.sleep(arm.settings.handover_sec)
        began, looks, has_asked = time.monotonic(), 0, False
        while looks < LOOKS:
            world = await self.robot.senses.fresh()
            if world.hands[arm.name].held != name:
                return
            taker, box = world.things.get(before.name), world.things[name].box
            if not taker or math.dist(taker.box.center[:2], box.center[:2]) > STILL_THERE:
                raise SkillError(f"{before.name} has gone, so {name} stays in the hand", code=ErrorCode.TRANSIENT)
            looks = looks + 1 if arm.settings.handover == "timed" or await self._reaches(box, taker, before) else 0
            if not looks and time.monotonic() - began > patience_sec:
                raise SkillError(
                    f"{before.name} did not reach for {name}, so it stays in the hand", code=ErrorCode.PERMANENT
                )
            if not looks and not has_asked:
                self.robot.announce("Here you are. I will let go when you have hold of it.")
                has_asked = True

    async def _reaches(self, box: Box, taker: KnownThing, before: KnownThing) -> bool:
        """By depth, if a camera has that of the thing: a box that is made from pixels grows for other reasons too."""
        if not (frames := await self._depth_of(box)):
            return _reaches_for(box, taker, before)
        return taker.in_view and any([await asyncio.to_thread(is_reached_for, it, box, taker.box) for it in frames])


def _reaches_for(box: Box, taker: KnownThing, before: KnownThing) -> bool:
    """A detector's box round a person takes in their outstretched arm. If they only step up, it does not grow."""
    gap = taker.box.floor_gap(box)
    towards = math.atan2(box.center[1] - taker.box.center[1], box.center[0] - taker.box.center[0])
    has_grown = 2 * (taker.box.half_width(towards) - before.box.half_width(towards)) > TOUCHES
    return taker.in_view and has_grown and gap < TOUCHES and gap < before.box.floor_gap(box) - TOUCHES


def _ways(
    world: WorldState, arm: Arm, name: str, person: str, offers: Sequence[tuple[float, float]], distance: float
) -> Iterator[Way]:
    grip = arm.grip(world)
    if not grip or grip.name != name or person not in world.things:
        raise SkillError(f"{name} is no longer in the hand, or {person} has gone", code=ErrorCode.TRANSIENT)
    middle = world.things[person].box.center
    for height, aside in offers:
        heading = bearing(world.base, middle) + aside
        x, y = middle[:2] - distance * np.array([math.cos(heading), math.sin(heading)])
        hand = arm.hand_holding(grip, Pose.at(x, y, height, heading - arm.load(world, grip).hand_heading))
        yield [backed_off(hand, arm.settings.approach_distance), hand]
