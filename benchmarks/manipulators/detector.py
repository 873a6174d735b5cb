"""A detector's output, made from the truth and not from pixels."""

from __future__ import annotations

from typing import Any

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from benchmarks.manipulators.body import MujocoBody
from benchmarks.manipulators.robots import CAMERA
from planbridge_scene.geometry import Pose
from planbridge_sim.messages import fill_pose
from planbridge_sim.sensors.detector import ENOUGH_SAMPLES, SAMPLES
from planbridge_sim.sensors.rendering import Pinhole

BIAS, NOISE, YAW_NOISE, MISS_RATE = 0.002, 0.002, 0.05, 0.05  # standard deviations on each axis, and a share


class Detector:
    """It finds what is in the picture and not hidden."""

    def __init__(self, node: Node, body: MujocoBody, seed: int) -> None:
        self._body, self._random = body, np.random.default_rng(seed)
        self._lens = lens = Pinhole(*body.setup.camera)
        self._bias = self._random.normal(0, BIAS, 3)  # of the camera's calibration
        projection = np.array([[lens.focal, 0, lens.centre[0], 0], [0, lens.focal, lens.centre[1], 0], [0, 0, 1, 0]])
        self._info = CameraInfo(width=lens.width, height=lens.height, k=projection[:, :3].ravel(), p=projection.ravel())
        self._info.header.frame_id = CAMERA
        self._infos = node.create_publisher(CameraInfo, "camera/color/camera_info", 10)
        self._detections = node.create_publisher(Detection3DArray, "detections", 10)

    def publish(self, stamp: Any) -> None:
        self._info.header.stamp, camera = stamp, self._body.pose_of(CAMERA)
        found = [detection for name in self._body.things if (detection := self._detect(name, camera))]
        self._infos.publish(self._info)
        self._detections.publish(Detection3DArray(header=self._info.header, detections=found))

    def _detect(self, name: str, camera: Pose) -> Any:
        box, back, normal = self._body.box_of(name), camera.inverse(), self._random.normal
        points = box.pose.apply(SAMPLES * box.size / 2)
        points = points[self._lens.sees(back.apply(points))]
        lens = camera.apply((0, 0, 0.03))  # outside the camera's own housing
        seen = sum(self._body.first_hit(lens, point) == name for point in points)
        if seen < ENOUGH_SAMPLES or self._random.random() < MISS_RATE:
            return None
        detection, result = Detection3D(header=self._info.header), ObjectHypothesisWithPose()
        pose = (back @ box.pose @ Pose.at(0, 0, 0, normal(0, YAW_NOISE))).shifted(self._bias + normal(0, NOISE, 3))
        fill_pose(detection.bbox.center.position, detection.bbox.center.orientation, pose)
        size = detection.bbox.size
        size.x, size.y, size.z = normal(box.size, NOISE).tolist()
        result.hypothesis.class_id, result.hypothesis.score = name.replace("_", " "), 0.9
        result.pose.pose = detection.bbox.center
        detection.results.append(result)
        return detection
