"""The simulated robot on ROS: its servers and topics, and the beat that moves them."""

from __future__ import annotations

import math
import time
from typing import Any, Protocol

from geometry_msgs.msg import Twist
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rosgraph_msgs.msg import Clock as ClockMessage
from std_msgs.msg import String

from planbridge_sim.gazebo.body import GazeboBody
from planbridge_sim.gazebo.sensor_topics import GazeboSensors
from planbridge_sim.messages import write_time
from planbridge_sim.motion.walking import Walkers
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.sensors.rendering import Pinhole
from planbridge_sim.servers.behaviors import BackUp, DriveOnHeading, Spin
from planbridge_sim.servers.docking import docking_servers
from planbridge_sim.servers.goal_server import SteppedActionServer
from planbridge_sim.servers.head_controller import HeadController
from planbridge_sim.servers.move_group import MoveGroupStandIn
from planbridge_sim.servers.navigation import NavigateToPoseServer
from planbridge_sim.servers.server import Server
from planbridge_sim.servers.suction import suction_servers
from planbridge_sim.servers.trajectory_gripper import servers_of
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.camera import CameraPublisher
from planbridge_sim.topics.detections import DetectionPublisher
from planbridge_sim.topics.outlet import Outlet
from planbridge_sim.topics.pixel_detections import PixelDetectionPublisher
from planbridge_sim.topics.power import BatteryPublisher
from planbridge_sim.topics.robot_state import RobotStatePublisher
from planbridge_sim.topics.scan import ScanPublisher
from planbridge_sim.topics.skeletons import SkeletonPublisher
from planbridge_sim.topics.surroundings import MapAndDevicePublisher
from planbridge_sim.topics.vacuum import VacuumPublisher

BUSY_BEAT_SEC, PUBLISH_SEC = 0.01, 0.05  # of wall time
MAX_LAG_SEC = 0.1  # a starved simulator runs slower rather than in bursts
CMD_VEL_TIMEOUT_SEC = 0.5


class PeriodicTopic(Protocol):
    """Whatever publishes on the robot's beat."""

    def publish(self, stamp: Any) -> None: ...


def _camera_detector_and_lidar(node: Node, sim: Simulation, lens: Pinhole) -> list[PeriodicTopic]:
    in_pixels = sim.file.detector.form != "boxes_3d" or sim.options.sensing == "boxes"
    lidar: list[PeriodicTopic] = []
    if not isinstance(sim.body, GazeboBody):
        camera, lidar = CameraPublisher(node, sim, lens), [ScanPublisher(node, sim)] if sim.file.base else []
    elif sim.file.camera.raw_depth or (in_pixels and sim.options.ros_gz):
        raise ValueError("with Gazebo, the robot has no `raw_depth`, and with `ros_gz` no detections in pixels")
    elif sim.options.ros_gz:
        return [DetectionPublisher(node, sim, lens)]
    else:
        camera = GazeboSensors(node, sim, lens, sim.body)
    if in_pixels:
        return [camera, PixelDetectionPublisher(node, sim, lens, camera), *lidar]
    return [DetectionPublisher(node, sim, lens), camera, *lidar]


def _power_and_skeletons(node: Node, sim: Simulation, lens: Pinhole) -> list[PeriodicTopic]:
    topics: list[PeriodicTopic] = [BatteryPublisher(node, sim)] if sim.file.base else []
    if name := sim.file.topics.skeletons:
        try:
            topics.append(SkeletonPublisher(node, sim, lens, name))
        except ImportError:
            node.get_logger().warning(f"{name} is not published, since this ROS has no yolo_msgs")
    return topics


def _servers_of_the_base(node: Node, sim: Simulation, navigation: NavigateToPoseServer) -> list[Server]:
    behaviors = (DriveOnHeading, BackUp, Spin) if sim.file.base and sim.file.base.behaviors else ()
    return [navigation, *(kind(node, sim, navigation) for kind in behaviors), *docking_servers(node, sim, navigation)]


