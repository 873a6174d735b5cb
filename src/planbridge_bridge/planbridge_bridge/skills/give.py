from __future__ import annotations

import asyncio
import math
from collections.abc import Iterator

import numpy as np

from planbridge_bridge.errors import SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import backed_off, bearing
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way
from planbridge_bridge.world import World
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Pose

FROM_PERSON = 0.45  # from their middle to the thing
HEIGHTS = (1.0, 0.85)
STILL_THERE = 0.7


class Give(Manipulation):
    name = "give"
    description = "Hand the held object to a person within reach"
    parameters = {"object": string("The held object"), "person": string("Who gets it")}
    handles = ("object", "person")

    async def manipulate(self, world: World, *names: str) -> None:
        name, person = names
        arm = self.arm_holding(world, name)
        if person not in world.things or not world.things[person].is_person:
            raise SkillError(f"{person} is not a person", code=ErrorCode.PERMANENT)
        workplace = workplaces.for_thing(world, person, arm.settings.reach)
        _, way = await self.approach(person, workplace, [arm], lambda now, arm: _ways(now, arm, name, person))
        with stage("handing over"):
            await asyncio.sleep(arm.settings.handover_sec)
            taker = (await self.robot.senses.fresh()).things.get(person)
            if not taker or math.dist(taker.box.center[:2], way[-1].position[:2]) > STILL_THERE:
                raise SkillError(f"{person} has gone, so {name} stays in the hand", code=ErrorCode.TRANSIENT)
            await arm.gripper.open()
        await self.withdraw(arm, way[:1], without=[name])
        await self.confirm(lambda now: ("has", person, name) in now.scene.facts, f"{person} did not take {name}")


def _ways(world: World, arm: Arm, name: str, person: str) -> Iterator[Way]:
    grip = arm.grip(world)
    if not grip or grip.name != name or person not in world.things:
        raise SkillError(f"{name} is no longer in the hand, or {person} has gone", code=ErrorCode.TRANSIENT)
    middle = world.things[person].box.center
    heading = bearing(world.base, middle)
    x, y = middle[:2] - FROM_PERSON * np.array([math.cos(heading), math.sin(heading)])
    yaw = heading - arm.load(world, grip).hand_heading
    for height in HEIGHTS:
        hand = arm.hand_holding(grip, Pose.at(x, y, height, yaw))
        yield [backed_off(hand, arm.settings.approach_distance), hand]
