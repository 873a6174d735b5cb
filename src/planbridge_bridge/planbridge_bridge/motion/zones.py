"""Keeps the base out of the forbidden zones, of which Nav2 knows nothing."""

from __future__ import annotations

import asyncio
import math
import time
from collections import deque
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

import numpy as np

from planbridge_bridge.config.body import BaseConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError
from planbridge_bridge.motion.cancelling import cancel_and_wait
from planbridge_bridge.sensing.senses import Senses
from planbridge_scene.furniture import Area
from planbridge_scene.geometry import Array, Pose

WATCH_SEC = 0.02
NEW_ZONE_SEC = 0.1  # the first one may be drawn while the robot drives
SPEED_OVER_SEC = 0.15
REACTION_SEC = 0.25  # the age of the pose, and the time that a cancel takes to reach the wheels
FASTEST = 1.0  # m/s, unless the file says otherwise; what seems faster is a jump of the localisation
DEEPER = 0.05  # for a robot that begins in a zone

Result = TypeVar("Result")


class ZoneWatch:
    """Stops a motion of the base while it can still come to rest outside. Leaving a zone is allowed."""

    def __init__(self, config: Config, settings: BaseConfig, senses: Senses) -> None:
        self._frame = config.frames.base
        self._settings, self._senses = settings, senses
        self._fastest = settings.max_speed or config.safety.base_speed or FASTEST

    async def keep_out(self, motion: Coroutine[Any, Any, Result], goal: Pose | None = None) -> Result:
        """Await a motion, or cancel it and raise RefusedError. The robot is trusted to brake for its `goal`."""
        moving = asyncio.create_task(motion)
        try:
            while not moving.done():
                if zones := self._senses.floor_plan.zones:
                    await self._watch(moving, zones, goal)
                else:
                    await asyncio.wait([moving], timeout=NEW_ZONE_SEC)
            return moving.result()
        finally:
            await cancel_and_wait(moving)

    async def _watch(self, moving: asyncio.Task[Any], zones: Mapping[str, Area], goal: Pose | None) -> None:
        """Until the motion ends, or the zones change."""
        trail, radius = deque([(time.monotonic(), self._where())]), self._settings.radius
        gaps = {name: zone.distance(trail[0][1]) for name, zone in zones.items()}
        least = {name: gap - DEEPER if gap < radius else radius for name, gap in gaps.items()}
        while not (await asyncio.wait([moving], timeout=WATCH_SEC))[0] and zones == self._senses.floor_plan.zones:
            trail.append((time.monotonic(), self._where()))
            while trail[-1][0] - trail[1][0] > SPEED_OVER_SEC:
                trail.popleft()
            way = self._way_to_rest(trail[0], trail[-1], goal)
            for name, zone in zones.items():
                if min(map(zone.distance, way)) < least[name]:
                    raise RefusedError(f"the way leads into the forbidden zone '{name}'")

    def _where(self) -> Array:
        return self._senses.pose_of(self._frame).position[:2]

    def _way_to_rest(self, earlier: tuple[float, Array], now: tuple[float, Array], goal: Pose | None) -> Array:
        """Points that the robot would pass if it were stopped now."""
        here, moved = now[1], now[1] - earlier[1]
        length = math.hypot(*moved)
        speed = min(length / (now[0] - earlier[0]), self._fastest)
        way = speed * REACTION_SEC + speed**2 / (2 * self._settings.deceleration)
        if goal:
            way = min(way, math.dist(here, goal.position[:2]))
        return np.linspace(here, here + moved * way / max(length, 1e-9), 2 + int(way / self._settings.radius))
