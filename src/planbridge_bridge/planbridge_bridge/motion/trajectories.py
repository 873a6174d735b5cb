"""Reading a RobotTrajectory's path, joining two, and taking one up again after a halt."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from moveit_msgs.msg import RobotTrajectory
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from planbridge_bridge.errors import SkillError
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array

STEP = 0.05  # radians or metres of a joint, between samples
OFF_THE_PATH = 0.1
ARRIVED = 1e-3
RAMP_SEC = 1.0  # from rest to the trajectory's own speed


def samples(trajectory: Any) -> list[dict[str, float]]:
    """Joint positions along it, however far apart its points are."""
    path = trajectory.joint_trajectory
    points = [np.array(point.positions) for point in path.points]
    dense = points[:1]
    for start, end in pairwise(points):
        dense += list(np.linspace(start, end, 1 + math.ceil(np.abs(end - start).max() / STEP))[1:])
    return [dict(zip(path.joint_names, positions.tolist(), strict=True)) for positions in dense]


def end_of(trajectory: Any) -> dict[str, float]:
    """The joint positions at which it ends. There are none for None or an empty one."""
    if trajectory is None or not (path := trajectory.joint_trajectory).points:
        return {}
    return dict(zip(path.joint_names, path.points[-1].positions, strict=True))


def joined(first: Any, second: Any) -> Any:
    """One trajectory of two, of which the second begins where the first comes to rest. It saves a goal's start-up."""
    head, tail = first.joint_trajectory, second.joint_trajectory
    if not (head.points and tail.points):
        return first if head.points else second
    order = [tail.joint_names.index(name) for name in head.joint_names]
    points, offset_ns = list(head.points), _nanoseconds(head.points[-1])
    for point in filter(_nanoseconds, tail.points):
        columns = {it: getattr(point, it) for it in ("positions", "velocities", "accelerations")}
        later = JointTrajectoryPoint(**{it: [values[i] for i in order] for it, values in columns.items() if values})
        later.time_from_start.sec, later.time_from_start.nanosec = divmod(offset_ns + _nanoseconds(point), 10**9)
        points.append(later)
    path = JointTrajectory(header=head.header, joint_names=head.joint_names, points=points)
    return RobotTrajectory(joint_trajectory=path)


def rest_of(trajectory: Any, joints: Mapping[str, float]) -> Any:
    """The same path on from where the arm stands, starting from rest. None if the arm is at its end."""
    path = trajectory.joint_trajectory
    if len(path.points) < 2:
        return None
    if missing := set(path.joint_names) - joints.keys():
        raise SkillError(
            f"MoveIt does not say where {', '.join(sorted(missing))} came to rest", code=ErrorCode.TRANSIENT
        )
    positions = np.array([point.positions for point in path.points])
    index, share, here = _nearest(positions, np.array([joints[name] for name in path.joint_names]))
    if np.abs(positions[index + 1 :] - here).max() < ARRIVED:
        return None
    times = [_nanoseconds(point) / 1e9 for point in path.points]
    now, first = times[index] + share * (times[index + 1] - times[index]), path.points[0]
    start = JointTrajectoryPoint(
        positions=here.tolist(),
        velocities=[0.0] * len(first.velocities),
        accelerations=[0.0] * len(first.accelerations),
    )
    later = [_ramped(point, time - now) for point, time in zip(path.points, times, strict=True) if time > now + 1e-4]
    rest = copy.deepcopy(trajectory)
    rest.joint_trajectory.points = [start, *(later or [_ramped(path.points[-1], RAMP_SEC / 2)])]
    return rest


def _nanoseconds(point: Any) -> int:
    return int(point.time_from_start.sec * 10**9 + point.time_from_start.nanosec)


def _nearest(positions: Array, joints: Array) -> tuple[int, float, Array]:
    """The segment of the path that the arm is on, how far along it, and the arm's positions."""
    starts, edges = positions[:-1], np.diff(positions, axis=0)
    offsets = (joints - starts + math.pi) % math.tau - math.pi  # MoveIt's state drops a joint's whole turns
    shares = np.clip((offsets * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-12), 0, 1)
    gaps = np.linalg.norm(offsets - shares[:, None] * edges, axis=1)
    index = int(np.argmin(gaps))
    if gaps[index] > OFF_THE_PATH:
        raise SkillError("the arm has been moved off its path", code=ErrorCode.TRANSIENT)
    return index, float(shares[index]), starts[index] + offsets[index]


def _ramped(point: Any, ahead_sec: float) -> Any:
    """The trajectory's own clock speeds up evenly from a standstill, so that no joint gets faster than planned."""
    on_the_ramp = ahead_sec < RAMP_SEC / 2
    seconds = math.sqrt(2 * RAMP_SEC * ahead_sec) if on_the_ramp else ahead_sec + RAMP_SEC / 2
    rate, velocities = min(seconds / RAMP_SEC, 1.0), np.array(point.velocities)
    accelerations = np.array(point.accelerations) * rate**2
    if on_the_ramp and len(accelerations) == len(velocities):
        accelerations += velocities / RAMP_SEC
    ramped = JointTrajectoryPoint(
        positions=point.positions, velocities=(velocities * rate).tolist(), accelerations=accelerations.tolist()
    )
    ramped.time_from_start.sec, ramped.time_from_start.nanosec = divmod(round(seconds * 1e9), 10**9)
    return ramped
