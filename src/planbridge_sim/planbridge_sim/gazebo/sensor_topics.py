"""Gazebo's camera and lidar on ROS, where ros_gz does not carry them. Each renders only while somebody listens."""

from __future__ import annotations

import array
import time
from typing import Any

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import LaserScan

from planbridge_sim.gazebo.body import GazeboBody
from planbridge_sim.gazebo.link import GazeboFrame
from planbridge_sim.gazebo.robot_model import CAMERA_TOPIC, SCAN_TOPIC, SCANS_PER_SECOND, nearest_range
from planbridge_sim.messages import write_time
from planbridge_sim.sensors.rendering import Pinhole
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.camera import CameraPublisher
from planbridge_sim.topics.outlet import Outlet
from planbridge_sim.topics.scan import empty_scan

COLOUR, DEPTH = f"{CAMERA_TOPIC}/image", f"{CAMERA_TOPIC}/depth_image"
# After it has rendered depth alone, Gazebo's next colour picture is black. So colour is watched first and left last.
CAMERA, LIDAR = (COLOUR, DEPTH), (SCAN_TOPIC,)
# Per second of wall time. Without a graphics card, one picture costs as much as a third of a second of physics.
RATES: dict[tuple[str, ...], int] = {CAMERA: 1, LIDAR: SCANS_PER_SECOND}


class GazeboSensors(CameraPublisher):
    """Publishes Gazebo's frames in place of the built-in renderer's."""

    def __init__(self, node: Node, sim: Simulation, lens: Pinhole, body: GazeboBody) -> None:
        super().__init__(node, sim, lens)
        self._body = body
        self._channels = dict(zip(CAMERA, self._images, strict=True))
        self._outlets: dict[tuple[str, ...], list[Outlet]] = {
            CAMERA: [self._info_outlet, *(outlet for outlet, _ in self._images)]
        }
        if base := sim.file.base:
            scan, outlet = empty_scan(), Outlet(node, sim, LaserScan, sim.file.topics.scan)
            scan.range_min = nearest_range(base.radius)
            self._channels[SCAN_TOPIC], self._outlets[LIDAR] = (outlet, scan), [outlet]
        self._awaited: dict[tuple[str, ...], set[str]] = {}
        self._asked = dict.fromkeys(self._outlets, -1)

    def publish(self, stamp: Any) -> None:
        while self._body.frames:
            frame = self._body.frames.popleft()
            self._note_arrival(frame.topic)
            self._pass_on(frame)
        now = time.monotonic()
        for sensor, outlets in self._outlets.items():
            turn = int(now * RATES[sensor])
            if turn != self._asked[sensor] and sensor not in self._awaited and any(each.wanted for each in outlets):
                self._asked[sensor], self._awaited[sensor] = turn, set(sensor)
                for topic in sensor:
                    self._body.link.tell("scans" if sensor == LIDAR else "images", topic)

    def _note_arrival(self, topic: str) -> None:
        for sensor, missing in list(self._awaited.items()):
            missing.discard(topic)
            if not missing:
                del self._awaited[sensor]
                for watched in reversed(sensor):
                    self._body.link.tell("ignore", watched)

    def _pass_on(self, frame: GazeboFrame) -> None:
        frames = self._sim.file.frames
        outlet, message = self._channels[frame.topic]
        message.header.frame_id = frames.laser if frame.topic == SCAN_TOPIC else frames.camera
        message.header.stamp = write_time(self._sim.now() - (self._body.time - frame.time))
        if frame.topic == COLOUR:
            self._info.header = message.header
            self._info_outlet.publish(self._info)
        if outlet.wanted:
            self._fill(message, frame)
            outlet.publish(message)

    def _fill(self, message: Any, frame: GazeboFrame) -> None:
        if frame.topic == SCAN_TOPIC:
            message.ranges = array.array("f", np.frombuffer(frame.data, np.float64))
        elif frame.topic == DEPTH:
            self._fill_depth(np.frombuffer(frame.data, np.float32))
            if not self._body.moving:  # or the picture shows another moment than a detector would be told of
                self.taken_at = message.header.stamp
        else:
            message.data = array.array("B", frame.data)
