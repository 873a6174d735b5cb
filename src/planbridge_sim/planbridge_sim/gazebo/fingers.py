"""A gripper in Gazebo. Handles are held by friction alone; a thing is joined to the palm once it is squeezed."""

from __future__ import annotations

from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.robot_file import ArmSpec
from planbridge_sim.gazebo.home import ObservedHome
from planbridge_sim.gazebo.link import GazeboLink, GazeboReport
from planbridge_sim.gazebo.robot_model import ROBOT, body_of

SQUEEZE = 0.001  # how much further the fingers must want to close


class GazeboFingers:
    """Drives one gripper's joints, and attaches and detaches what it holds."""

    def __init__(self, link: GazeboLink, home: ObservedHome, robot: SimRobot, arm: ArmSpec) -> None:
        self._link, self._home, joints = link, home, robot.urdf.joints
        self._leader = joints[arm.finger_joint]
        self._joints = [self._leader, *(j for j in joints.values() if j.mimics and j.mimics[0] == arm.finger_joint)]
        self._palm = f"{ROBOT}::{body_of(robot, self._leader.parent)[0]}"
        self.links = {joint.child for joint in self._joints}
        self.position = self._target = robot.start_positions()[arm.finger_joint]
        self.held: str | None = None

    def move(self, target: float) -> None:
        if self.held and target > self.position + SQUEEZE / 10:
            self._let_go(self.held)
        if not self.held:
            self._target = target
            for joint in self._joints:
                wanted = joint.position_in({self._leader.name: target})
                self._link.tell("position", f"{ROBOT}::{joint.name}", wanted, joint.velocity)

    def observe(self, report: GazeboReport) -> None:
        """Each finger has a motor of its own, so they close on a handle that is off centre too. Their mean counts."""
        ratios = {joint.name: joint.mimics[1:] if joint.mimics else (1.0, 0.0) for joint in self._joints}
        each = [(report.joints[f"{ROBOT}::{name}"] - offset) / factor for name, (factor, offset) in ratios.items()]
        before, self.position = self.position, sum(each) / len(each)
        stalled = self.position > self._target + SQUEEZE and abs(self.position - before) < SQUEEZE / 5
        if stalled and not self.held:
            touched = [{other for link, other in report.touches if link == finger} for finger in self.links]
            if things := set(self._home.things).intersection(*touched) - self._home.holders.keys():
                self._hold(min(things), report)

    def _hold(self, name: str, report: GazeboReport) -> None:
        self.held, self._home.holders[name] = name, None
        self._home.find_support(self._home.things[name])
        self._link.tell("attach", f"{name}::{name}", self._palm)
        for joint in self._joints:  # a joined thing no longer stops them
            full_name = f"{ROBOT}::{joint.name}"
            self._link.tell("position", full_name, report.joints[full_name], joint.velocity)

    def _let_go(self, name: str) -> None:
        home, self.held = self._home, None
        self._link.tell("detach", f"{name}::{name}")
        del home.holders[name]
        if person := home.taker(home.things[name]):
            home.holders[name] = person
            self._link.tell_afterwards("attach", f"{name}::{name}", f"{person}::{person}")
        home.find_support(home.things[name])
