"""Straight paths of the tool. moveit_py has no call for them, so they are made from its inverse kinematics."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from moveit.core.robot_trajectory import RobotTrajectory
from moveit_msgs import msg
from moveit_msgs.srv import GetCartesianPath
from trajectory_msgs.msg import JointTrajectoryPoint

from planbridge_bridge.ros.geometry_messages import pose_from, pose_message
from planbridge_scene.geometry import Array, Pose

MAX_TURN_STEP = 0.05  # radians of the tool between two points
MAX_JOINT_STEP = 0.3  # more between two points is a flip of the arm, and the tool would leave the line
IK_SEC = 1e-6  # time for the attempt from the last point alone; the solver's later attempts start at random
PATH_TOLERANCE = 0.005


def straight_path(scene: Any, state: Any, request: Any) -> Any:
    """The response to a GetCartesianPath request. `state` is the robot's present one, and is changed."""
    response, group, given = GetCartesianPath.Response(), request.group_name, request.start_state.joint_state
    joints = scene.robot_model.get_joint_model_group(group)
    if not scene.knows_frame_transform(request.header.frame_id):
        response.error_code.val = msg.MoveItErrorCodes.FRAME_TRANSFORM_FAILURE
        return response
    if not scene.knows_frame_transform(request.link_name):
        response.error_code.val = msg.MoveItErrorCodes.INVALID_LINK_NAME
        return response
    state.joint_positions = dict(zip(given.name, given.position, strict=True))
    state.update()
    frame = _pose(scene.get_frame_transform(request.header.frame_id))
    corners = [_pose(state.get_global_link_transform(request.link_name))]
    corners += [frame @ pose_from(waypoint) for waypoint in request.waypoints]
    poses = list(_steps(corners, request.max_step))

    names = joints.active_joint_model_names
    path = [_positions(state, names)]
    for pose in poses:
        if not state.set_from_ik(group, pose_message(pose), request.link_name, IK_SEC):
            break
        state.update()
        positions = _positions(state, names)
        if np.abs(positions - path[-1]).max() > MAX_JOINT_STEP:
            break
        if request.avoid_collisions and scene.is_state_colliding(state, group):
            break
        path.append(positions)
    response.fraction = (len(path) - 1) / len(poses)
    response.solution = _timed(state, names, path, request)
    response.error_code.val = msg.MoveItErrorCodes.SUCCESS
    return response


def _steps(corners: Sequence[Pose], max_step: float) -> Iterator[Pose]:
    for start, end in pairwise(corners):
        first, last = np.array(start.quaternion), np.array(end.quaternion)
        last *= math.copysign(1, first @ last)  # the short way round
        turn = 2 * math.acos(min(first @ last, 1))
        count = math.ceil(max(math.dist(start.position, end.position) / max_step, turn / MAX_TURN_STEP, 1))
        for share in np.linspace(0, 1, count + 1)[1:]:
            blend = first + share * (last - first)
            position = start.position + share * (end.position - start.position)
            yield Pose.from_quaternion(position, (blend / np.linalg.norm(blend)).tolist())


def _timed(state: Any, names: list[str], path: list[Array], request: Any) -> Any:
    untimed = msg.RobotTrajectory()
    untimed.joint_trajectory.joint_names = names
    untimed.joint_trajectory.points = [JointTrajectoryPoint(positions=positions.tolist()) for positions in path]
    trajectory = RobotTrajectory(state.robot_model)
    trajectory.joint_model_group_name = request.group_name
    trajectory.set_robot_trajectory_msg(state, untimed)
    scaling = request.max_velocity_scaling_factor, request.max_acceleration_scaling_factor
    if not trajectory.apply_totg_time_parameterization(*scaling, path_tolerance=PATH_TOLERANCE):
        raise ValueError("it could not time a straight path; has every joint an acceleration limit?")
    return trajectory.get_robot_trajectory_msg()


def _positions(state: Any, names: list[str]) -> Array:
    positions = state.joint_positions
    return np.array([positions[name] for name in names])


def _pose(matrix: Array) -> Pose:
    return Pose(position=np.array(matrix[:3, 3]), rotation=np.array(matrix[:3, :3]))
