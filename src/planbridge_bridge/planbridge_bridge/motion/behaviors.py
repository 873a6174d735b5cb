"""Short relative motions, on Nav2's behaviour server."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.motion.base import Base
from planbridge_bridge.motion.checkpoint import Checkpoint, Leg
from planbridge_bridge.motion.error_descriptions import describe_nav2_error
from planbridge_bridge.ros.optional_actions import OptionalAction, OptionalActions
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Pose, wrap_angle

SLOWEST, SHORTEST_SEC = 0.05, 2.0  # a short move is made slowly, since the server stops a cycle late
SLOWEST_TURN = 0.2  # rad/s, for the time-out
SPARE_SEC = 20
# The server does not stop early, so a little short is a failure, and a little far is not.
SHORT, FAR = 0.05, 0.15
SHORT_TURN, FAR_TURN = math.radians(5), math.radians(20)
LONGEST_SPIN = math.radians(270)  # the pose at its end must tell it from no turn at all
STILL_SEC, STILL, STILL_TURN = 0.3, 0.005, math.radians(1)


class Behaviors:
    """Straight moves and turns on the spot, through Nav2's behaviour server.

    Nav2 checks them against its costmap. It gives them no speed limit and no zones, so that is done here.
    """

    def __init__(
        self, config: Config, base: Base, optional: OptionalActions, senses: Senses, checkpoint: Checkpoint
    ) -> None:
        self._checkpoint = checkpoint
        self._config, self._base, self._senses, self._settings = config, base, senses, base.settings.behaviors
        self._forward = optional.expect(self._settings.drive_on_heading, "DriveOnHeading")
        self._backward = optional.expect(self._settings.backup, "BackUp")
        self._spin = optional.expect(self._settings.spin, "Spin")

    @property
    def can_move(self) -> bool:
        """`drive_on_heading` can also go backwards, so `backup` is not needed."""
        return self._forward.is_found

    @property
    def can_turn(self) -> bool:
        return self._spin.is_found

    async def move(self, distance: float) -> float:
        """How far the robot went. Backwards is negative."""
        start, start_in_odom = await self._poses()
        end = start @ Pose.at(distance, 0)
        self._require_outside_zones(start, end)
        top_speed = min(self._settings.speed / (1 if distance > 0 else 2), self._config.safety.base_speed or math.inf)
        speed = min(top_speed, max(abs(distance) / SHORTEST_SEC, SLOWEST))
        server = self._backward if distance < 0 and self._backward.is_found else self._forward
        goal = server.kind.Goal(speed=math.copysign(speed, distance))
        goal.target.x = float(distance)
        self._checkpoint.begin(Leg(skill="move", start=_flat(start), amount=distance))
        trouble = await self._run(server, goal, abs(distance) / speed, end)
        now, now_in_odom = await self._poses()
        went = float(start_in_odom.inverse().apply(now_in_odom.position)[0])
        if trouble:
            raise SkillError(f"after {went:.2f} of {distance:g} m, {trouble.args[0]}", code=trouble.code)
        # Wheels that slip fool the odometry, but not the localisation.
        off = math.dist(now.position[:2], end.position[:2]) - self._base.settings.arrival_tolerance - abs(distance) / 10
        if off > 0 or not _is_close(went, distance, SHORT, FAR):
            went = float(start.inverse().apply(now.position)[0]) if off > 0 else went
            raise _unfinished(f"Nav2 reported success, but the robot went {went:.2f} m and not {distance:g}")
        return went

    async def turn(self, angle: float) -> float:
        """How far the robot turned, in radians. Left is positive."""
        parts, turned = math.ceil(abs(angle) / LONGEST_SPIN), 0.0
        for left in range(parts, 0, -1):
            part, (start, start_in_odom) = (angle - turned) / left, await self._poses()
            goal = self._spin.kind.Goal(target_yaw=part)
            self._checkpoint.begin(Leg(skill="turn", start=_flat(start), amount=part, later=angle - turned - part))
            if trouble := await self._run(self._spin, goal, abs(part) / SLOWEST_TURN, start):
                raise trouble
            off = wrap_angle((await self._poses())[1].yaw - start_in_odom.yaw - part)
            if not _is_close(part + off, part, SHORT_TURN, FAR_TURN):
                raise _unfinished(f"Nav2 reported success, but the robot is {abs(math.degrees(off)):.0f} degrees off")
            turned += part + off
        return turned

    async def pose_at_rest(self) -> Pose | None:
        """None if the base goes on moving. It coasts after a cancel, and a crashed bridge's goal may still run."""
        deadline = time.monotonic() + self._config.servers.stop_sec
        now = (await self._senses.fresh_body()).base
        while time.monotonic() < deadline:
            await asyncio.sleep(STILL_SEC)
            before, now = now, (await self._senses.fresh_body()).base
            if math.dist(before.position, now.position) < STILL and abs(wrap_angle(now.yaw - before.yaw)) < STILL_TURN:
                return now
        return None

    async def _run(self, server: OptionalAction, goal: Any, expected_sec: float, end: Pose) -> SkillError | None:
        timeout_sec = 2 * expected_sec + SPARE_SEC
        goal.time_allowance = Duration(sec=math.ceil(timeout_sec))  # which holds even if the bridge dies
        timeout_sec = max(timeout_sec, self._base.settings.timeout_sec)
        outcome = await self._base.zones.keep_out(self._base.once_active(server.action, goal, timeout_sec), end)
        if outcome.succeeded:
            return None
        code = getattr(outcome.result, "error_code", None)
        why = (
            "Nav2 gives no reason, but something may be in the way"
            if code is None
            else describe_nav2_error(outcome.result)
        )
        return _unfinished(f"the goal on {server.action.name} {outcome.words}: {why}")

    async def _poses(self) -> tuple[Pose, Pose]:
        """On the map, and in the odometry's frame, in which a correction of the localisation is no motion."""
        on_map = (await self._senses.fresh_body()).base
        with contextlib.suppress(SensorError):
            odom = self._senses.pose_of(self._settings.odom_frame)
            return on_map, odom.inverse() @ self._senses.pose_of(self._config.frames.base)
        return on_map, on_map

    def _require_outside_zones(self, start: Pose, end: Pose) -> None:
        radius = self._base.settings.radius
        way = np.linspace(start.position, end.position, 2 + int(4 * math.dist(start.position, end.position) / radius))
        for name, zone in self._senses.floor_plan.zones.items():
            if min(map(zone.distance, way)) < min(radius, zone.distance(start.position)):
                raise RefusedError(f"the way leads into the forbidden zone '{name}'")


def _flat(pose: Pose) -> tuple[float, float, float]:
    return float(pose.position[0]), float(pose.position[1]), pose.yaw


def _is_close(done: float, asked: float, short: float, far: float) -> bool:
    beyond = done * math.copysign(1, asked) - abs(asked)
    return -min(short, abs(asked) / 2) <= beyond <= far


def _unfinished(why: str) -> SkillError:
    """A part of the amount may be done, so the same action again would overshoot."""
    return SkillError(why, code=ErrorCode.PERMANENT)
