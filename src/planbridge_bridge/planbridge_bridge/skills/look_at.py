"""The `look_at` skill: active perception of a thing, a piece of furniture or a room."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError, stage
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.perception.furniture_state import FLOOR
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.covering import Covering, Unseen
from planbridge_bridge.skills.manipulation import require_not_shut_away
from planbridge_bridge.skills.names import focus_of, resolve
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Pose, wrap_angle

FACING = math.radians(15)
LOOKS = 3  # for one thing, or one point of a surface


class LookAt(Skill):
    """Aims a camera with the head, the base or an arm, and takes more views if one does not cover the target."""

    name = "look_at"
    description = "Turn towards an object or a person and look at it, or look round a room"
    parameters = {"object": string("What to look at")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return bool(config.base or config.head or any(camera.arm for camera in config.perception.cameras.values()))

    async def run(self, arguments: Mapping[str, Any]) -> None:
        world = await self.robot.senses.recent_body()
        name = resolve(arguments["object"], world.scene, also=world.rooms)
        async with self.robot.arms_left_safe() if self.robot.gaze.uses_an_arm else contextlib.nullcontext():
            await self._look_at(name, world)
        if ("remembered", world.floors.get(name, name)) in self.robot.senses.world().scene.facts and (
            faults := self.robot.senses.impossible_sights()
        ):
            raise SkillError(f"what is seen of {name} cannot be right: {'; '.join(faults)}", code=ErrorCode.PERMANENT)

    async def _look_at(self, name: str, world: WorldState) -> None:
        if floor := world.floors.get(name, name if name in world.floors.values() else None):
            await self._look_round(floor)
            return
        if world.scene.things.get(name) == FLOOR:  # of no room, so that it has no outline to look over
            await self._look()
            return
        focus = focus_of(world, name)
        if not await self.robot.gaze.turn_head(focus):
            heading = bearing(world.base, focus)
            if self.robot.base and abs(wrap_angle(heading - world.base.yaw)) > FACING:
                await self._turn_to(world, heading, f"face {name}")
            await self.robot.gaze.bring_into_view(focus)
        world = await self._look()
        if name not in world.furniture:
            await self._look_for(name, world)
        elif name in world.near:
            await self._look_over(name, world)

    async def _look_round(self, floor: str) -> None:
        world = await self._look()
        if self.robot.senses.can_look:
            with self.robot.senses.sweeping(floor) as sweep:
                await self._cover(floor, world, lambda _: sweep.unseen())
        elif not self.robot.base:
            raise SkillError("the robot has no detector, and cannot turn to show the room", code=ErrorCode.PERMANENT)
        else:  # nothing is detected, but whoever watches the pictures is shown the room
            for quarter in range(1, 5):
                await self._turn_to(world, world.base.yaw + quarter * math.pi / 2, "look round")

    async def _look_over(self, name: str, world: WorldState) -> None:
        senses, piece = self.robot.senses, world.furniture[name]
        with senses.sweeping(name) as sweep:
            if piece.handled and senses.detects_handles():
                track = np.array([piece.handle(opening).position for opening in (0, 0.5, 1)])
                world = await self._cover(name, world, lambda _: track[:0] if name in sweep.doors else track, tries=1)
            await self._cover(name, world, lambda _: sweep.unseen())

    async def _look_for(self, name: str, world: WorldState) -> None:
        """It is enough to see that the thing is gone."""

        def unseen(now: WorldState) -> Array:
            is_settled = name not in now.things or ("remembered", name) not in now.scene.facts
            return np.empty((0, 3)) if is_settled else np.array([now.things[name].box.center])

        if len(unseen(world)):
            require_not_shut_away(world, name)
            world = await self._look()
        if name in world.near:
            world = await self._cover(name, world, unseen, avoid=[world.base])
        if len(unseen(world)):
            raise SkillError(f"{name} is not to be seen from here", code=ErrorCode.PERMANENT)

    async def _cover(
        self, name: str, world: WorldState, unseen: Unseen, tries: int = LOOKS, avoid: list[Pose] | None = None
    ) -> WorldState:
        covering = Covering(self.robot, self._look, self.robot.senses.views)
        return await covering.cover(name, world, unseen, tries, avoid or [])

    async def _turn_to(self, world: WorldState, heading: float, why: str) -> None:
        x, y, _ = world.base.position
        await self.robot.drive([Pose.at(x, y, 0, heading)], why)

    async def _look(self) -> WorldState:
        with stage("looking"):
            return await self.robot.look()
