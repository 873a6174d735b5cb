"""The messages that ask MoveIt for a motion."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from moveit_msgs.msg import (
    Constraints,
    JointConstraint,
    MotionPlanRequest,
    OrientationConstraint,
    PositionConstraint,
    RobotState,
)
from moveit_msgs.srv import GetCartesianPath
from shape_msgs.msg import SolidPrimitive

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.grasps import angle_between
from planbridge_bridge.motion.trajectories import end_of
from planbridge_bridge.ros.geometry_messages import pose_from, pose_message
from planbridge_scene.geometry import Pose

POSITION_TOLERANCE = 0.002
ANGLE_TOLERANCE = 0.01
STRAIGHT_STEP = 0.02
FLIP_SLACK = 1.0  # radians
FLIP_PER_METRE = 8.0


def group_of(arm: ArmConfig) -> str:
    """What requests call an arm. Without MoveIt it needs no group."""
    return arm.group or arm.tool_frame


def to_pose(config: Config, arm: ArmConfig, tool: Pose) -> Any:
    """`tool` is in the planning frame."""
    target = pose_message(tool)
    position = PositionConstraint(link_name=arm.tool_frame, weight=1.0)
    position.constraint_region.primitives = [
        SolidPrimitive(type=SolidPrimitive.SPHERE, dimensions=[POSITION_TOLERANCE])
    ]
    position.constraint_region.primitive_poses = [target]
    orientation = OrientationConstraint(
        link_name=arm.tool_frame,
        orientation=target.orientation,
        absolute_x_axis_tolerance=ANGLE_TOLERANCE,
        absolute_y_axis_tolerance=ANGLE_TOLERANCE,
        absolute_z_axis_tolerance=ANGLE_TOLERANCE,
        parameterization=OrientationConstraint.ROTATION_VECTOR,
        weight=1.0,
    )
    position.header.frame_id = orientation.header.frame_id = config.planning_frame
    return _request(config, arm, Constraints(position_constraints=[position], orientation_constraints=[orientation]))


def goal_pose_of(request: Any) -> Pose:
    """Of a request that `to_pose` made."""
    return pose_from(request.goal_constraints[0].position_constraints[0].constraint_region.primitive_poses[0])


def to_joints(config: Config, arm: ArmConfig, positions: Mapping[str, float]) -> Any:
    """A `MotionPlanRequest` for a goal in joint space."""
    joints = [
        JointConstraint(joint_name=name, position=float(value), tolerance_above=1e-3, tolerance_below=1e-3, weight=1.0)
        for name, value in positions.items()
    ]
    return _request(config, arm, Constraints(joint_constraints=joints))


def straight(config: Config, arm: ArmConfig, tools: Sequence[Pose], after: Any = None) -> Any:
    """Through poses in the planning frame, from the present state or from the end of the trajectory `after`."""
    request = GetCartesianPath.Request(
        group_name=group_of(arm),
        link_name=arm.tool_frame,
        waypoints=[pose_message(tool) for tool in tools],
        max_step=STRAIGHT_STEP,
        avoid_collisions=True,
        start_state=RobotState(is_diff=True),
    )
    request.header.frame_id = config.planning_frame
    start_from(request, end_of(after))
    if hasattr(request, "max_velocity_scaling_factor"):
        request.max_velocity_scaling_factor = request.max_acceleration_scaling_factor = config.safety.arm_speed
    return request


def start_from(request: Any, positions: Mapping[str, float]) -> None:
    """Have a request take these joints to be at these positions, and the others where it had them."""
    joints = request.start_state.joint_state
    merged = dict(zip(joints.name, joints.position, strict=True)) | dict(positions)
    joints.name, joints.position = list(merged), list(map(float, merged.values()))


def slow_down(trajectory: Any, share: float) -> None:
    """For a MoveIt whose straight paths take no speed, and so always come at full speed."""
    for point in trajectory.joint_trajectory.points:
        since = point.time_from_start
        since.sec, since.nanosec = divmod(round((since.sec * 10**9 + since.nanosec) / share), 10**9)
        point.velocities = [velocity * share for velocity in point.velocities]
        point.accelerations = [acceleration * share**2 for acceleration in point.accelerations]


def flips(trajectory: Any, hands: Sequence[Pose]) -> bool:
    """Whether a joint travels much farther than the hand's way through these poses calls for.

    Jazzy ignores the request's jump thresholds, and the answer is resampled, so no single step shows a flip.
    """
    allowed = FLIP_SLACK + sum(
        FLIP_PER_METRE * math.dist(a.position, b.position) + angle_between(a, b) for a, b in pairwise(hands)
    )
    positions = np.array([point.positions for point in trajectory.joint_trajectory.points])
    return len(positions) > 1 and bool(np.abs(np.diff(positions, axis=0)).sum(axis=0).max() > allowed)


def _request(config: Config, arm: ArmConfig, goal: Any) -> Any:
    return MotionPlanRequest(
        group_name=group_of(arm),
        pipeline_id=config.moveit.pipeline,
        start_state=RobotState(is_diff=True),
        goal_constraints=[goal],
        num_planning_attempts=1,
        allowed_planning_time=float(config.moveit.planning_time_sec),
        max_velocity_scaling_factor=config.safety.arm_speed,
        max_acceleration_scaling_factor=config.safety.arm_speed,
    )
