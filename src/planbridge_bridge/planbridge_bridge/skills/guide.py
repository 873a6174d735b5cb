"""The `guide` skill: leading a person somewhere."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.cancelling import cancel_and_wait
from planbridge_bridge.sensing.stopwatch import Stopwatch
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.companion import Companion, Trail, facing
from planbridge_bridge.skills.names import resolve
from planbridge_bridge.skills.navigate import Navigate
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json
from planbridge_scene.furniture import Room
from planbridge_scene.geometry import point

CAUGHT_UP, LEFT_BEHIND = 1.7, 2.5
LOOK_BACK_AFTER = 4.0  # from where they were last seen, for a robot that cannot see behind it


class Guide(Skill):
    """Drives as `navigate` does, and stops whenever the person falls behind."""

    name = "guide"
    description = "Lead a person who is near to a room, place or object, waiting for them whenever they fall behind"
    parameters = {"person": string("The person to lead"), "target": string("Where to lead them")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None and config.perception.can_detect

    async def run(self, arguments: Mapping[str, Any]) -> Json:
        person, world = await Companion.met(self.robot, arguments["person"]), self.robot.senses.world()
        target = resolve(arguments["target"], world.scene, also=[*world.rooms, *world.places])
        if not person.is_within(LEFT_BEHIND, world):
            why = f"{person.name} is out of reach; navigate to them first"
            raise SkillError(why, code=ErrorCode.OUT_OF_REACH, subject=person.name)
        trail = person.wake = Trail(person.position, point(world.base.position))
        while not await self._lead(person, target, trail):
            await self._wait_for(person, trail, None)
        await self._wait_for(person, trail, world.rooms.get(target))
        return {"person": person.name}

    async def _lead(self, person: Companion, target: str, trail: Trail) -> bool:
        """True on arrival, and False once the robot has stopped for the person."""
        driving = asyncio.create_task(Navigate(self.robot, {}).run({"object": target}))
        try:
            while not driving.done():
                world = await person.look()
                trail.add(point(world.base.position))
                if person.gap(world) > (LEFT_BEHIND if person.is_seen else LOOK_BACK_AFTER):
                    return False
            driving.result()
            return True
        finally:
            await cancel_and_wait(driving)

    async def _wait_for(self, person: Companion, trail: Trail, room: Room | None) -> None:
        assert self.robot.config.base
        senses, patience_sec = self.robot.senses, self.robot.config.base.escort.patience_sec

        def has_come(world: WorldState) -> bool:
            is_there = not room or room.contains(person.position)
            return person.is_seen and is_there and person.is_within(CAUGHT_UP, world)

        world = person.see(await senses.fresh())
        if not person.is_seen:
            await self.robot.drive([facing(world.base, trail.back(1.0))], f"look back for {person.name}")
        waited = Stopwatch(senses.sensors.clock)
        while not (has_come(world) and has_come(person.see(await senses.fresh()))):
            if waited.seconds > patience_sec:
                why = f"{person.name} has not come along, though the robot waited for {patience_sec:g} s"
                raise SkillError(why, code=ErrorCode.PERMANENT)
            world = await person.look()
