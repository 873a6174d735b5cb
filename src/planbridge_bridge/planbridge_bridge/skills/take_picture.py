"""The skill that takes a picture for the album."""

from __future__ import annotations

import asyncio
import base64
import math
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.companion import facing
from planbridge_bridge.skills.manipulation import require_not_shut_away
from planbridge_bridge.skills.names import box_of, resolve
from planbridge_bridge.skills.navigate import Navigate
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json
from planbridge_scene.geometry import Box, Point, point, wrap_angle

FACING = math.radians(15)
POLL_SEC = 0.02
NEAREST, FARTHEST = 0.05, 6.0  # at which a picture shows a thing
QUALITY = 90


class TakePicture(Skill):
    """Takes a picture from where the robot is, if the subject can be seen from there, and else from close by."""

    name = "take_picture"
    description = "Photograph an object, person, place or room, from within the same room"
    parameters = {"object": string("The subject of the picture")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return any(camera.image for camera in config.perception.cameras.values())

    async def run(self, arguments: Mapping[str, Any]) -> Json:
        world = await self.robot.senses.fresh_body()
        name = resolve(arguments["object"], world.scene, also=[*world.rooms, *world.places])
        name = next((room for room, floor in world.floors.items() if floor == name), name)
        if name in world.rooms or name in world.places:
            await self._stand_in(name, world)
            camera = self._cameras()[0]
        else:
            camera = await self._aim_at(name, world)
        jpeg = await self._next_frame(camera)
        try:
            path = await asyncio.to_thread(self.robot.album.add, name, jpeg)
        except OSError as error:
            raise SkillError(f"the picture cannot be kept: {error}", code=ErrorCode.PERMANENT) from None
        return {"object": name, "picture": str(path)}

    async def _stand_in(self, name: str, world: WorldState) -> None:
        """At a place, as it faces. In a room, turned to its farthest corner, which shows the most of it."""
        room = world.rooms.get(name)
        if not self.robot.base:
            if not (room and room.contains(world.base.position)):
                raise SkillError(f"the robot is not in {name}, and cannot drive", code=ErrorCode.PERMANENT)
            return
        if not (room and room.contains(world.base.position)):
            await Navigate(self.robot, {}).run({"object": name})
        if room:
            world = self.robot.senses.world()
            x, y = max(room.polygon, key=lambda corner: math.dist(corner, world.base.position[:2]))
            await self._face((x, y, 0), name, world)

    async def _aim_at(self, name: str, world: WorldState) -> str:
        """The camera that shows it."""
        if name in world.things:
            require_not_shut_away(world, name)
        if self._is_in_line_of_sight(box_of(world, name), world):
            await self._face(box_of(world, name).center, name, world)
        if not (camera := await self._camera_showing(name)) and self.robot.base:
            await Navigate(self.robot, {}).run({"object": name})
            world = self.robot.senses.world()
            await self._face(box_of(world, name).center, name, world)
            camera = await self._camera_showing(name)
        if not camera:
            raise SkillError(f"{name} is not in the view of a camera", code=ErrorCode.PERMANENT)
        return camera

    async def _face(self, spot: Point, name: str, world: WorldState) -> None:
        head = self.robot.config.head
        if head and head.camera in self._cameras() and await self.robot.gaze.turn_head(spot):
            return
        if self.robot.base and abs(wrap_angle(bearing(world.base, spot) - world.base.yaw)) > FACING:
            await self.robot.drive([facing(world.base, spot)], f"face {name}")
        await self.robot.gaze.bring_into_view(spot)

    async def _camera_showing(self, name: str) -> str | None:
        senses = self.robot.senses
        world = await (senses.fresh_body() if name in senses.floor_plan.furniture else senses.fresh())
        if name not in world.furniture and not (name in world.things and world.things[name].in_view):
            return None
        box = box_of(world, name)
        if not self._is_in_line_of_sight(box, world):
            return None
        return next((camera for camera in self._cameras() if self._frames(camera, box, world)), None)

    def _frames(self, camera: str, box: Box, world: WorldState) -> bool:
        """A camera without `info` is taken to look ahead."""
        if not self.robot.config.perception.cameras[camera].info:
            return abs(wrap_angle(bearing(world.base, box.center) - world.base.yaw)) < 2 * FACING
        view = self.robot.senses.sensors.view(camera)
        view = replace(view, lens=replace(view.lens, range=(NEAREST, FARTHEST)))
        return bool(view.frames(np.linspace((*box.center[:2], box.bottom), (*box.center[:2], box.top), 5)).any())

    def _is_in_line_of_sight(self, box: Box, world: WorldState) -> bool:
        here, there = point(world.base.position)[:2], box.center[:2]
        return math.dist(here, there) < FARTHEST and not Floor(world, 0).wall_between(np.array(here), np.array(there))

    def _cameras(self) -> list[str]:
        return [name for name, camera in self.robot.config.perception.cameras.items() if camera.image]

    async def _next_frame(self, name: str) -> bytes:
        """One that is taken from now on: an earlier one may show where the robot was."""
        sensors, config = self.robot.senses.sensors, self.robot.config
        camera, since, deadline = sensors.cameras[name], sensors.clock.now(), time.monotonic() + config.servers.wait_sec
        while not camera.has_sent(since) and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SEC)
        is_new = camera.has_sent(since)
        picture = await asyncio.to_thread(camera.jpeg, config.skills.pictures.size, QUALITY)
        if not (is_new and picture):
            raise SensorError(f"the camera {name} gives no new picture: {camera.problem() or 'it has fallen silent'}")
        return base64.b64decode(picture)
