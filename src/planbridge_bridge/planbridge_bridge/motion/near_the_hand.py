"""What depth has shown just before the hand moved. It holds until the skill ends or the base moves."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.motion.planning_scene import horizon_of
from planbridge_bridge.perception.view import is_same_pose
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Box, Point

SAME_BASE_POSE, UNMOVED = 0.05, 0.02


class NearTheHand:
    """Lays the last close look over the robot's beliefs. Without a depth camera it changes nothing."""

    def __init__(self, config: Config, senses: Senses) -> None:
        self._config, self._senses = config, senses
        self._looked: tuple[WorldState, WorldState] | None = None  # as it was believed, and as it was seen

    async def look(self, world: WorldState, name: str, spot: Point) -> WorldState:
        """At a thing or a piece, on which the hand is to work at `spot`."""
        self.forget()
        if self._config.perception.depth_cameras and (frames := await self._senses.depth_frames()):
            self._looked = world, await asyncio.to_thread(self._measure, world, frames, name, spot)
        return self.corrected(world)

    def corrected(self, world: WorldState) -> WorldState:
        if not (self._looked and is_same_pose(self._looked[0].base, world.base, SAME_BASE_POSE)):
            return world
        (believed, seen), things = self._looked, dict(world.things)
        for name in things.keys() & seen.things.keys():
            now, before, measured = (it.things[name].box for it in (world, believed, seen))
            if measured != before and math.dist(now.center, before.center) < UNMOVED:
                things[name] = replace(things[name], box=measured)
        return replace(world, things=things, furniture=seen.furniture, obstacles=seen.obstacles)

    def with_the_box_of(self, name: str, world: WorldState) -> WorldState:
        """As it was seen before the hand came, since what is detected afterwards takes in the fingers."""
        if not (self._looked and name in self._looked[1].things and name in world.things):
            return world
        seen = self._looked[1]
        box, facts = seen.things[name].box, seen.scene.facts
        for top in [piece.size[2] for key, piece in seen.furniture.items() if ("ontop", name, key) in facts]:
            if top < box.center[2]:  # a round thing's underside does not show, but it rests there
                box = Box((*box.center[:2], (top + box.top) / 2), (*box.size[:2], box.top - top), box.yaw)
        return replace(world, things={**world.things, name: replace(world.things[name], box=box)})

    def forget(self) -> None:
        self._looked = None

    def _measure(self, world: WorldState, frames: Sequence[DepthFrame], name: str, spot: Point) -> WorldState:
        from planbridge_bridge.mapping.close_look import seen_closely  # OpenCV takes long to load

        return seen_closely(world, frames, name, spot, horizon_of(self._config))