class RobotNodes:
    """Creates the nodes, servers and publishers that the robot's file asks for, and steps them."""

    def __init__(self, sim: Simulation, context: Any, namespace: str) -> None:
        self.sim, file = sim, sim.file
        namespace = "/" + "/".join(filter(None, (namespace.strip("/"), (file.namespace or "").strip("/"))))
        where = {"context": context, "namespace": namespace, "use_global_arguments": False}
        self._node = node = Node("sim_robot", **where, start_parameter_services=False)
        self.nodes = [node]
        servers: list[Server] = [server for arm in file.arms for server in servers_of(node, sim, arm)]
        cups = [(arm.hand, arm.suction) for arm in file.arms if arm.suction]
        servers += [server for cup in cups for server in suction_servers(node, sim, *cup)]
        servers += [HeadController(node, sim, file.head)] if file.head else []
        self.navigation = NavigateToPoseServer(node, sim, file.base) if file.base and sim.options.nav2 else None
        self.move_group = None
        if self.navigation:
            servers += _servers_of_the_base(node, sim, self.navigation)
        if file.arms and sim.options.moveit:
            self.nodes.append(Node(file.moveit.node, **where))
            self.move_group = MoveGroupStandIn(self.nodes[-1], sim)
            servers += self.move_group.servers
        self.servers = {server.name: server for server in servers}
        self.actions = [server for server in servers if isinstance(server, SteppedActionServer)]

        lens = Pinhole(file.camera.width, file.camera.height, file.camera.field_of_view_deg)
        # This node is never spun: each publisher would add to the cost of every turn of the executor.
        self.sensors = sensors = Node("sim_sensors", **where, start_parameter_services=False)
        self._topics: list[PeriodicTopic] = [RobotStatePublisher(sensors, sim), MapAndDevicePublisher(sensors, sim)]
        self._topics += [VacuumPublisher(sensors, sim, *cup) for cup in cups]
        self._topics += _camera_detector_and_lidar(sensors, sim, lens)
        self._topics += _power_and_skeletons(sensors, sim, lens)
        self.walkers = Walkers(sim.body) if isinstance(sim.body, KinematicBody) else None
        self._clock = Outlet(sensors, sim, ClockMessage, "/clock") if sim.use_sim_time else None
        node.create_subscription(String, file.topics.speech, lambda speech: sim.speech.append(speech.data), 100)
        if file.base:
            node.create_subscription(Twist, file.topics.cmd_vel, self._hear_velocity, 1)
        self._driven_until: float | None = None
        self._last_beat = self._last_published = time.monotonic()
        self._busy = False
        self._timer = node.create_timer(PUBLISH_SEC, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME))
        sim.wake = self._wake

    def catch_up(self) -> None:
        """Act on a change from outside, and publish its effect."""
        self._wake()
        self._last_published = 0.0
        self._beat()
        self._node.executor.wake()

    def _publish(self) -> None:
        self._last_published, stamp = time.monotonic(), write_time(self.sim.now())
        for topic in self._topics:
            topic.publish(stamp)

    def _wake(self) -> None:
        """Beat faster from now on. The time before belongs to no goal."""
        if not self._busy:
            self._advance()
            self._set_busy(True)

    def _set_busy(self, busy: bool) -> None:
        if busy != self._busy:
            self._busy = busy
            self._timer.timer_period_ns = int(1e9 * (BUSY_BEAT_SEC if busy else PUBLISH_SEC))
            self._timer.reset()

    def _beat(self) -> None:
        for server in self.servers.values():
            server.keep_alive()
        self._advance()
        finished = [action for action in self.actions if action.finished]
        if finished or not self._busy or time.monotonic() - self._last_published > PUBLISH_SEC - BUSY_BEAT_SEC / 2:
            self._publish()
        for action in finished:
            action.report()
        running = [(action, action.goal) for action in self.actions if action.goal]
        for action, goal in running:
            action.give_feedback(goal)
        self._set_busy(bool(running) or self.sim.body.moving or self._driven_until is not None)
        if finished:
            self._node.executor.wake()

    def _advance(self) -> None:
        sim, now = self.sim, time.monotonic()
        sim.has_walkers = bool(self.walkers and self.walkers.walks)  # a command may have started one
        steps, sim.step_sec = sim.body.steps_in(min(now - self._last_beat, MAX_LAG_SEC), sim.pace, self._busy)
        self._last_beat = now
        pace = sim.pace
        for _ in range(steps):
            for action in self.actions if self._busy else ():
                action.step()
            if self._driven_until is not None and sim.body.time > self._driven_until:
                self._driven_until = None
                sim.body.drive(0.0, 0.0)
            if sim.step_sec:
                sim.body.advance(sim.step_sec)
                sim.moved_sec += sim.step_sec * sim.body.moving
            sim.battery.advance(sim.step_sec)
            if self.walkers:
                self.walkers.advance(sim.step_sec)
                sim.has_walkers = bool(self.walkers.walks)
            if sim.intrusion:
                sim.intrusion.step()
            if sim.pace < pace:
                break
        if self._clock and steps:
            self._clock.publish(ClockMessage(clock=write_time(sim.now())))

    def _hear_velocity(self, twist: Any) -> None:
        speed, turn_rate = twist.linear.x, twist.angular.z
        if math.isfinite(speed + turn_rate):
            self._wake()
            self._driven_until = self.sim.body.time + CMD_VEL_TIMEOUT_SEC * (
                1 if self.sim.use_sim_time else self.sim.speed
            )
            self.sim.drive_within_limits(speed, turn_rate)
