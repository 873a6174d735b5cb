"""Gazebo's camera and lidar on ROS, where ros_gz does not carry them. Each renders only while somebody listens."""

from __future__ import annotations

import array
import time
from typing import Any

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import LaserScan

from planbridge_sim.gazebo.body import GazeboBody
from planbridge_sim.gazebo.robot_model import CAMERA_TOPIC, SCAN_TOPIC, SCANS_PER_SECOND, nearest_range
from planbridge_sim.messages import write_time
from planbridge_sim.sensors.rendering import Lens
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.camera import Camera
from planbridge_sim.topics.outlet import Outlet
from planbridge_sim.topics.scan import empty_scan

COLOUR, DEPTH = f"{CAMERA_TOPIC}/image", f"{CAMERA_TOPIC}/depth_image"
# Per second of wall time. Without a graphics card, one picture costs as much as a third of a second of physics.
RATES = {COLOUR: 1, DEPTH: 1, SCAN_TOPIC: SCANS_PER_SECOND}


class GazeboSensors(Camera):
    def __init__(self, node: Node, sim: Simulation, lens: Lens, body: GazeboBody) -> None:
        super().__init__(node, sim, lens)
        self._body = body
        self._channels = dict(zip((COLOUR, DEPTH), self._images, strict=True))
        if base := sim.file.base:
            scan = empty_scan()
            scan.range_min = nearest_range(base.radius)
            self._channels[SCAN_TOPIC] = Outlet(node, sim, LaserScan, sim.file.topics.scan), scan
        self._awaited: set[str] = set()
        self._asked = dict.fromkeys(self._channels, -1)

    def publish(self, stamp: Any) -> None:
        body, frames = self._body, self._sim.file.frames
        while body.frames:
            frame = body.frames.popleft()
            if frame.topic in self._awaited:
                self._awaited.remove(frame.topic)
                body.link.tell("ignore", frame.topic)
            outlet, message = self._channels[frame.topic]
            message.header.frame_id = frames.laser if frame.topic == SCAN_TOPIC else frames.camera
            message.header.stamp = write_time(self._sim.now() - (body.time - frame.time))
            _fill(message, frame.topic, frame.data)
            if frame.topic != SCAN_TOPIC:
                self._info.header = message.header
                self._info_outlet.publish(self._info)
            outlet.publish(message)
        now = time.monotonic()
        for topic, (outlet, _) in self._channels.items():
            turn = int(now * RATES[topic])  # the same for colour and depth, so that they come from one rendering
            wanted = outlet.wanted or (topic == COLOUR and self._info_outlet.wanted)
            if turn != self._asked[topic] and topic not in self._awaited and wanted:
                self._asked[topic] = turn
                self._awaited.add(topic)
                body.link.tell("scans" if topic == SCAN_TOPIC else "images", topic)


def _fill(message: Any, topic: str, data: bytes) -> None:
    if topic == SCAN_TOPIC:
        message.ranges = array.array("f", np.frombuffer(data, np.float64))
    elif topic == DEPTH:
        metres = np.frombuffer(data, np.float32)
        millimetres = np.where((metres > 0) & (metres < 65), metres * 1000 + 0.5, 0)
        message.data = array.array("B", millimetres.astype("<u2").tobytes())
    else:
        message.data = array.array("B", data)
