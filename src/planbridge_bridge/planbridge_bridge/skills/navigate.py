from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.motion import stances, workplaces
from planbridge_bridge.motion.base import BlockedError
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.names import box_of, focus_of, resolve
from planbridge_bridge.world import SensorError, World
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array

LOOK_ROUND_SEC = 2
APPROACHES, ELSEWHERE = 3, 0.1  # a piece that is measured this far from its believed place is approached again


class Navigate(Skill):
    name = "navigate"
    description = "Move towards a specified object, person, room or place"
    parameters = {"object": string("The object, person, room or place to move to")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    async def run(self, arguments: Mapping[str, Any]) -> None:
        config, world = self.robot.config, await self.robot.senses.recent_body()
        assert config.base
        name = resolve(arguments["object"], world.scene, also=[*world.rooms, *world.places])
        name = next((room for room, floor in world.floors.items() if floor == name), name)
        for _ in range(APPROACHES):
            try:
                await self._go(world, name)
            except BlockedError:
                if Floor(world, config.base.radius).is_cut_off(self._spots(world, name)):
                    why = f"there is no path to {name}: on the map, walls cut it off from the robot"
                    raise BlockedError(why) from None
                raise
            believed, world = world.furniture.get(name), await self._look_round(world, name)
            self.robot.require_in_place(name)
            if not believed or math.dist(believed.at, world.furniture.get(name, believed).at) < ELSEWHERE:
                return

    async def _look_round(self, world: World, name: str) -> World:
        """What is to be seen here belongs in the report. But a blind robot has arrived all the same."""
        with contextlib.suppress(SensorError, SkillError):
            if self.robot.gaze.can_aim and (name in world.things or name in world.furniture):
                await self.robot.gaze.bring_into_view(focus_of(world, name), by_arm=False)
        with contextlib.suppress(SensorError):
            return await self.robot.look(LOOK_ROUND_SEC)
        return world

    async def _go(self, world: World, name: str) -> None:
        config = self.robot.config
        assert config.base
        if name in world.places:
            for zone_name, zone in world.zones.items():
                if zone.distance(world.places[name].at) < config.base.radius:
                    raise RefusedError(f"{name} is in the forbidden zone '{zone_name}'")
            await self.robot.drive([world.places[name].pose], name)
        elif room := world.rooms.get(name):
            world = await self.robot.drive(stances.within(room, world, config.base), name)
            if not room.contains(world.base.position):
                raise SkillError(f"the robot stopped outside {name}", code=ErrorCode.TRANSIENT)
        elif all(hand.held != name for hand in world.hands.values()):
            workplace = self._workplace(world, name)
            if self.robot.arms and not (name in world.things and world.things[name].is_person):
                workplace = workplace.for_arm(self.robot.arms[0].settings)
            if name not in world.near or not stances.suits(workplace, world.base):
                options = stances.around(workplace, world, config.base)
                world = await self.robot.drive(options, name, to_work=True)
            if name in world.scene.things and name not in world.near:
                raise SkillError(f"the robot has arrived, but {name} is not near", code=ErrorCode.TRANSIENT)

    def _spots(self, world: World, name: str) -> Array:
        if room := world.rooms.get(name):
            return np.array([spot for spot in stances.spots_over(room) if room.contains(spot)]).reshape(-1, 2)
        return np.array([world.places[name].at if name in world.places else box_of(world, name).center[:2]])

    def _workplace(self, world: World, name: str) -> workplaces.Workplace:
        """For the work that is likeliest to follow."""
        reach, base = self.robot.reach, self.robot.config.base
        box_of(world, name)
        if not (piece := world.furniture.get(name)):
            return workplaces.for_thing(world, name, reach)
        if base and self.robot.arms and ("open", name) in world.scene.denied:
            at_handle = workplaces.for_handle(piece, reach, base.radius + base.clearance)
            if any(stances.around(at_handle, world, base)):
                return at_handle
        elif piece.inside and self.robot.arms:
            return workplaces.for_hollow(piece, world.openings.get(name, 0.0), reach)
        return workplaces.for_switch(piece, reach) if piece.switch else workplaces.for_top(piece, reach)
