"""Things from `vision_msgs/Detection2DArray` and the depth image of the same moment."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator

import numpy as np
from sensor_msgs.msg import CompressedImage, Image
from vision_msgs.msg import Detection2DArray

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Detection, Report
from planbridge_bridge.observers.detections import Detections
from planbridge_bridge.perception.surfaces import surface_in
from planbridge_bridge.sensing.cdr import RawDetections, stamp_of
from planbridge_bridge.sensing.images import depth_in_metres
from planbridge_bridge.sensing.sensors import Sensors

DEPTH_FRAMES = 30  # kept, since detections come later than the frame that they are about
SAME_MOMENT_NS = 50_000_000


class Detections2D(Detections):
    box_numbers = 5

    def __init__(self, sensors: Sensors, options: Detector) -> None:
        super().__init__(sensors, options, Detection2DArray)
        assert options.camera
        self._camera = sensors.cameras[options.camera]
        assert self._camera.settings.depth
        self._depth = sensors.subscribe(Image, self._camera.settings.depth, depth=DEPTH_FRAMES, or_type=CompressedImage)
        self._frames: deque[tuple[int, bytes]] = deque(maxlen=DEPTH_FRAMES)
        self._waiting: deque[RawDetections] = deque(maxlen=5)
        self._lacks: str | None = None

    def problem(self) -> str | None:
        return super().problem() or self._depth.problem() or self._lacks

    def reports(self) -> Iterator[Report]:
        if newest := self._newest():
            self._waiting.append(newest)
        if not self._waiting:
            return
        self._frames.extend((stamp_of(data) or self.sensors.clock.now(), data) for data in self._depth.take())
        while self._waiting:
            message, stamp = self._waiting[0], self._waiting[0].stamp
            apart, data = min(((abs(at - stamp), data) for at, data in self._frames), default=(math.inf, b""))
            if apart and not (self._frames and self._frames[-1][0] > stamp):
                if len(self._waiting) == self._waiting.maxlen:
                    self._lacks = f"{self._depth.topic} has no frame as recent as the detections"
                return  # its frame may still come
            self._waiting.popleft()
            if apart > SAME_MOMENT_NS:
                self._lacks = f"the nearest frame of {self._depth.topic} is {apart / 1e9:.2f} s from the detections"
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
