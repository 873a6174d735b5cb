"""Things, and people's skeletons, from the `yolo_msgs/DetectionArray` that yolo_ros publishes in 3D."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Detection, Observer, Report
from planbridge_bridge.perception.body_language import COCO_KEYPOINTS
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.sensing.inbox import DEPTH_FOR_LARGE
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

NAME_OF_ID = dict(enumerate(COCO_KEYPOINTS, 1))


class Yolo(Observer):
    """Raises ValueError where yolo_msgs is not installed. Its boxes name their own frame, which is not the header's."""

    Options = Detector
    steady = True

    def __init__(self, sensors: Sensors, options: Detector) -> None:
        super().__init__(sensors, options)
        kind = interface("yolo_msgs/DetectionArray", "msg")
        self._inbox = sensors.subscribe(kind, options.topic, depth=DEPTH_FOR_LARGE)

    def problem(self) -> str | None:
        return self._inbox.problem()

    def reports(self) -> Iterator[Report]:
        if (message := self._inbox.newest()) is None:
            return
        likely = [found for found in message.detections if found.score >= self.options.min_score]
        frames = {found.bbox3d.frame_id.lstrip("/") for found in likely} or {""}
        if likely and (len(frames) > 1 or "" in frames):
            raise SensorError(f"{self._inbox.topic} has no boxes in 3D; name the topic that use_3d adds")
        stamp = message.header.stamp.sec * 10**9 + message.header.stamp.nanosec or self.sensors.clock.now()
        yield Report(frames.pop(), stamp, list(map(self._read, likely)), self.options.camera)

    def _read(self, found: Any) -> Detection:
        centre, size = found.bbox3d.center.position, found.bbox3d.size
        keypoints = {
            NAME_OF_ID[it.id]: np.array([it.point.x, it.point.y, it.point.z])
            for it in found.keypoints3d.data
            if it.id in NAME_OF_ID and it.score >= self.options.min_score
        }
        pose = Pose.at(centre.x, centre.y, centre.z)
        return Detection(found.class_name, pose, (size.x, size.y, size.z), keypoints=keypoints)
