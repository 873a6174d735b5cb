"""Things from `vision_msgs/Detection2DArray` and the depth image of the same moment."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

import numpy as np
from vision_msgs.msg import Detection2DArray

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Detection, Report
from planbridge_bridge.observers.detections import Detections
from planbridge_bridge.perception.surfaces import surface_in
from planbridge_bridge.sensing.cdr import RawDetections
from planbridge_bridge.sensing.frames import SAME_MOMENT_NS, Frames
from planbridge_bridge.sensing.images import depth_in_metres
from planbridge_bridge.sensing.sensors import Sensors

DEPTH_FRAMES = 30  # kept, since detections come later than the frame that they are about


class Detections2D(Detections):
    box_numbers = 5

    def __init__(self, sensors: Sensors, options: Detector) -> None:
        super().__init__(sensors, options, Detection2DArray)
        assert options.camera
        self._camera = sensors.cameras[options.camera]
        assert self._camera.settings.depth
        self._depth = Frames(self._camera.settings.depth, DEPTH_FRAMES, sensors.clock, sensors.subscribe)
        self._waiting: deque[RawDetections] = deque(maxlen=5)
        self._lacks: str | None = None

    def problem(self) -> str | None:
        return super().problem() or self._depth.inbox.problem() or self._lacks

    def reports(self) -> Iterator[Report]:
        if newest := self._newest():
            self._waiting.append(newest)
        if not self._waiting:
            return
        self._depth.read()
        topic, newest_depth = self._depth.inbox.topic, self._depth.newest
        while self._waiting:
            message = self._waiting[0]
            apart, data = self._depth.nearest(message.stamp)
            if apart and not (newest_depth and newest_depth[0] > message.stamp):
                if len(self._waiting) == self._waiting.maxlen:
                    self._lacks = f"{topic} has no frame as recent as the detections"
                return  # its frame may still come
            self._waiting.popleft()
            if apart > SAME_MOMENT_NS:
                self._lacks = f"the nearest frame of {topic} is {apart / 1e9:.2f} s from the detections"
            else:
                self._lacks = None
                yield self._locate(message, data)

    def _locate(self, message: RawDetections, data: bytes) -> Report:
        frame, into_frame, lens = self._camera.optics()
        depth = depth_in_metres(self._depth.decode(data)) if message.detections else np.empty((0, 0))
        found = []
        for detection in message.detections:
            if best := self._best_guess(detection):
                x, y, angle, width, height = detection.box
                cos, sin = abs(np.cos(angle)), abs(np.sin(angle))
                points = surface_in(depth, lens, (x, y), (cos * width + sin * height, sin * width + cos * height))
                if points is not None:
                    found.append(Detection(best[0].label, points=into_frame.apply(points), colour=best[1]))
        return Report(frame, message.stamp, found, self.options.camera)
