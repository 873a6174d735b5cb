"""ros2_control's gripper controllers, with their default settings: a good grasp is aborted as stalled.

The quirk `aborts` is Franka's driver, which says nothing of a stall and gives the width of both fingers. With
`never_stalls` the goal stays active, as it does under a jittery velocity reading.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from control_msgs import action
from rclpy.node import Node

from planbridge_sim.faults import Kind
from planbridge_sim.files.robot_file import ArmSpec
from planbridge_sim.physics.body import Body
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.simulation import Simulation

GOAL_TOLERANCE = 0.01  # it succeeds as the fingers enter this band, still moving
STALL_SPEED, STALL_SEC = 0.001, 1.0


class GripperController(SteppedActionServer):
    """Serves GripperCommand or ParallelGripperCommand, as the robot's file says."""

    fault_kinds = (*SteppedActionServer.fault_kinds, "slip", "miss")

    def __init__(self, node: Node, sim: Simulation, arm: ArmSpec) -> None:
        super().__init__(node, sim, arm.gripper_server, getattr(action, arm.gripper_action))
        self._joint, self._parallel = arm.finger_joint, arm.gripper_action == "ParallelGripperCommand"

    def accepts(self, request: Any) -> bool:
        return (not self._parallel or len(request.command.position) == 1) and math.isfinite(self._target(request))

    def faults_for(self, request: Any) -> tuple[Kind, ...]:
        closing = self._target(request) < self.sim.body.positions[self._joint]
        return tuple(kind for kind in self.fault_kinds if closing or kind != "slip")

    def interruption(self) -> Any:
        return self._result(stalled=False, reached_goal=False)

    def run(self, goal: Goal) -> Steps:
        body, target = self.sim.body, self._target(goal.request)
        if goal.suffers("miss"):
            return "succeed", self._result(stalled=False, reached_goal=True)
        body.make_slippery(self._joint, goal.suffers("slip"))
        body.move_joints({self._joint: target})
        moved = body.time
        try:
            while abs(body.positions[self._joint] - target) > GOAL_TOLERANCE:
                yield
                if abs(body.velocities.get(self._joint, 0)) > STALL_SPEED:
                    moved = body.time
                elif body.time - moved > STALL_SEC and self.sim.gripper_quirk != "never_stalls":
                    return "abort", self._result(stalled=self.sim.gripper_quirk != "aborts", reached_goal=False)
        except GeneratorExit:
            hold_position(body, [self._joint])
            raise
        return "succeed", self._result(stalled=False, reached_goal=True)

    def _target(self, request: Any) -> float:
        return float(request.command.position[0] if self._parallel else request.command.position)

    def _result(self, stalled: bool, reached_goal: bool) -> Any:
        result, position = (
            self.type.Result(stalled=stalled, reached_goal=reached_goal),
            self.sim.body.positions[self._joint],
        )
        if self._parallel:
            result.state.name, result.state.position = [self._joint], [position]
        else:
            result.position = position * (2 if self.sim.gripper_quirk == "aborts" else 1)
        return result


def hold_position(body: Body, fingers: Sequence[str]) -> None:
    """Fingers that are told to stay where they are no longer squeeze, so what they hold slips out as it moves."""
    body.move_joints({name: body.positions[name] for name in fingers})
    body.slacken(fingers[0])
