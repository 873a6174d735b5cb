"""Detections, from sensors in every room or from the robot's own camera."""

from __future__ import annotations

from typing import Any

import numpy as np
from rclpy.node import Node
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_scene.geometry import Pose
from planbridge_sim.messages import fill_pose
from planbridge_sim.sensors.detector import SimDetection, in_the_open, in_view
from planbridge_sim.sensors.rendering import Pinhole
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet


class DetectionPublisher:
    """Publishes 3D boxes: in the camera's frame if it senses by camera, and else on the map."""

    def __init__(self, node: Node, sim: Simulation, lens: Pinhole) -> None:
        self._sim, self._lens = sim, lens
        self._outlet = Outlet(node, sim, Detection3DArray, sim.file.topics.detections)
        self._random = np.random.default_rng(sim.options.seed)
        self._array = Detection3DArray()
        self._by_camera = sim.options.sensing == "camera"
        self._array.header.frame_id = sim.file.frames.camera if self._by_camera else sim.file.frames.map
        self._messages: dict[str, Any] = {}
        self._sightings: list[SimDetection] = []
        self._seen_in: object = None

    def publish(self, stamp: Any) -> None:
        if not self._outlet.wanted:
            return
        body, options = self._sim.body, self._sim.options
        if self._by_camera:
            if self._seen_in != (state := body.appearance()):
                self._seen_in, self._sightings = state, in_view(body, self._lens)
            back = body.pose_of(self._array.header.frame_id).inverse()
            self._array.detections = [
                self._message(sighting, back @ sighting.pose.shifted(self._random.normal(0, options.noise / 3**0.5, 3)))
                for sighting in self._sightings
                if self._random.random() >= options.miss_rate
            ]
        elif self._seen_in != (body.home, body.home.changes):
            self._seen_in = body.home, body.home.changes
            self._array.detections = [self._message(sighting, sighting.pose) for sighting in in_the_open(body.home)]
        self._array.header.stamp = stamp
        self._outlet.publish(self._array)

    def _message(self, sighting: SimDetection, pose: Pose) -> Any:
        if (message := self._messages.get(sighting.name)) is None:
            message = self._messages[sighting.name] = Detection3D(header=self._array.header)
            for class_id, score in ((sighting.label, 0.95), (sighting.colour, 0.8)):
                if class_id:
                    result = ObjectHypothesisWithPose()
                    result.hypothesis.class_id, result.hypothesis.score = class_id, score
                    result.pose.pose = message.bbox.center
                    message.results.append(result)
        message.bbox.size.x, message.bbox.size.y, message.bbox.size.z = sighting.size
        fill_pose(message.bbox.center.position, message.bbox.center.orientation, pose)
        return message
