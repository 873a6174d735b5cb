"""The MuJoCo robot behind the ROS interfaces of the real one."""

from __future__ import annotations

import threading
import time
from pathlib import Path
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rosgraph_msgs.msg import Clock

from benchmarks.manipulators.body import MujocoBody
from benchmarks.manipulators.detector import Detector
from benchmarks.manipulators.stretch_driver import StretchDriver
from planbridge_sim.files.robot_file import ArmSpec
from planbridge_sim.messages import write_time
from planbridge_sim.options import Options
from planbridge_sim.servers.arm_controller import ArmController
from planbridge_sim.servers.behaviors import BackUp, DriveOnHeading, Spin
from planbridge_sim.servers.goal_server import SteppedActionServer
from planbridge_sim.servers.gripper import GripperController
from planbridge_sim.servers.navigation import STOCK_TOLERANCE, NavigateToPoseServer
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.robot_state import RobotStatePublisher
from planbridge_sim.topics.surroundings import MapAndDevicePublisher

STEP_SEC, BEAT_SEC = 0.02, 0.07  # of simulated time, and of wall time
LATE_SEC = 0.1  # a busy computer slows the robot down, but must not silence it
CALLBACKS_PER_BEAT = 4


class Rig(threading.Thread):
    """Runs while it is entered, at up to `speed` times real time."""

    def __init__(self, context: Any, body: MujocoBody, urdf: str, seed: int, speed: float) -> None:
        super().__init__()
        self._body, self._steps, self._ending = body, max(round(speed * BEAT_SEC / STEP_SEC), 1), threading.Event()
        self.carried: set[str] = set()  # things that have touched nothing but the robot
        sim = Simulation(body, Path(), Options(), use_sim_time=True)
        sim.step_sec = STEP_SEC
        self._node = node = Node("rig", context=context, start_parameter_services=False)
        self._servers = _stretch_servers(node, sim) if sim.file.base else _so101_servers(node, sim)
        body.robot.urdf_text = urdf  # what is published has the shapes, which the skeleton lacks
        self._topics = [RobotStatePublisher(node, sim), Detector(node, body, seed)]
        self._clock = node.create_publisher(Clock, "/clock", 10)
        if sim.file.base:
            MapAndDevicePublisher(node, sim)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)

    def __enter__(self) -> Rig:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self.join()
        self._node.destroy_node()

    def run(self) -> None:
        while not self._ending.is_set():
            due = time.monotonic() + BEAT_SEC
            self._beat(due)
            for _ in range(CALLBACKS_PER_BEAT):  # also when the beat is late
                self._executor.spin_once(0)
            while (left := due - time.monotonic()) > 0:
                self._executor.spin_once(left)

    def _beat(self, due: float) -> None:
        for _ in range(self._steps):
            for server in self._servers:
                server.step()
            self._body.advance(STEP_SEC)
            if time.monotonic() > due + LATE_SEC:
                break
        self.carried.update(self._body.held())
        stamp = write_time(self._body.time)
        self._clock.publish(Clock(clock=stamp))
        for topic in self._topics:
            topic.publish(stamp)
        for server in self._servers:
            server.report()


def _so101_servers(node: Node, sim: Simulation) -> list[SteppedActionServer]:
    """Those of ros2_control."""
    arm = ArmSpec(group="arm", tool_frame="gripper_frame_link", finger_joint="gripper")
    sim.body.robot.groups[arm.group] = [name for name in sim.body.positions if name != arm.finger_joint]
    return [ArmController(node, sim, arm), GripperController(node, sim, arm)]


def _stretch_servers(node: Node, sim: Simulation) -> list[SteppedActionServer]:
    assert sim.file.base
    navigation = NavigateToPoseServer(node, sim, sim.file.base)
    navigation.tolerance = STOCK_TOLERANCE
    behaviors = [kind(node, sim, navigation) for kind in (DriveOnHeading, BackUp, Spin)]
    return [StretchDriver(node, sim), navigation, *behaviors]
