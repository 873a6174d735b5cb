"""The goal that moves a gripper's fingers, for each action that does so."""

from __future__ import annotations

from typing import Any

from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectoryPoint

from planbridge_bridge.config.end_effectors import GripperConfig

SHORTEST_SEC = 0.2


def travel_sec(settings: GripperConfig, distance: float) -> float:
    """The length of a trajectory. The other actions have none, and go at their own speed."""
    return max(abs(distance) / settings.speed, SHORTEST_SEC) if settings.type == "FollowJointTrajectory" else 0.0


def finger_goal(kind: Any, settings: GripperConfig, width: float, seconds: float) -> Any:
    """A goal of the action `kind` for an opening of `width` metres. Only a trajectory uses `seconds`."""
    goal, effort, positions = kind.Goal(), float(settings.max_effort), settings.positions_for(width)
    if settings.type == "GripperCommand":
        goal.command.position, goal.command.max_effort = positions[settings.joint], effort
    elif settings.type == "ParallelGripperCommand":
        goal.command.name, goal.command.position = [settings.joint], [positions[settings.joint]]
        goal.command.effort = [effort]
    else:
        # It has no effort, which ros2_control rejects in a trajectory for position-controlled joints.
        sec, nanosec = divmod(int(1e9 * seconds), 10**9)
        end = JointTrajectoryPoint(positions=[*positions.values()], time_from_start=Duration(sec=sec, nanosec=nanosec))
        goal.trajectory.joint_names, goal.trajectory.points = list(positions), [end]
    return goal
