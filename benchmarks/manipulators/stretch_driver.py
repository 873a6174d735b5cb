"""The one trajectory server of Stretch's driver, in its default mode, `position`."""

from __future__ import annotations

from typing import Any

from control_msgs.action import FollowJointTrajectory
from rclpy.node import Node

from benchmarks.manipulators.robots import STRETCH3, TELESCOPE
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.simulation import Simulation

FINGER = "joint_gripper_finger_left"
# Each of the driver's names: the servo that it moves, and by how much.
ALIASES = {name: (name, 1.0) for name in STRETCH3.servos}
ALIASES |= dict.fromkeys((*TELESCOPE, "wrist_extension", "joint_arm"), (TELESCOPE[0], 1 / 4))
ALIASES |= {"joint_gripper_finger_right": (FINGER, 1.0), "gripper_aperture": (FINGER, 1 / (2 * 0.171))}
TOLERANCE, TOLERANCES = 0.015, {TELESCOPE[0]: 0.008 / 4, "joint_head_pan": 0.15, "joint_head_tilt": 0.52}
POINT_TIMEOUT_SEC = 10


class StretchDriver(SteppedActionServer):
    """It ignores the times. It goes on to the next point, or succeeds, as soon as each joint is near enough."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        super().__init__(node, sim, "stretch_controller/follow_joint_trajectory", FollowJointTrajectory)

    def run(self, goal: Goal) -> Steps:
        body, trajectory, result = self.sim.body, goal.request.trajectory, self.type.Result
        if not _are_valid(trajectory.joint_names):
            return "abort", result(error_code=result.INVALID_JOINTS)
        for point in trajectory.points:
            targets, began = _targets(trajectory.joint_names, point.positions), body.time
            body.move_joints(targets)
            while any(abs(body.positions[name] - q) >= TOLERANCES.get(name, TOLERANCE) for name, q in targets.items()):
                if body.time - began > POINT_TIMEOUT_SEC:
                    return "abort", result(error_code=result.PATH_TOLERANCE_VIOLATED)
                yield  # after a cancel, the joints still go on to this point
        return "succeed", result()


def _are_valid(names: list[str]) -> bool:
    """One name for each servo, or else all four joints of the telescope."""
    servos = [ALIASES[name][0] for name in names if name in ALIASES and name not in TELESCOPE[1:]]
    is_known = bool(names) and set(names) <= ALIASES.keys()
    return is_known and len(set(servos)) == len(servos) and len(set(names) & set(TELESCOPE)) in (0, 4)


def _targets(names: list[str], positions: Any) -> dict[str, float]:
    targets: dict[str, float] = {}
    for name, position in zip(names, positions, strict=True):
        servo, share = ALIASES[name]
        targets[servo] = targets.get(servo, 0.0) + share * position
    return targets
