"""What depth has shown just before the hand moved. It holds until the skill ends or the base moves."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.motion.planning_scene import horizon_of
from planbridge_bridge.perception.view import is_same_pose
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import World
from planbridge_scene.geometry import Point

SAME_STANCE = 0.05


class NearTheHand:
    """Lays the last close look over the robot's beliefs. Without a depth camera it changes nothing."""

    def __init__(self, config: Config, senses: Senses) -> None:
        self._config, self._senses = config, senses
        self._seen: World | None = None
        self._remeasured: str | None = None  # the thing whose box depth has put right

    async def look(self, world: World, name: str, spot: Point) -> World:
        """At a thing or a piece, on which the hand is to work at `spot`."""
        self.forget()
        if frames := await self._senses.depth_frames():
            self._seen = await asyncio.to_thread(self._measure, world, frames, name, spot)
            self._remeasured = name if self._seen.things.get(name) != world.things.get(name) else None
        return self.corrected(world)

    def corrected(self, world: World) -> World:
        seen = self._seen
        if not (seen and is_same_pose(seen.base, world.base, SAME_STANCE)):
            return world
        things = dict(world.things)
        if (name := self._remeasured) and name in things:
            things[name] = replace(things[name], box=seen.things[name].box)
        return replace(world, things=things, furniture=seen.furniture, obstacles=seen.obstacles)

    def has_moved_the_thing(self) -> None:
        self._remeasured = None

    def forget(self) -> None:
        self._seen = self._remeasured = None

    def _measure(self, world: World, frames: Sequence[DepthFrame], name: str, spot: Point) -> World:
        from planbridge_bridge.mapping.close_look import seen_closely  # OpenCV takes long to load

        return seen_closely(world, frames, name, spot, horizon_of(self._config))
