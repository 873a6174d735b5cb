"""The charging dock: by Nav2's docking server, or by a Create 3 itself."""

from __future__ import annotations

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, ServerError, SkillError
from planbridge_bridge.motion.base import Base
from planbridge_bridge.motion.error_descriptions import describe_nav2_error
from planbridge_bridge.ros.actions import ActionOutcome
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.ros.optional_actions import OptionalAction, OptionalActions
from planbridge_bridge.sensing.battery import Latest
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Pose

STAGING_OFFSET = 0.7  # Nav2's default, from which a Create 3 sees its dock too
ON_THE_SPOT = 0.15
POLL_SEC = 0.05


class DockClient(ABC):
    """The interface for docking and undocking. A server's success counts only once the sensors confirm it."""

    types: ClassVar[tuple[str, str]]  # of the two actions

    def __init__(self, config: Config, base: Base, optional: OptionalActions, senses: Senses) -> None:
        self._config, self._base, self._senses, self._settings = config, base, senses, base.settings.dock
        self._dock, self._undock = map(optional.expect, self._settings.actions, self.types)
        self._pose = self._settings.pose

    @property
    def is_found(self) -> bool:
        return self._dock.is_found and self._undock.is_found

    @property
    def staging_pose(self) -> Pose | None:
        """Where to drive first, if the dock's place is known."""
        return self._pose @ Pose.at(-STAGING_OFFSET, 0) if self._pose else None

    @abstractmethod
    def is_docked(self) -> bool | None:
        """Whether the robot stands on the dock, or None if nothing tells."""

    def is_done(self) -> bool | None:
        """Whether `dock` has nothing left to do."""
        return self.is_docked()

    async def until_known(self) -> None:
        """Raises SensorError if nothing could confirm a motion."""
        if not await self._comes_true(lambda: self.is_docked() is not None):
            raise SensorError(self._why_unknown())

    def require_slow_enough(self) -> None:
        limit, speed = self._config.safety.base_speed, self._settings.speed
        if limit and limit < speed:
            raise RefusedError(
                f"the docking server may drive at {speed:g} m/s, above safety.base_speed; "
                "if it is slower, give its speed as base.dock.speed"
            )

    async def dock(self) -> None:
        """From the staging pose, if there is one."""
        self.require_slow_enough()
        _require_success(self._dock, await self._drive_on())
        if not await self._comes_true(self.is_done):
            raise SkillError(f"{self._dock.action.name} reported success, but {self._why_not_done()}")

    async def undock(self) -> None:
        self.require_slow_enough()
        docked_at = self._senses.pose_of(self._config.frames.base)
        _require_success(self._undock, await self._drive_off())
        if not await self._comes_true(lambda: self.is_docked() is False):
            raise SkillError(f"{self._undock.action.name} reported success, but the robot is still on its dock")
        self._learn(docked_at)

    @abstractmethod
    async def _drive_on(self) -> ActionOutcome: ...

    @abstractmethod
    async def _drive_off(self) -> ActionOutcome: ...

    @abstractmethod
    def _why_unknown(self) -> str: ...

    @abstractmethod
    def _why_not_done(self) -> str: ...

    def _learn(self, docked_at: Pose) -> None:  # noqa: B027
        """The robot has left the dock from this pose."""

    async def _comes_true(self, condition: Callable[[], object]) -> bool:
        deadline = time.monotonic() + self._settings.confirm_sec
        while not condition():
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(POLL_SEC)
        return True


class Nav2Dock(DockClient):
    """Nav2's docking server. It publishes no state, so the battery tells, and failing that the robot's pose."""

    types = ("DockRobot", "UndockRobot")

    def is_docked(self) -> bool | None:
        is_charging = self._is_charging()
        if not self._pose:
            return is_charging
        away = math.dist(self._senses.pose_of(self._config.frames.base).position[:2], self._pose.position[:2])
        return away < (self._base.settings.arrival_tolerance if is_charging else ON_THE_SPOT)

    def is_done(self) -> bool | None:
        return self.is_docked() and self._is_charging() is not False

    async def _drive_on(self) -> ActionOutcome:
        goal = self._dock.kind.Goal(use_dock_id=bool(self._settings.id), dock_id=self._settings.id)
        if self._pose:
            goal.dock_type, goal.dock_pose.pose = self._settings.type, pose_message(self._pose)
            goal.dock_pose.header.frame_id = self._config.frames.map
        async with self._base.speed_limit.held():  # the server navigates to its own staging pose
            return await self._base.zones.keep_out(self._base.once_active(self._dock.action, goal), self._pose)

    async def _drive_off(self) -> ActionOutcome:
        goal = self._undock.kind.Goal(dock_type=self._settings.type)
        return await self._base.zones.keep_out(self._base.once_active(self._undock.action, goal))

    def _is_charging(self) -> bool | None:
        return self._senses.battery.is_charging() if self._senses.battery else None

    def _why_unknown(self) -> str:
        topic = self._base.settings.battery.topic
        return f"nothing tells whether the robot is docked: publish {topic} with its status, or give base.dock.at"

    def _why_not_done(self) -> str:
        return "the battery is not charging" if self._is_charging() is False else "the robot is not on its dock"


class Create3Dock(DockClient):
    """A Create 3's own docking. It finds only a dock that is close by, and rejects a goal that has nothing to do."""

    types = ("Dock", "Undock")

    def __init__(self, config: Config, base: Base, optional: OptionalActions, senses: Senses) -> None:
        super().__init__(config, base, optional, senses)
        self._status: Latest | None = None
        self._dock.when_found(self._listen)

    def is_docked(self) -> bool | None:
        status = self._status and self._status.message()
        return bool(status.is_docked) if status else None

    def _listen(self) -> None:
        inbox = self._senses.sensors.subscribe(
            interface("irobot_create_msgs/DockStatus", "msg"), self._settings.status_topic
        )
        self._status = Latest(inbox, self._base.settings.battery.stale_sec)

    async def _drive_on(self) -> ActionOutcome:
        def sees_dock() -> bool:
            status = self._status and self._status.message()
            return bool(status and status.dock_visible)

        if not await self._comes_true(sees_dock):
            advice = "is it there, and plugged in?" if self._pose else "give its place as base.dock.at"
            raise SkillError(f"the robot does not see its dock; {advice}", code=ErrorCode.PERMANENT)
        return await self._run(self._dock)

    async def _drive_off(self) -> ActionOutcome:
        return await self._run(self._undock)

    async def _run(self, server: OptionalAction) -> ActionOutcome:
        return await self._base.zones.keep_out(server.action.run(server.kind.Goal(), self._base.settings.timeout_sec))

    def _learn(self, docked_at: Pose) -> None:
        self._pose = self._settings.pose or docked_at

    def _why_unknown(self) -> str:
        return f"nothing has come on {self._settings.status_topic}, which tells whether the robot is docked"

    def _why_not_done(self) -> str:
        return "the robot is not on its dock"


def dock_of(config: Config, base: Base, optional: OptionalActions, senses: Senses) -> DockClient:
    """The one that the robot's file asks for."""
    return (Nav2Dock if base.settings.dock.server == "nav2" else Create3Dock)(config, base, optional, senses)


def _require_success(server: OptionalAction, outcome: ActionOutcome) -> None:
    """By the status: the `success` in Nav2's result is true by default, also for a goal that it aborts."""
    if not outcome.succeeded:
        result: Any = outcome.result
        why = f": {describe_nav2_error(result)}" if getattr(result, "error_code", 0) else ""
        raise ServerError(f"the goal on {server.action.name} {outcome.words}{why}")
