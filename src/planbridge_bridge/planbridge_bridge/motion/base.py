"""The mobile base, driven by Nav2."""

from __future__ import annotations

import asyncio
import math
import time
from typing import Any

from nav2_msgs.action import NavigateToPose

from planbridge_bridge.config.body import Base as BaseSettings
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ServerError, SkillError
from planbridge_bridge.motion.error_words import nav2_words
from planbridge_bridge.motion.speed_limit import SpeedLimiter
from planbridge_bridge.motion.zones import ZoneWatch
from planbridge_bridge.ros.actions import Action, Outcome, RejectedError
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import World
from planbridge_scene.geometry import Pose, wrap_angle

RETRY_REJECTED_SEC = 0.2
HEADING_TOLERANCE = 0.6
LATE_TRANSFORM_CODES = (102, 202)  # Nav2's own tree gives up at the first hiccup of the localisation
LATE_TRANSFORM_RETRIES = 2
# Those of Nav2's planner and controller, without the ones that would end a drive to any other pose too.
BLOCKED_CODES = set(range(100, 300)) - {*LATE_TRANSFORM_CODES, 101, 201, 203}


class BlockedError(SkillError):
    """Nav2 found no way to this pose. Another one may do."""


class Base:
    def __init__(self, config: Config, settings: BaseSettings, clients: Clients, senses: Senses) -> None:
        self.settings = settings
        self._config, self._senses = config, senses
        self._action = clients.action(NavigateToPose, settings.action)
        self.speed_limit = SpeedLimiter(config, settings, clients)
        self.zones = ZoneWatch(config, settings, senses)

    @property
    def is_ready(self) -> bool:
        return self._action.is_ready

    async def drive_to(self, pose: Pose) -> World:
        async with self.speed_limit.held():
            outcome = await self.send(pose)
            for _ in range(LATE_TRANSFORM_RETRIES):
                if not outcome.succeeded and _code_of(outcome) in LATE_TRANSFORM_CODES:
                    await self._senses.fresh_body()
                    outcome = await self.send(pose)
        if not outcome.succeeded:
            raise self.failure(outcome)
        world = await self._senses.fresh_body()
        away, turned = math.dist(world.base.position[:2], pose.position[:2]), wrap_angle(world.base.yaw - pose.yaw)
        if away > self.settings.arrival_tolerance or abs(turned) > HEADING_TOLERANCE:
            raise BlockedError(
                f"Nav2 reported success, but the robot is {away:.2f} m and {abs(math.degrees(turned)):.0f} degrees "
                "from the goal"
            )
        return world

    async def send(self, pose: Pose) -> Outcome:
        """One goal, kept out of the zones. The caller holds the speed limit."""
        goal = NavigateToPose.Goal()
        goal.pose.header.frame_id = self._config.frames.map  # stamp 0 means the latest transform
        goal.pose.pose = pose_message(pose)
        return await self.zones.keep_out(self.once_active(self._action, goal), pose)

    def failure(self, outcome: Outcome) -> SkillError:
        error = BlockedError if _is_blocked(outcome) else ServerError
        return error(f"the goal on {self._action.name} {outcome.words}: {nav2_words(outcome.result)}")

    async def once_active(self, action: Action, goal: Any, timeout_sec: float | None = None) -> Outcome:
        """Each of Nav2's servers exists before it is active, and rejects goals until then."""
        deadline = time.monotonic() + self._config.servers.wait_sec
        while True:
            try:
                return await action.run(goal, timeout_sec or self.settings.timeout_sec)
            except RejectedError as error:
                if time.monotonic() > deadline:
                    raise ServerError(f"{error}; is Nav2 active?") from None
            await asyncio.sleep(RETRY_REJECTED_SEC)


def is_worth_a_retry(outcome: Outcome) -> bool:
    """Whether another goal may be reached, after this one was not."""
    return _is_blocked(outcome) or _code_of(outcome) in LATE_TRANSFORM_CODES


def _is_blocked(outcome: Outcome) -> bool:
    """A goal without a code was taken over by somebody else, who must not be fought. Humble has no codes at all."""
    return _code_of(outcome) is None or _code_of(outcome) in BLOCKED_CODES


def _code_of(outcome: Outcome) -> int | None:
    return getattr(outcome.result, "error_code", None)
