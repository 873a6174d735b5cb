"""Colour and depth images. They are rendered only while someone listens, and only after something has moved."""

from __future__ import annotations

import array
import time
from typing import Any

import numpy as np
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, Image

from planbridge_scene.geometry import Array
from planbridge_sim.files.world_file import WALL_HEIGHT
from planbridge_sim.sensors.rendering import Pinhole, render
from planbridge_sim.sensors.visuals import visuals_of
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet

HOLES = 0.01  # of the pixels of noisy depth


class CameraPublisher:
    """Publishes colour, depth and their CameraInfo from the built-in renderer."""

    def __init__(self, node: Node, sim: Simulation, lens: Pinhole) -> None:
        self._sim, topics, frame = sim, sim.file.topics, sim.file.frames.camera
        self._of_colour = self._of_depth = frame, lens
        self._info_outlet, self._info = (
            Outlet(node, sim, CameraInfo, topics.camera_info),
            _info(frame, lens),
        )
        self._infos = [(self._info_outlet, self._info)]
        if raw := sim.file.camera.raw_depth:
            self._of_depth = frame, lens = raw.frame, Pinhole(raw.width, raw.height, raw.field_of_view_deg)
            self._infos.append((Outlet(node, sim, CameraInfo, raw.info), _info(frame, lens)))
        self._colour, self._depth = _image(*self._of_colour, "rgb8", 3), _image(*self._of_depth, "16UC1", 2)
        self._images = [
            (Outlet(node, sim, Image, topics.image, qos_profile_sensor_data), self._colour),
            (Outlet(node, sim, Image, topics.depth, qos_profile_sensor_data), self._depth),
        ]
        self._rendered: object = None
        self._metres: Array = np.empty(0)
        self._random = np.random.default_rng(sim.options.seed)
        self._due = 0.0
        self.taken_at: Any = None  # the stamp of the last frame

    def publish(self, stamp: Any) -> None:
        if time.monotonic() < self._due:
            return
        self._due, self.taken_at = time.monotonic() + 1 / self._sim.file.camera.images_per_second, stamp
        wanted = [(outlet, image) for outlet, image in self._images if outlet.wanted]
        if wanted and self._rendered != self._sim.body.appearance():
            self._render()
        if wanted and self._sim.options.depth_noise:
            self._fill_depth(self._metres)
        for outlet, message in (*self._infos, *wanted):
            message.header.stamp = stamp
            outlet.publish(message)

    def _render(self) -> None:
        body = self._sim.body
        shapes = visuals_of(body, WALL_HEIGHT)
        views = {it: render(shapes, body.pose_of(it[0]), it[1]) for it in {self._of_colour, self._of_depth}}
        self._metres = views[self._of_depth].depth
        self._colour.data = array.array("B", views[self._of_colour].colours(shapes).tobytes())
        if not self._sim.options.depth_noise:
            self._fill_depth(self._metres)
        self._rendered = body.appearance()

    def _fill_depth(self, metres: Array) -> None:
        metres = np.where((metres > 0) & (metres < 65), metres, 0)
        if noise := self._sim.options.depth_noise:
            errors = self._random.standard_normal(metres.shape, dtype=np.float32) * noise * np.maximum(metres, 0.7) ** 2
            is_hole = (metres == 0) | (self._random.random(metres.shape, dtype=np.float32) < HOLES)
            metres = np.where(is_hole, 0, np.clip(metres + errors, 0, 65))
        self._depth.data = array.array("B", (metres * 1000 + 0.5).astype("<u2").tobytes())


def _image(frame: str, lens: Pinhole, encoding: str, bytes_per_pixel: int) -> Any:
    image = Image(width=lens.width, height=lens.height, encoding=encoding, step=bytes_per_pixel * lens.width)
    image.header.frame_id = frame
    return image


def _info(frame: str, lens: Pinhole) -> Any:
    info = CameraInfo(width=lens.width, height=lens.height, distortion_model="plumb_bob", d=[0.0] * 5)
    focal, (x, y) = lens.focal, lens.centre
    projection = np.array([[focal, 0, x, 0], [0, focal, y, 0], [0, 0, 1, 0]])
    info.header.frame_id, info.r, info.k, info.p = (
        frame,
        np.eye(3).ravel(),
        projection[:, :3].ravel(),
        projection.ravel(),
    )
    return info
