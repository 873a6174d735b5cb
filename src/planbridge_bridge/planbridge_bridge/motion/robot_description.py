"""The robot's URDF, from wherever it is to be had."""

from __future__ import annotations

from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.kinematics import Chain, Kinematics
from planbridge_bridge.ros.clients import Clients


class RobotDescription:
    """MoveIt's own copy, or else the latched topic from which MoveIt takes it."""

    def __init__(self, clients: Clients, backend: Backend) -> None:
        self._backend, self._published = backend, ""
        self._kinematics: Kinematics | None = None
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        clients.node.create_subscription(String, "robot_description", self._hear, latched)

    async def chain(self, tool_frame: str, trajectory: Any) -> Chain | None:
        """The part of the robot that a trajectory moves. None without a URDF that has it."""
        if not self._kinematics and (urdf := await self._backend.urdf() or self._published):
            self._kinematics = Kinematics(urdf)
        joints = trajectory.joint_trajectory.joint_names
        return self._kinematics.chain(tool_frame, joints) if self._kinematics else None

    def _hear(self, message: Any) -> None:
        self._published = message.data
