"""The `navigate` skill: driving to a thing, a person, a room or a place."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.motion import base_placement, workplaces
from planbridge_bridge.motion.base import BlockedError
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.perception.furniture_state import FLOOR
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.covering import Covering
from planbridge_bridge.skills.names import box_of, focus_of, resolve
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Array

if TYPE_CHECKING:
    from planbridge_bridge.mapping.furnishing import Furnishing

LOOK_ROUND_SEC = 2
ASTRAY = 0.4
APPROACHES, ELSEWHERE = 3, 0.1


class Navigate(Skill):
    """Chooses a free base pose near the target, drives there with Nav2, and looks around."""

    name = "navigate"
    description = "Move towards a specified object, person, room or place"
    parameters = {"object": string("The object, person, room or place to move to")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    async def run(self, arguments: Mapping[str, Any]) -> None:
        senses, name = self.robot.senses, arguments["object"]
        await senses.require_recent_body()
        if name in senses.floor_plan.places:  # nothing in the scene bears on the way there
            await self._visit(name, senses.floor_plan)
            return
        world = senses.world()
        name = resolve(name, world.scene, also=[*world.rooms, *world.places])
        name = next((room for room, floor in world.floors.items() if floor == name), name)
        if name in world.places:
            await self._visit(name, world)
        elif not world.rooms and world.scene.things.get(name) == FLOOR:  # the only floor, on which the robot stands
            await self._look_round(world, name)
        elif self.robot.mapper and name in world.furniture:
            await self._go_and_measure(world, name, self.robot.mapper.furnishing)
        else:
            world = await self._arrive(world, name)
            is_carried = any(hand.held == name for hand in world.hands.values())
            if (name in world.things or name in world.furniture) and not is_carried and name not in world.near:
                raise _not_near(name)
            await self._look_round(world, name)

    async def _visit(self, name: str, home: FloorPlan | WorldState) -> None:
        assert self.robot.config.base
        place = home.places[name]
        for zone_name, zone in home.zones.items():
            if zone.distance(place.at) < self.robot.config.base.radius:
                raise RefusedError(f"{name} is in the forbidden zone '{zone_name}'")
        try:
            world = await self.robot.drive([place.pose], name)
        except BlockedError:
            with contextlib.suppress(SensorError):
                self._blame_walls(self.robot.senses.world(), name, np.array([place.at]))
            raise
        await self._look_round(world, name)

    async def _go_and_measure(self, world: WorldState, name: str, furnishing: Furnishing) -> None:
        """A piece may turn out to stand elsewhere, and is then approached again."""
        for approach in range(APPROACHES):
            believed = box_of(world, name).center
            world = await self._look_round(await self._arrive(world, name), name)
            has_moved = math.dist(believed, box_of(world, name).center) >= ELSEWHERE
            if not has_moved and name in world.near and name not in furnishing.missing:
                return
            if not (has_moved or approach):
                world = await self._search_round(world, name, world.furniture[name])
            self.robot.require_in_place(name)
        if name not in world.near:
            raise _not_near(name)

    async def _arrive(self, world: WorldState, name: str) -> WorldState:
        try:
            return await self._go(world, name)
        except BlockedError:
            self._blame_walls(world, name, self._spots(world, name))
            raise

    def _blame_walls(self, world: WorldState, name: str, spots: Array) -> None:
        assert self.robot.config.base
        if Floor(world, self.robot.config.base.radius).is_cut_off(spots):
            raise BlockedError(f"there is no path to {name}: on the map, walls cut it off from the robot") from None

    async def _search_round(self, world: WorldState, name: str, believed: Furniture) -> WorldState:
        """A piece that is entered a little wrongly may seem to stand in a wall, or beyond it."""
        senses, corners = self.robot.senses, believed.box.grown(ASTRAY).footprint()
        ring = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
        spots = np.column_stack([ring, np.full(len(ring), believed.size[2])])

        def unseen(now: WorldState) -> Array:
            return spots if math.dist(now.furniture.get(name, believed).at, believed.at) < ELSEWHERE else spots[:0]

        return await Covering(self.robot, self.robot.look, senses.depth_views).cover(name, world, unseen, 1, [])

    async def _look_round(self, world: WorldState, name: str) -> WorldState:
        """What is to be seen here belongs in the report. But a blind robot has arrived all the same."""
        aims = self.robot.gaze.can_aim and (name in world.things or name in world.furniture)
        if aims:
            with contextlib.suppress(SensorError, SkillError):
                await self.robot.gaze.bring_into_view(focus_of(world, name), by_arm=False)
        with contextlib.suppress(SensorError):
            return await self.robot.look(LOOK_ROUND_SEC, still=not aims)
        return world

    async def _go(self, world: WorldState, name: str) -> WorldState:
        config = self.robot.config
        assert config.base
        if room := world.rooms.get(name):
            world = await self.robot.drive(base_placement.within(room, world, config.base), name)
            if not room.contains(world.base.position):
                raise SkillError(f"the robot stopped outside {name}", code=ErrorCode.TRANSIENT)
        elif all(hand.held != name for hand in world.hands.values()):
            workplace = self._workplace(world, name)
            if self.robot.arms and not (name in world.things and world.things[name].is_person):
                workplace = workplace.for_arm(self.robot.arms[0].settings)
            if name not in world.near or not base_placement.suits(workplace, world.base):
                options = base_placement.around(workplace, world, config.base)
                world = await self.robot.drive(options, name, to_work=True)
        return world

    def _spots(self, world: WorldState, name: str) -> Array:
        if room := world.rooms.get(name):
            return np.array([spot for spot in base_placement.spots_over(room) if room.contains(spot)]).reshape(-1, 2)
        return np.array([box_of(world, name).center[:2]])

    def _workplace(self, world: WorldState, name: str) -> workplaces.Workplace:
        """For the work that is likeliest to follow."""
        reach, base = self.robot.reach, self.robot.config.base
        box_of(world, name)
        if not (piece := world.furniture.get(name)):
            return workplaces.for_thing(world, name, reach)
        if base and self.robot.arms and ("open", name) in world.scene.denied:
            at_handle = workplaces.for_handle(piece, reach, base.radius + base.clearance)
            if any(base_placement.around(at_handle, world, base)):
                return at_handle
        elif piece.inside and self.robot.arms:
            return workplaces.for_hollow(piece, world.openings.get(name, 0.0), reach)
        return workplaces.for_switch(piece, reach) if piece.switch else workplaces.for_top(piece, reach)


def _not_near(name: str) -> SkillError:
    return SkillError(f"the robot has arrived, but {name} is not near", code=ErrorCode.TRANSIENT)
