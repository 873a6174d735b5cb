"""The TurtleBot in Gazebo, with the topics of its DiffDrive plug-in, ros_gz and robot_state_publisher."""

from __future__ import annotations

import array
import math
import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from geometry_msgs.msg import PoseWithCovarianceStamped, TransformStamped, Twist
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState, LaserScan
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from benchmarks.patrol.house import STEP_SEC, URDF, description, world_sdf
from planbridge.client.context import ClientNode
from planbridge.environment.gazebo import gazebo_command
from planbridge_scene.geometry import Pose
from planbridge_sim.files.urdf import Urdf
from planbridge_sim.gazebo.link import GazeboFrame, GazeboLink
from planbridge_sim.messages import fill_pose, write_pose, write_time

NAME = "turtlebot3_waffle"
WHEELS = ("wheel_left_joint", "wheel_right_joint")
STEPS = 3  # so that /clock ticks within the 20 ms that Nav2's tree gives its servers
TICK_SEC = STEPS * STEP_SEC
ODOMETRY_TICKS = 2  # for about its 30 Hz
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
RVIZ_COVARIANCE = np.diag([0.25, 0.25, 0, 0, 0, 0.0685]).ravel()  # what its 2D Pose Estimate sends


@dataclass(frozen=True)
class Moment:
    """As Gazebo has it."""

    time: float
    pose: Pose
    touched: frozenset[str]


