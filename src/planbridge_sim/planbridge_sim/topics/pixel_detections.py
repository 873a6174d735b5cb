"""Detections with boxes in pixels, one message for each of the camera's frames, with each maker's quirks."""

from __future__ import annotations

from typing import Any

import numpy as np
from rclpy.node import Node
from vision_msgs.msg import Detection2D, Detection2DArray, Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_scene.geometry import Array
from planbridge_sim.sensors.detector import SimDetection, in_view
from planbridge_sim.sensors.noisy_boxes import LabelledBox, furniture_in_view, with_mistakes
from planbridge_sim.sensors.rendering import CORNERS, Pinhole
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.camera import CameraPublisher
from planbridge_sim.topics.outlet import Outlet

SCORE = 0.9
MEAN_DEPTH = 0.8  # of a thing's visible surface before its centre, in half widths
_TURNS, _HEIGHTS = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 2 * np.pi, 24), np.linspace(-1, 1, 15)))
_CYLINDER = np.column_stack([np.cos(_TURNS), np.sin(_TURNS), _HEIGHTS])
_BALL = np.column_stack([_CYLINDER[:, :2] * np.sqrt(1 - _HEIGHTS**2)[:, None], _HEIGHTS])
_SURFACES = {"box": CORNERS, "cylinder": _CYLINDER, "round": _BALL}


class PixelDetectionPublisher:
    """Publishes boxes in the form, and at the input size, of the detector in the robot's file."""

    def __init__(self, node: Node, sim: Simulation, lens: Pinhole, camera: CameraPublisher) -> None:
        self._sim, self._lens, self._camera, self._settings = sim, lens, camera, sim.file.detector
        self._kind = Detection3DArray if self._settings.form == "depthai" else Detection2DArray
        self._outlet = Outlet(node, sim, self._kind, sim.file.topics.detections)
        self._image = np.array([lens.width, lens.height])
        self._input = np.array(self._settings.input_size or self._image)
        self._message, self._seen_in, self._told_of = self._kind(), object(), None
        self._is_imperfect, self._random = sim.options.sensing == "boxes", np.random.default_rng(sim.options.seed)
        self._boxes: list[LabelledBox] = []

    def publish(self, stamp: Any) -> None:
        if not self._outlet.wanted or self._camera.taken_at is self._told_of:
            return
        body, self._told_of = self._sim.body, self._camera.taken_at
        if self._seen_in != (state := body.appearance()):
            self._seen_in, self._boxes = state, list(map(self._box_of, in_view(body, self._lens)))
            self._boxes += furniture_in_view(body, self._lens) if self._is_imperfect else ()
        boxes = with_mistakes(self._boxes, self._sim.options, self._random) if self._is_imperfect else self._boxes
        self._message.detections = list(filter(None, map(self._detection, boxes)))
        # Isaac ROS's YOLOv8 decoder names no frame.
        self._message.header.frame_id = "" if self._settings.form == "isaac" else self._sim.file.frames.camera
        self._message.header.stamp = self._told_of
        self._outlet.publish(self._message)

    def _box_of(self, sighting: SimDetection) -> LabelledBox:
        body = self._sim.body
        pose = body.pose_of(self._sim.file.frames.camera).inverse() @ sighting.pose
        shape = body.home.things[sighting.name].entry.shape if sighting.name in body.home.things else "box"
        pixels = self._lens.project(pose.apply(_SURFACES[shape] * sighting.size / 2))
        nearer = 1 - MEAN_DEPTH * min(sighting.size[:2]) / 2 / np.linalg.norm(pose.position)
        return LabelledBox(sighting.label, pixels.min(axis=0), pixels.max(axis=0), pose.position * nearer)

    def _detection(self, box: LabelledBox) -> Any:
        low, high = np.rint(np.clip(self._resized(np.clip([box.low, box.high], 0, self._image)), 0, self._input))
        if (high <= low).any():
            return None
        result, classes = ObjectHypothesisWithPose(), self._settings.classes
        if classes and box.label not in classes:
            return None
        result.hypothesis.class_id = str(classes.index(box.label)) if classes else box.label
        result.hypothesis.score = SCORE
        if self._kind is Detection2DArray:
            found = Detection2D(results=[result])
            found.bbox.size_x, found.bbox.size_y = (high - low).tolist()
        else:
            found, at = Detection3D(results=[result]), result.pose.pose.position
            (found.bbox.size.x, found.bbox.size.y), found.bbox.size.z = (high - low).tolist(), 0.01
            at.x, at.y, at.z = (box.surface * (1, -1, 1)).tolist()  # an OAK counts y upwards
        found.bbox.center.position.x, found.bbox.center.position.y = ((low + high) / 2).tolist()
        return found

    def _resized(self, pixels: Array) -> Array:
        ratios, resize = self._input / self._image, self._settings.resize
        if resize == "stretch":
            return np.asarray(pixels * ratios)
        if resize == "pad":
            return np.asarray(pixels * min(ratios))
        return np.asarray((pixels - self._image / 2) * (max if resize == "crop" else min)(ratios) + self._input / 2)
