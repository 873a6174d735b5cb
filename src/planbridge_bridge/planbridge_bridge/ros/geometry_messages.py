"""Poses to and from `geometry_msgs`."""

from __future__ import annotations

from typing import Any

from geometry_msgs.msg import Pose as PoseMessage

from planbridge_scene.geometry import Pose


def pose_from(message: Any) -> Pose:
    """From a `Pose` or a `Transform`."""
    if hasattr(message, "translation"):
        at, turn = message.translation, message.rotation
    else:
        at, turn = message.position, message.orientation
    return Pose.from_quaternion((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w))


def pose_message(pose: Pose) -> PoseMessage:
    """A pose as a `geometry_msgs/Pose`."""
    write_pose(pose, message := PoseMessage())
    return message


def write_pose(pose: Pose, message: PoseMessage) -> None:
    """Into a message that exists already, since one is slow to make."""
    at, turn = message.position, message.orientation
    at.x, at.y, at.z = map(float, pose.position)
    turn.x, turn.y, turn.z, turn.w = map(float, pose.quaternion)
