from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError, stage
from planbridge_bridge.motion import stances, workplaces
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.names import box_of, resolve
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.world import World
from planbridge_scene.geometry import Pose, wrap_angle

FACING = math.radians(15)
LOOKS = 3


class LookAt(Skill):
    name = "look_at"
    description = "Turn towards an object or a person, and look at it"
    parameters = {"object": string("What to look at")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    async def run(self, arguments: Mapping[str, Any]) -> None:
        world = await self.robot.senses.fresh_body()
        name = resolve(arguments["object"], world.scene)
        heading = bearing(world.base, box_of(world, name).center)
        if abs(wrap_angle(heading - world.base.yaw)) > FACING:
            x, y, _ = world.base.position
            await self.robot.drive([Pose.at(x, y, 0, heading)], f"face {name}")
        world = await self._look(name)
        piece, base = world.furniture.get(name), self.robot.config.base
        is_unseen = ("unexplored", name) in world.scene.facts and ("open", name) not in world.scene.denied
        if base and piece and piece.inside and is_unseen and name in world.near:
            # Whoever has just opened a door stands behind it.
            in_front = workplaces.for_hollow(piece, world.openings.get(name, 0.0), self.robot.reach)
            await self.robot.drive(stances.around(in_front, world, self.robot.config, base), f"look into {name}")
            await self._look(name)

    async def _look(self, name: str) -> World:
        with stage("looking"):
            for _ in range(LOOKS):
                world = await self.robot.senses.fresh()
                seen = name in world.furniture or (name in world.things and world.things[name].in_view)
                if seen and ("unexplored", name) not in world.scene.facts:
                    break
            if not seen:
                raise SkillError(f"{name} is not to be seen from here")
            return world
