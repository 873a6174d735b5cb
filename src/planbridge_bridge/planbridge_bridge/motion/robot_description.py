"""The robot's URDF, from wherever it is to be had."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ConfigError, ServerError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.kinematics import Chain, Kinematics
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.services import POLL_SEC

TOPIC = "robot_description"


def urdf_file_of(config: Config) -> str:
    """Its text, or nothing if the robot's file names none."""
    try:
        return config.urdf.read_text("utf-8-sig") if config.urdf else ""
    except (OSError, UnicodeError) as error:
        raise ConfigError(f"it cannot be read: {error}", "urdf") from None


class UrdfSource:
    """Gets the URDF from the configured file, or else from the latched topic."""

    def __init__(self, clients: Clients, config: Config) -> None:
        self.text, self._wait_sec = urdf_file_of(config), config.servers.wait_sec
        self._topic = clients.node.resolve_topic_name(TOPIC)
        if not self.text:
            latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            clients.node.create_subscription(String, TOPIC, self._hear, latched)

    async def awaited(self) -> str:
        deadline = time.monotonic() + self._wait_sec
        while not self.text:
            if time.monotonic() > deadline:
                raise ServerError(f"no URDF has come on {self._topic}; start robot_state_publisher, or give `urdf`")
            await asyncio.sleep(POLL_SEC)
        return self.text

    def _hear(self, message: Any) -> None:
        self.text = message.data


class RobotDescription:
    """The URDF by which arms move: MoveIt's own copy if it has one, and else the source's."""

    def __init__(self, source: UrdfSource, backend: Backend) -> None:
        self._source, self._backend = source, backend
        self._kinematics: Kinematics | None = None

    async def kinematics(self) -> Kinematics | None:
        if not self._kinematics and (urdf := await self._backend.urdf() or self._source.text):
            self._kinematics = Kinematics(urdf)
        return self._kinematics

    async def chain(self, tool_frame: str, trajectory: Any) -> Chain | None:
        """The part of the robot that a trajectory moves. None without a URDF that has it."""
        kinematics, moving = await self.kinematics(), trajectory.joint_trajectory.joint_names
        chain = kinematics.chain(tool_frame, moving) if kinematics else None
        if chain and any(joint.moves and joint.leader not in moving for joint in chain.joints):
            return replace(chain, at_rest=await self._backend.joint_positions())
        return chain
