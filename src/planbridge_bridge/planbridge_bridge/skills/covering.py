"""Going from viewpoint to viewpoint until some points have been seen."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from itertools import compress

import numpy as np

from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.base import BlockedError
from planbridge_bridge.motion.viewpoints import Viewpoints
from planbridge_bridge.perception.view import View
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Pose

MAX_VIEWPOINTS = 100
MAX_BLOCKED = 3

Unseen = Callable[[WorldState], Array]


class Covering:
    """Covers a set of points with camera views.

    `look` is awaited at each stop, and `views` gives the present view of each camera that counts.
    """

    def __init__(
        self, robot: RobotInterface, look: Callable[[], Awaitable[WorldState]], views: Callable[[], Mapping[str, View]]
    ) -> None:
        self._robot, self._look, self._views = robot, look, views
        self.hindrances: tuple[type[SkillError], ...] = (BlockedError,)  # after which another viewpoint is tried

    async def cover(self, name: str, world: WorldState, unseen: Unseen, tries: int, avoid: list[Pose]) -> WorldState:
        """Until each point is seen, or given up since no viewpoint shows it."""
        robot = self._robot
        world = await self._glance(world, unseen)
        if not (robot.config.base and len(unseen(world))):
            return world
        viewpoints = Viewpoints(robot.config.base, await robot.gaze.mounts(self._views()), robot.senses.unobstructed)
        stops, blocked = 0, 0
        tried: Counter[tuple[float, ...]] = Counter()
        while points := [point for point in map(_key, unseen(world)) if tried[point] < tries]:
            pose, shown = await asyncio.to_thread(viewpoints.best, world, np.array(points), avoid)
            promised = [point for point, is_shown in zip(points, shown, strict=True) if is_shown]
            if pose is None:
                tried.update(promised * tries)
                continue
            if (stops := stops + 1) > MAX_VIEWPOINTS:
                raise SkillError(
                    f"{MAX_VIEWPOINTS} viewpoints did not show all of {name}; divide it into parts",
                    code=ErrorCode.PERMANENT,
                )
            try:
                await robot.drive([pose], f"look at {name}")
            except self.hindrances:
                if (blocked := blocked + 1) > MAX_BLOCKED:
                    raise
                avoid.append(pose)
                continue
            world = await self._glance(await self._look(), unseen)
            tried.update(promised)
            if set(promised) <= set(map(_key, unseen(world))):
                avoid.append(pose)
        return world

    async def _glance(self, world: WorldState, unseen: Unseen) -> WorldState:
        """See all that a head or a wrist can show from where the base stands."""
        shown: set[tuple[float, ...]] = set()
        while self._robot.gaze.can_aim and (points := [it for it in map(_key, unseen(world)) if it not in shown]):
            if not (in_view := await self._robot.gaze.show(np.array(points), self._views())).any():
                break
            shown.update(compress(points, in_view))
            world = await self._look()
        return world


def _key(point: Array) -> tuple[float, ...]:
    """Coarse enough to stay the same while noise moves a drawer."""
    return tuple(np.round(point, 2).tolist())
