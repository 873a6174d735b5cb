"""Holds Nav2 to `safety.base_speed`.

A controller takes the latest `SpeedLimit` in place of its own top speed, even a higher one, and whoever sent it.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from typing import Any

from nav2_msgs.msg import SpeedLimit
from rcl_interfaces.msg import ParameterValue
from rcl_interfaces.srv import GetParameters

from planbridge_bridge.config.body import BaseConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ServerError, stage
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.services import POLL_SEC, Service
from planbridge_protocol.error_codes import ErrorCode

REPEAT_SEC = 0.05  # Humble's MPPI forgets the limit whenever it has rested for a second, or finds no trajectory
ASK_AGAIN_SEC = 1.0  # DDS can lose a server's first answer to a new client
OURS = "planbridge"  # as the frame of a message, which no controller reads
# Of MPPI, Regulated Pure Pursuit (two), Graceful, and DWB or TEB. A rotation shim shares its inner controller's names.
TOP_SPEED_PARAMETERS = ("vx_max", "desired_linear_vel", "max_linear_vel", "v_linear_max", "max_vel_x")


class SpeedLimiter:
    """Publishes Nav2's speed limit during a drive. It only ever slows the robot, and leaves Nav2 as it found it."""

    def __init__(self, config: Config, settings: BaseConfig, clients: Clients) -> None:
        self._limit, self._wait_sec = config.safety.base_speed, config.servers.wait_sec
        self._settings, self._clients = settings, clients
        self._theirs = SpeedLimit()  # the latest from anybody else, such as a costmap's speed filter
        if self._limit:
            self._topic = clients.topic(SpeedLimit, settings.speed_limit_topic)
            clients.node.create_subscription(SpeedLimit, settings.speed_limit_topic, self._hear, 10)

    @property
    def is_heard(self) -> bool:
        """Whether a limit is set, and a controller listens for it."""
        return bool(self._limit and self._topic.other_listeners())

    @contextlib.asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """For the time of one goal that Nav2's controller follows."""
        with stage("setting the speed limit"):
            top_speed = await self._top_speed() if self._limit else 0.0
        if not self._limit or self._limit >= top_speed:
            yield
            return
        self._send(self._limit, top_speed)
        repeating = asyncio.create_task(self._repeat(self._limit, top_speed))
        try:
            yield
        finally:
            repeating.cancel()
            if not self._clients.still_running():
                self._publish(self._theirs.speed_limit, self._theirs.percentage)

    def _hear(self, message: Any) -> None:
        if message.header.frame_id != OURS:
            self._theirs = message

    async def _repeat(self, limit: float, top_speed: float) -> None:
        while True:
            await asyncio.sleep(REPEAT_SEC)
            self._send(limit, top_speed)

    def _send(self, limit: float, top_speed: float) -> None:
        """As a share below 100%, which makes no controller faster, also where several are loaded."""
        theirs = self._theirs
        their_share = theirs.speed_limit if theirs.percentage else 100 * theirs.speed_limit / top_speed
        self._publish(min(100 * limit / top_speed, their_share if their_share > 0 else 100), percentage=True)

    def _publish(self, value: float, percentage: bool) -> None:
        message = SpeedLimit(speed_limit=float(value), percentage=percentage)
        message.header.frame_id = OURS
        self._topic.publish(message)

    async def _top_speed(self) -> float:
        """That of the fastest controller, asked before each drive, since Nav2 may have been set up anew."""
        deadline = time.monotonic() + self._wait_sec
        while True:
            listeners = self._topic.other_listeners()
            if listeners and self._settings.max_speed:
                return self._settings.max_speed
            asked = await asyncio.gather(*map(self._top_speed_of, listeners))
            if speeds := [speed for speed in asked if speed]:
                return max(speeds)
            if time.monotonic() > deadline:
                raise ServerError(
                    f"{', '.join(listeners)} does not tell its top speed; give it as base.max_speed"
                    if listeners
                    else f"nobody listens on {self._topic.name}",
                    code=ErrorCode.PERMANENT,
                )
            await asyncio.sleep(POLL_SEC)

    async def _top_speed_of(self, node: str) -> float | None:
        """None for a node that is no controller server, does not answer, or has a controller of an unknown kind."""
        parameters = await self._clients.found_service(GetParameters, f"{node}/get_parameters")
        if not parameters.is_ready:
            return None
        speeds = []
        with contextlib.suppress(ServerError):
            for plugin in (await _parameter(parameters, "controller_plugins")).string_array_value:
                values = [await _parameter(parameters, f"{plugin}.{name}") for name in TOP_SPEED_PARAMETERS]
                speeds.append(max(float(value.double_value) for value in values))
            return max(speeds) if speeds and all(speeds) else None
        return None


async def _parameter(parameters: Service, name: str) -> Any:
    """One at a time: rclcpp answers nothing at all if one of several names is unknown."""
    values = (await parameters.call(GetParameters.Request(names=[name]), ASK_AGAIN_SEC)).values
    return values[0] if values else ParameterValue()
