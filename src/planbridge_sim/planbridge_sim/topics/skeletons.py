"""People with their keypoints in 3D, as yolo_ros gives them with a pose model."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np
from rclpy.node import Node

from planbridge_scene.geometry import Box, Pose
from planbridge_sim.files.world_file import PersonEntry
from planbridge_sim.physics.skeleton import joints_of
from planbridge_sim.sensors.detector import in_view
from planbridge_sim.sensors.rendering import Pinhole
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet

KEYPOINT_NOISE = 3  # times that of a box


class SkeletonPublisher:
    """Raises ImportError without yolo_msgs. Through the camera, keypoints outside the picture are left out."""

    def __init__(self, node: Node, sim: Simulation, lens: Pinhole, topic: str) -> None:
        self._sim, self._lens, self._types = sim, lens, importlib.import_module("yolo_msgs.msg")
        self._outlet = Outlet(node, sim, self._types.DetectionArray, topic)
        self._random = np.random.default_rng(sim.options.seed)
        self._by_camera = sim.options.sensing != "room"
        self._frame = sim.body.robot.urdf.root if self._by_camera else sim.file.frames.map
        self._messages: dict[str, tuple[Any, list[Any]]] = {}  # made once, which is several times cheaper

    def publish(self, stamp: Any) -> None:
        if not self._outlet.wanted:
            return
        body, array = self._sim.body, self._types.DetectionArray()
        array.header.stamp, array.header.frame_id = stamp, self._sim.file.frames.camera
        seen = [sighting.name for sighting in in_view(body, self._lens)] if self._by_camera else body.home.people
        array.detections = [self._detection(name, it) for name, it in body.home.people.items() if name in seen]
        self._outlet.publish(array)

    def _detection(self, name: str, person: PersonEntry) -> Any:
        sim, types = self._sim, self._types
        if name not in self._messages:
            keypoints = [types.KeyPoint3D(id=number, score=0.9) for number, _ in enumerate(joints_of(person), 1)]
            self._messages[name] = types.Detection(class_name="person", score=0.95), keypoints
        message, keypoints = self._messages[name]
        message.bbox3d.frame_id = message.keypoints3d.frame_id = self._frame
        back = sim.body.base.inverse() if self._by_camera else Pose()
        _fill_box(message.bbox3d, person.box.seen_from_parent_of(back))
        joints = np.array(list(joints_of(person, sim.now()).values()))
        shown = np.ones(len(joints), dtype=bool)
        if self._by_camera:
            shown = self._lens.sees(sim.body.pose_of(sim.file.frames.camera).inverse().apply(joints))
            joints += self._random.normal(0, KEYPOINT_NOISE * sim.options.noise, joints.shape)
        for keypoint, joint in zip(keypoints, back.apply(joints).tolist(), strict=True):
            keypoint.point.x, keypoint.point.y, keypoint.point.z = joint
        message.keypoints3d.data = [keypoint for keypoint, is_shown in zip(keypoints, shown, strict=True) if is_shown]
        return message


def _fill_box(message: Any, box: Box) -> None:
    """Its boxes lie along the frame's axes."""
    position, size = message.center.position, message.size
    position.x, position.y, position.z = map(float, box.center)
    (size.x, size.y), size.z = np.ptp(box.footprint(), axis=0).tolist(), float(box.size[2])
