"""The `yolo_msgs/DetectionArray` of yolo_ros: boxes in pixels, and with `use_3d` boxes and skeletons in metres."""

from __future__ import annotations

from typing import Any

import numpy as np
from rclpy.serialization import deserialize_message

from planbridge_bridge.observers.adapter import Adapter, Batch, DetectionCandidate, stamp_in
from planbridge_bridge.perception.body_language import COCO_KEYPOINTS
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

NAME_OF_ID = dict(enumerate(COCO_KEYPOINTS, 1))


class Yolo(Adapter):
    """Reads yolo_ros's detections. Its boxes in 3D name their own frame, which is not the header's."""

    def read(self, data: bytes) -> Batch:
        message = deserialize_message(data, self.kind)
        likely = [found for found in message.detections if found.score >= self.settings.min_score]
        frames = {found.bbox3d.frame_id.lstrip("/") for found in likely} or {""}
        if len(frames) > 1:
            raise SensorError(f"the boxes of one message are in several frames: {sorted(frames)}")
        read = self._in_3d if (frame := frames.pop()) else _in_2d
        return Batch(frame, stamp_in(message.header), list(map(read, likely)))

    def _in_3d(self, found: Any) -> DetectionCandidate:
        centre, size = found.bbox3d.center.position, found.bbox3d.size
        keypoints = {
            NAME_OF_ID[it.id]: np.array([it.point.x, it.point.y, it.point.z])
            for it in found.keypoints3d.data
            if it.id in NAME_OF_ID and it.score >= self.settings.min_score
        }
        pose = Pose.at(centre.x, centre.y, centre.z)
        return DetectionCandidate(
            found.class_name, pose, (size.x, size.y, size.z), keypoints=keypoints, score=found.score
        )


def _in_2d(found: Any) -> DetectionCandidate:
    centre, size = found.bbox.center, found.bbox.size
    pixels = PixelBox.turned(centre.position.x, centre.position.y, centre.theta, size.x, size.y)
    return DetectionCandidate(found.class_name, pixels=pixels, score=found.score)
