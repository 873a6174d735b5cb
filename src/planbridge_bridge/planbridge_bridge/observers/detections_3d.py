"""Things from `vision_msgs/Detection3DArray`."""

from __future__ import annotations

from collections.abc import Iterator

from vision_msgs.msg import Detection3DArray

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Detection, Report
from planbridge_bridge.observers.detections import Detections
from planbridge_bridge.sensing.cdr import RawDetection
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_scene.geometry import Pose


class Detections3D(Detections):
    box_numbers = 10

    def __init__(self, sensors: Sensors, options: Detector) -> None:
        super().__init__(sensors, options, Detection3DArray)

    def reports(self) -> Iterator[Report]:
        if message := self._newest():
            detections = [found for detection in message.detections if (found := self._read(detection))]
            yield Report(message.frame, message.stamp, detections, self.options.camera)

    def _read(self, detection: RawDetection) -> Detection | None:
        if (best := self._best_guess(detection)) is None:
            return None
        guess, colour = best
        # Pose estimators fill the hypothesis, and leave the box's centre empty.
        values = detection.box[:7] if any(detection.box[:3]) else guess.pose
        pose, (length, width, height) = Pose.from_quaternion(values[:3], values[3:]), detection.box[7:]
        if not (length or width or height):
            return Detection(guess.label, pose, colour=colour)
        return Detection(guess.label, pose, (length, width, height), colour=colour)
