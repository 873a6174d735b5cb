"""Fingers on a joint trajectory controller: one of their own, or the arm's, which then takes goals for either.

With default settings it has no tolerances, and succeeds when the time is up. The quirk `aborts` is a controller with a
goal tolerance, which gives up on a thing and holds its position. With `never_stalls` it has no `goal_time` either.
"""

from __future__ import annotations

from typing import Any

from rclpy.node import Node

from planbridge_sim.faults import Kind
from planbridge_sim.files.robot_file import ArmSpec
from planbridge_sim.servers.arm_controller import ArmController, read_trajectory
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.gripper import GripperController, hold_position
from planbridge_sim.simulation import Simulation

GOAL_TOLERANCE, GOAL_TIME_SEC = 0.01, 0.6


def servers_of(node: Node, sim: Simulation, arm: ArmSpec) -> list[SteppedActionServer]:
    """The controllers of one arm: its own, its gripper's and its lift's, as far as it has them."""
    on_a_trajectory = arm.gripper_action == "FollowJointTrajectory"
    hand = TrajectoryGripper if on_a_trajectory else GripperController
    servers: list[SteppedActionServer] = [] if arm.suction else [hand(node, sim, arm)]
    if arm.gripper_server != arm.trajectory_server:
        servers.append(ArmController(node, sim, arm))
    return [*servers, ArmController(node, sim, arm, arm.lift_server)] if arm.lift_server else servers


class TrajectoryGripper(ArmController):
    """Serves FollowJointTrajectory for the fingers, and for the arm too if they share a server."""

    fault_kinds = (*ArmController.fault_kinds, "slip")

    def __init__(self, node: Node, sim: Simulation, arm: ArmSpec) -> None:
        super().__init__(node, sim, arm.model_copy(update={"trajectory_server": arm.gripper_server}))
        self._fingers = [arm.finger_joint, *arm.coupled_joints]
        self._moves_the_arm = arm.gripper_server == arm.trajectory_server

    def accepts(self, request: Any) -> bool:
        if not self._is_for_fingers(request):
            return self._moves_the_arm and super().accepts(request)
        try:
            return bool(read_trajectory(request.trajectory, self.sim.body).names)
        except ValueError:
            return False

    def faults_for(self, request: Any) -> tuple[Kind, ...]:
        end = dict(zip(request.trajectory.joint_names, request.trajectory.points[-1].positions, strict=True))
        closing = self._is_for_fingers(request) and end[self._fingers[0]] < self.sim.body.positions[self._fingers[0]]
        return tuple(kind for kind in self.fault_kinds if closing or kind != "slip")

    def run(self, goal: Goal) -> Steps:
        if not self._is_for_fingers(goal.request):
            return (yield from super().run(goal))
        try:
            return (yield from self._move_fingers(goal))
        except GeneratorExit:
            if goal.handle.is_cancel_requested:  # a new goal for other joints leaves the fingers' command as it is
                hold_position(self.sim.body, self._fingers)
            raise

    def _is_for_fingers(self, request: Any) -> bool:
        return sorted(request.trajectory.joint_names) == sorted(self._fingers)

    def _move_fingers(self, goal: Goal) -> Steps:
        body, began = self.sim.body, self.sim.body.time
        trajectory = read_trajectory(goal.request.trajectory, body)
        if goal.suffers("miss"):
            return "succeed", self.type.Result()
        body.make_slippery(self._fingers[0], goal.suffers("slip"))
        while True:
            late = body.time - began - trajectory.times[-1]
            body.move_joints(targets := trajectory.at(body.time - began + self.sim.step_sec))
            is_near = all(abs(body.positions[name] - target) < GOAL_TOLERANCE for name, target in targets.items())
            if late >= 0 and (is_near or not self.sim.gripper_quirk):
                return "succeed", self.type.Result()
            if late > GOAL_TIME_SEC and self.sim.gripper_quirk == "aborts":
                hold_position(body, self._fingers)
                return "abort", self.failure(None)
            yield
