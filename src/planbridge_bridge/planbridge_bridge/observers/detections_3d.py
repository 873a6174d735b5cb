"""Things from `vision_msgs/Detection3DArray`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vision_msgs.msg import Detection3DArray

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Detection, Report
from planbridge_bridge.observers.detections import Detections
from planbridge_bridge.ros.geometry_messages import pose_from
from planbridge_bridge.sensing.sensors import Sensors


class Detections3D(Detections):
    def __init__(self, sensors: Sensors, options: Detector) -> None:
        super().__init__(sensors, options, Detection3DArray)

    def reports(self) -> Iterator[Report]:
        if newest := self._newest():
            message, frame, stamp = newest
            detections = [found for detection in message.detections if (found := self._read(detection))]
            yield Report(frame, stamp, detections, self.options.camera)

    def _read(self, detection: Any) -> Detection | None:
        if (guess := self._best_guess(detection)) is None:
            return None
        result, colour = guess
        pose, size = pose_from(detection.bbox.center), detection.bbox.size
        if not pose.position.any():  # pose estimators fill the hypothesis, and leave the box's centre empty
            pose = pose_from(result.pose.pose)
        if not (size.x or size.y or size.z):
            return Detection(result.hypothesis.class_id, pose, colour=colour)
        return Detection(result.hypothesis.class_id, pose, (size.x, size.y, size.z), colour=colour)
