"""Colour and depth images. They are rendered only while someone listens, and only after something has moved."""

from __future__ import annotations

import array
import time
from typing import Any

import numpy as np
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, Image

from planbridge_sim.files.world_file import WALL_HEIGHT
from planbridge_sim.sensors.looks import looks
from planbridge_sim.sensors.rendering import Lens, render
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet


class Camera:
    def __init__(self, node: Node, sim: Simulation, lens: Lens) -> None:
        self._sim, self._lens, topics = sim, lens, sim.file.topics
        size, focal, (x, y) = {"width": lens.width, "height": lens.height}, lens.focal, lens.centre
        self._colour = Image(**size, encoding="rgb8", step=3 * lens.width)
        self._depth = Image(**size, encoding="16UC1", step=2 * lens.width)
        self._info = CameraInfo(**size, distortion_model="plumb_bob", d=[0.0] * 5, r=np.eye(3).ravel())
        projection = np.array([[focal, 0, x, 0], [0, focal, y, 0], [0, 0, 1, 0]])
        self._info.k, self._info.p = projection[:, :3].ravel(), projection.ravel()
        self._images = [
            (Outlet(node, sim, Image, topics.image, qos_profile_sensor_data), self._colour),
            (Outlet(node, sim, Image, topics.depth, qos_profile_sensor_data), self._depth),
        ]
        self._info_outlet = Outlet(node, sim, CameraInfo, topics.camera_info)
        self._rendered: object = None
        self._due = 0.0

    def publish(self, stamp: Any) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 1 / self._sim.file.camera.images_per_second
        wanted = [(outlet, image) for outlet, image in self._images if outlet.wanted]
        if wanted and self._rendered != self._sim.body.appearance():
            self._render()
        for outlet, message in ((self._info_outlet, self._info), *wanted):
            message.header.frame_id, message.header.stamp = self._sim.file.frames.camera, stamp
            outlet.publish(message)

    def _render(self) -> None:
        body = self._sim.body
        shapes = looks(body, WALL_HEIGHT)
        view = render(shapes, body.pose_of(self._sim.file.frames.camera), self._lens)
        millimetres = np.where(view.depth < 65, view.depth * 1000 + 0.5, 0).astype("<u2")
        self._colour.data = array.array("B", view.colours(shapes).tobytes())
        self._depth.data = array.array("B", millimetres.tobytes())
        self._rendered = body.appearance()
