"""A head that pans and tilts, behind `FollowJointTrajectory`."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Mapping

from planbridge_bridge.config.head import HeadConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ConfigError, ServerError, SkillError, stage
from planbridge_bridge.motion.aiming.aimer import Aim, Aimer
from planbridge_bridge.motion.aiming.neck import Neck
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.robot_description import UrdfSource
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import filled, interface
from planbridge_bridge.ros.services import POLL_SEC
from planbridge_bridge.sensing.senses import Senses
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Pose

THERE = 0.05  # radians
SHORTEST_SEC = 0.2
RESTING_SLOPE = math.radians(20)
FAR = 100.0


class Head(Aimer):
    """Points the head's camera, and judges by TF whether it has arrived."""

    def __init__(
        self, config: Config, settings: HeadConfig, clients: Clients, senses: Senses, urdf: UrdfSource
    ) -> None:
        try:
            self._kind = interface("control_msgs/FollowJointTrajectory", "action")
        except ValueError as error:
            raise ConfigError(str(error), "head", "action") from None
        self.camera = settings.camera
        self._config, self._settings, self._senses, self._urdf = config, settings, senses, urdf
        self._action = clients.action(self._kind, settings.action)
        self._known_neck: Neck | None = None

    async def aims_at(self, spot: Array) -> list[Aim]:
        neck = await self._neck()
        root, optical = self._senses.pose_of(neck.root), self._optical(neck)
        joints = neck.towards(root.inverse().apply(spot), optical)
        return [Aim(root @ neck.tip_at(joints) @ optical, joints)]

    async def take(self, aim: Aim) -> bool:
        await self._move(aim.joints)
        return True

    async def rest(self) -> None:
        """Move to the configured rest position, or else look ahead and a little down."""
        neck = await self._neck()
        if rest := self._settings.rest:
            await self._move({name: neck.within(name, at) for name, at in zip(neck.names, rest, strict=True)})
        else:
            ahead = self._senses.pose_of(self._config.frames.base).apply((FAR, 0, -FAR * math.tan(RESTING_SLOPE)))
            await self.take((await self.aims_at(ahead))[0])

    async def _move(self, joints: Mapping[str, float]) -> None:
        """It is judged by TF, whatever the controller says: a cheap servo often ends outside its own tolerance."""
        neck = await self._neck()
        if (way := self._way_to(neck, joints)) < THERE:
            return
        seconds, nanoseconds = divmod(int(max(way / self._settings.speed, SHORTEST_SEC) * 1e9), 10**9)
        end = {"positions": list(joints.values()), "time_from_start": {"sec": seconds, "nanosec": nanoseconds}}
        goal = filled(self._kind.Goal, {"trajectory": {"joint_names": list(joints), "points": [end]}})
        with stage("turning the head"):
            outcome = await self._action.run(goal, self._settings.timeout_sec)
            deadline = time.monotonic() + self._config.perception.stale_sec
            while (way := self._way_to(neck, joints)) > 2 * THERE:
                if time.monotonic() > deadline:
                    short = f"the head is {math.degrees(way):.0f}° from its goal"
                    raise ServerError(f"the goal on {self._action.name} {outcome.words}, and {short}")
                await asyncio.sleep(POLL_SEC)

    def _way_to(self, neck: Neck, joints: Mapping[str, float]) -> float:
        self._senses.pose_of(neck.tip)  # which raises unless TF is of the present
        between = self._senses.sensors.transforms.between
        return max(
            abs(neck.position_of(name, between(neck.joints[name].parent, neck.children[name])) - position)
            for name, position in joints.items()
        )

    def _optical(self, neck: Neck) -> Pose:
        """By TF, since a camera's driver often adds frames that the URDF lacks."""
        frame, axes, _ = self._senses.sensors.cameras[self.camera].optics()
        return self._senses.sensors.transforms.between(neck.tip, frame) @ axes

    async def _neck(self) -> Neck:
        if not self._known_neck:
            try:
                self._known_neck = Neck(Kinematics(await self._urdf.awaited()), self._settings)
            except ValueError as error:
                raise SkillError(f"the head cannot be turned: {error}", code=ErrorCode.PERMANENT) from None
        return self._known_neck
