"""Between ROS's geometry and time messages and our own types."""

from __future__ import annotations

from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration, Time
from geometry_msgs.msg import Pose as PoseMessage

from planbridge_scene.geometry import Pose


def read_pose(message: Any) -> Pose:
    """From a geometry_msgs/Pose. Raises ValueError if a number is not finite."""
    p, q = message.position, message.orientation
    if not np.isfinite([p.x, p.y, p.z, q.x, q.y, q.z, q.w]).all():
        raise ValueError("a pose is not finite")
    return Pose.from_quaternion((p.x, p.y, p.z), (q.x, q.y, q.z, q.w))


def write_pose(pose: Pose) -> Any:
    """As a new geometry_msgs/Pose."""
    message = PoseMessage()
    fill_pose(message.position, message.orientation, pose)
    return message


def fill_pose(position: Any, orientation: Any, pose: Pose) -> None:
    """Writes into the two parts of an existing message, be it a Pose or a Transform."""
    position.x, position.y, position.z = pose.position.tolist()
    orientation.x, orientation.y, orientation.z, orientation.w = pose.quaternion


def read_seconds(message: Any) -> float:
    """From a builtin_interfaces Time or Duration."""
    return float(message.sec + message.nanosec / 1e9)


def write_time(seconds: float) -> Any:
    """As a builtin_interfaces/Time."""
    return Time(sec=int(seconds), nanosec=int(seconds % 1 * 1e9))


def write_duration(seconds: float) -> Any:
    """As a builtin_interfaces/Duration."""
    return Duration(sec=int(seconds), nanosec=int(seconds % 1 * 1e9))
