"""A joint trajectory controller: as `follow_joint_trajectory`, and underneath the MoveIt stand-in."""

from __future__ import annotations

import math
from collections.abc import Generator
from typing import Any

import numpy as np
from control_msgs.action import FollowJointTrajectory
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from planbridge_scene.escapes import inert
from planbridge_sim.files.robot_file import ArmSpec
from planbridge_sim.messages import read_seconds, write_duration
from planbridge_sim.motion.trajectory import Trajectory
from planbridge_sim.physics.body import Body
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.gripper import hold_position
from planbridge_sim.simulation import Simulation

GOAL_TOLERANCE, SETTLE_SEC = 1e-3, 3.0
PRESSING_TOLERANCE = 0.01  # for an arm that has come to rest against something, such as a door that is shut


def read_trajectory(message: Any, body: Body) -> Trajectory:
    """It begins at time 0, if need be with the present positions."""
    names = list(message.joint_names)
    if not names or not message.points or not set(names) <= body.positions.keys():
        raise ValueError(f"a trajectory needs points and known joints, but has {len(message.points)} for {names}")
    if any(len(point.positions) != len(names) for point in message.points):
        raise ValueError("a point of the trajectory does not have one position for each joint")
    times = [read_seconds(point.time_from_start) for point in message.points]
    positions = [list(point.positions) for point in message.points]
    if (np.diff(times) <= 0).any() or not np.isfinite(positions).all():
        raise ValueError("a trajectory's times must increase and its positions be finite")
    if times[0] > 0:
        times, positions = [0.0, *times], [[body.positions[name] for name in names], *positions]
    return Trajectory(names, np.array(times), np.array(positions))


def write_trajectory(trajectory: Trajectory) -> Any:
    """As a trajectory_msgs/JointTrajectory, with velocities."""
    rows = zip(trajectory.times.tolist(), trajectory.positions.tolist(), trajectory.velocities.tolist(), strict=True)
    points = [JointTrajectoryPoint(positions=q, velocities=v, time_from_start=write_duration(t)) for t, q, v in rows]
    return JointTrajectory(joint_names=trajectory.names, points=points)


def follow(sim: Simulation, trajectory: Trajectory, share: float = 1.0) -> Generator[None, None, bool]:
    """Whether the joints arrived. With a `share` below 1 they stop early."""
    body, began, duration = sim.body, sim.body.time, trajectory.times[-1] * share
    targets: dict[str, float] = {}
    if sim.intrusion:
        sim.intrusion.consider(float(trajectory.times[-1]), trajectory.at(math.inf))
    try:
        while (elapsed := body.time - began) < duration + SETTLE_SEC and not body.is_held_back(targets):
            targets = trajectory.at(min(elapsed + sim.step_sec, duration))
            tolerance = GOAL_TOLERANCE if body.velocities.keys() & targets.keys() else PRESSING_TOLERANCE
            if elapsed >= duration and all(abs(body.positions[n] - q) < tolerance for n, q in targets.items()):
                return True
            body.move_joints(targets)
            yield
    except GeneratorExit:
        _hold_still(body, trajectory)
        for arm in sim.file.arms:  # a controller that is stopped holds the position of every joint that it has
            if arm.gripper_server == arm.trajectory_server:
                hold_position(body, [arm.finger_joint, *arm.coupled_joints])
        raise
    _hold_still(body, trajectory)
    return False


def _hold_still(body: Body, trajectory: Trajectory) -> None:
    body.move_joints({name: body.positions[name] for name in trajectory.names})


class ArmController(SteppedActionServer):
    """Serves FollowJointTrajectory for an arm's joints, or for its lift alone."""

    fault_kinds = (*SteppedActionServer.fault_kinds, "miss")

    def __init__(self, node: Node, sim: Simulation, arm: ArmSpec, lift_server: str | None = None) -> None:
        """Given the name of the lift's server, it is that one."""
        super().__init__(node, sim, lift_server or arm.trajectory_server, FollowJointTrajectory)
        joints = sim.body.robot.groups[arm.group]
        self._joints = set(joints[:1] if lift_server else joints[1:] if arm.lift_server else joints)
        self._telescopes, self.heeds_cancel = arm.telescopes, arm.heeds_cancel

    def accepts(self, request: Any) -> bool:
        try:
            return set(self._read(request).names) == self._joints
        except ValueError as error:
            self.node.get_logger().error(inert(f"{self.name}: {error}"))
            return False

    def failure(self, code: int | None) -> Any:
        return self.type.Result(error_code=self.type.Result.GOAL_TOLERANCE_VIOLATED if code is None else code)

    def give_feedback(self, goal: Goal) -> None:
        goal.handle.publish_feedback(self.type.Feedback(joint_names=goal.request.trajectory.joint_names))

    def run(self, goal: Goal) -> Steps:
        trajectory = self._read(goal.request)
        arrived = yield from follow(self.sim, trajectory, 0.5 if goal.suffers("miss") else 1.0)
        return ("succeed", self.type.Result()) if arrived else ("abort", self.failure(None))

    def _read(self, request: Any) -> Trajectory:
        asked = request.trajectory
        parts = [self._telescopes.get(name, (name,)) for name in asked.joint_names]
        shared = JointTrajectory(joint_names=[joint for joints in parts for joint in joints])
        for point in asked.points if self._telescopes else ():
            positions = [q / len(joints) for q, joints in zip(point.positions, parts, strict=True) for _ in joints]
            shared.points.append(JointTrajectoryPoint(positions=positions, time_from_start=point.time_from_start))
        return read_trajectory(shared if self._telescopes else asked, self.sim.body)