class TurtleBot:
    def __init__(self, folder: Path, work: Path, context: Any) -> None:
        self.history: list[Moment] = []
        self.pace = 1.0  # at most, as a share of real time
        self._model, self._gz = description(folder), str(gazebo_command())
        self._partition = f"patrol-{os.getpid()}"
        (work / "house.sdf").write_text(world_sdf(folder))
        self._link = GazeboLink(work / "house.sdf", self._partition)
        self._link.start(self._gz, gui=False)
        self.node = node = ClientNode("turtlebot3", context)
        kinds = {"clock": Clock, "tf": TFMessage, "odom": Odometry, "scan": LaserScan, "joint_states": JointState}
        kinds["initialpose"] = PoseWithCovarianceStamped
        self._out = {topic: node.create_publisher(kind, topic, 10) for topic, kind in kinds.items()}
        self._wanted, self._velocity, self._odometry = np.zeros(2), np.zeros(2), Pose.at(0, 0)
        node.create_subscription(Twist, "cmd_vel", self._on_command, 1)
        self._describe((folder / URDF).read_text())
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._link.close()

    def wait(self, seconds: float) -> None:
        """Of simulated time."""
        ticks = len(self.history) + seconds / TICK_SEC
        usual, self.pace = self.pace, 1.0
        while len(self.history) < ticks:
            if not self._thread.is_alive():
                raise RuntimeError("Gazebo has ended")
            time.sleep(TICK_SEC)
        self.pace = usual

    def carry_to(self, pose: Pose) -> None:
        """Put it down there, and tell AMCL so, as a person does in RViz."""
        (x, y, _), (_, _, z, w) = pose.position, pose.quaternion
        request = f'name: "{NAME}", position: {{x: {x}, y: {y}, z: 0.03}}, orientation: {{z: {z}, w: {w}}}'
        types = ["--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean"]
        command = [self._gz, "service", "-s", "/world/house/set_pose", *types, "--timeout", "5000", "--req", request]
        for _ in range(5):  # Gazebo loses requests
            subprocess.run(command, env=os.environ | {"GZ_PARTITION": self._partition}, capture_output=True)
            self.wait(0.6)
            if math.dist(self.history[-1].pose.position[:2], (x, y)) < 0.1:
                return self.estimate_pose()
        raise RuntimeError(f"the robot does not stay at {x:.2f}, {y:.2f}")

    def estimate_pose(self) -> None:
        message, now = PoseWithCovarianceStamped(), self.history[-1]
        message.header.frame_id, message.header.stamp = "map", write_time(now.time)
        message.pose.pose = write_pose(Pose.at(*now.pose.position[:2], 0, now.pose.yaw))
        message.pose.covariance = RVIZ_COVARIANCE
        self._out["initialpose"].publish(message)
        self.wait(1.4)  # AMCL dates its transform a second ahead, so the last one holds that long

    def _describe(self, text: str) -> None:
        robot = ElementTree.fromstring(text)
        for link in robot.findall("link"):
            link[:] = []  # only the joints matter here
        joints = Urdf(robot).joints
        self._wheels = [joints[name] for name in WHEELS]
        fixed = [_transform(j.parent, j.child, _pose(j.origin), 0) for j in joints.values() if j.kind == "fixed"]
        self.node.create_publisher(TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=fixed))
        self.node.create_publisher(String, "robot_description", LATCHED).publish(String(data=text))

    def _number(self, tag: str) -> float:
        return float(self._model.findall(f".//{tag}")[0].text or "")

    def _on_command(self, twist: Any) -> None:
        self._wanted = np.array([twist.linear.x, twist.angular.z])

    def _run(self) -> None:
        top, brisk = (
            np.array([self._number(f"max_{axis}_{what}") for axis in ("linear", "angular")])
            for what in ("velocity", "acceleration")
        )
        half = self._number("wheel_separation") / 2
        to_wheels = np.array([[1, -half], [1, half]]) / self._number("wheel_radius")
        pose, angles = self._link.read().poses[NAME], np.zeros(2)
        self._link.tell("scans", "/scan")
        self._link.tell("feel", f"{NAME}::base_link")
        due = time.monotonic()
        while not self._closing.wait(due - time.monotonic()):
            due = max(due + TICK_SEC / self.pace, time.monotonic())
            self.node.spin_once(0)
            change = np.clip(self._wanted, -top, top) - self._velocity
            self._velocity += np.clip(change, -brisk * TICK_SEC, brisk * TICK_SEC)
            for wheel, speed in zip(WHEELS, to_wheels @ self._velocity, strict=True):
                self._link.tell("velocity", f"{NAME}::{wheel}", speed, np.max(to_wheels @ brisk))
            report = self._link.run(STEPS)
            self._out["clock"].publish(Clock(clock=write_time(report.time)))
            if len(self.history) % ODOMETRY_TICKS == 0:
                before, angles = angles, np.array([report.joints[f"{NAME}::{wheel}"] for wheel in WHEELS])
                self._publish(report.time, angles, *np.linalg.solve(to_wheels, angles - before))
            for frame in report.frames:
                self._publish_scan(frame)
            pose = report.poses.get(NAME, pose)
            self.history.append(Moment(report.time, pose, frozenset(other for _, other in report.touches)))

    def _publish(self, now: float, angles: Any, ahead: float, turned: float) -> None:
        """The odometry knows only how the wheels have turned, so it drifts as they slip."""
        self._odometry @= Pose.at(ahead * math.cos(turned / 2), ahead * math.sin(turned / 2), 0, turned)
        odometry = Odometry(child_frame_id="base_footprint")
        odometry.header.frame_id, odometry.header.stamp = "odom", write_time(now)
        odometry.pose.pose = write_pose(self._odometry)
        seconds = ODOMETRY_TICKS * TICK_SEC
        odometry.twist.twist.linear.x, odometry.twist.twist.angular.z = ahead / seconds, turned / seconds
        links = [_transform("odom", "base_footprint", self._odometry, now)]
        for wheel, angle in zip(self._wheels, angles, strict=True):
            links.append(_transform(wheel.parent, wheel.child, _pose(wheel.transform(angle)), now))
        self._out["tf"].publish(TFMessage(transforms=links))
        self._out["odom"].publish(odometry)
        self._out["joint_states"].publish(JointState(header=odometry.header, name=WHEELS, position=angles.tolist()))

    def _publish_scan(self, frame: GazeboFrame) -> None:
        scan = LaserScan(ranges=array.array("f", np.frombuffer(frame.data)))
        scan.header.frame_id, scan.header.stamp = "base_scan", write_time(frame.time)
        scan.angle_min, scan.angle_max = self._number("min_angle"), self._number("max_angle")
        scan.angle_increment = (scan.angle_max - scan.angle_min) / (len(scan.ranges) - 1)
        scan.range_min, scan.range_max = self._number("range/min"), self._number("range/max")
        self._out["scan"].publish(scan)


def _pose(matrix: Any) -> Pose:
    return Pose(matrix[:3, 3], matrix[:3, :3])


def _transform(parent: str, child: str, pose: Pose, now: float) -> Any:
    link = TransformStamped(child_frame_id=child)
    link.header.frame_id, link.header.stamp = parent, write_time(now)
    fill_pose(link.transform.translation, link.transform.rotation, pose)
    return link
