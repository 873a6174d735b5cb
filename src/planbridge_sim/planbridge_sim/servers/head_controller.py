"""The trajectory controller of a pan-tilt head. Like ros2_control's, it takes only goals with all of its joints."""

from __future__ import annotations

from typing import Any

from control_msgs.action import FollowJointTrajectory
from rclpy.node import Node

from planbridge_sim.files.robot_file import HeadSpec
from planbridge_sim.servers.arm_controller import follow, read_trajectory
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.simulation import Simulation


class HeadController(SteppedActionServer):
    """By default that controller has no goal tolerance, so it reports success wherever the joints end."""

    fault_kinds = (*SteppedActionServer.fault_kinds, "miss")

    def __init__(self, node: Node, sim: Simulation, head: HeadSpec) -> None:
        super().__init__(node, sim, head.server, FollowJointTrajectory)
        self._joints = {head.pan_joint, head.tilt_joint}

    def accepts(self, request: Any) -> bool:
        try:
            return set(read_trajectory(request.trajectory, self.sim.body).names) == self._joints
        except ValueError:
            return False

    def run(self, goal: Goal) -> Steps:
        trajectory = read_trajectory(goal.request.trajectory, self.sim.body)
        yield from follow(self.sim, trajectory, 0.5 if goal.suffers("miss") else 1.0)
        return "succeed", self.type.Result()
