"""The built-in detector: a node that names what is in a camera's pictures, as boxes in pixels."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from rclpy.node import Node
from std_msgs.msg import String
from vision_msgs.msg import Detection2D, Detection2DArray, ObjectHypothesisWithPose

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.config.sight import SightConfig
from planbridge_bridge.sensing.cdr import frame_of
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.detector_prompts import SOUGHT_TOPIC
from planbridge_bridge.sensing.image_buffer import ImageBuffer
from planbridge_bridge.sensing.images import ImageError, picture_of
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_models.sight.boxes import BoxDetector
from planbridge_models.sight.colours import Picture
from planbridge_models.sight.spotting import SpottedThing, spot
from planbridge_models.sight.vocabulary import MAX_SOUGHT

POLL_SEC = 0.02
MATCH_SEC = 0.5
PATIENCE_SEC = 10  # before it says what it lacks
GLANCE, CHANGED = (80, 60), 10  # the size at which pictures are compared, and by how much of 255 a pixel must differ


def sight_of(config: Config) -> SightConfig:
    """That of the file, or else one for its first depth camera. Raises ValueError if there is none."""
    if config.sight:
        return config.sight
    usable = [name for name, it in config.perception.cameras.items() if it.image and it.depth and it.info]
    listed = config.built_in_detections
    if not (camera := next((name for name in usable if not listed or listed.camera == name), None)):
        raise ValueError("the detector needs a camera in perception.cameras with `image`, `depth` and `info`")
    return SightConfig(camera=camera)


class BuiltInDetector:
    """Publishes 2D detections for a camera's images.

    It needs neither TF nor a clock: the boxes carry their picture's stamp, and the bridge locates them by depth.
    """

    def __init__(self, config: Config, sight: SightConfig, model: BoxDetector, **node_options: Any) -> None:
        self._model, self._node = model, Node("planbridge_detect", **node_options)
        image = config.perception.cameras[sight.camera].image
        assert image
        self._frames = ImageBuffer(image, 1, Clock(self._node, config.perception.stale_sec), self._subscribe)
        self._sought_inbox = Inbox(self._node, [String], f"planbridge/{SOUGHT_TOPIC}", 1, latched=True, follows=False)
        self._publisher = self._node.create_publisher(Detection2DArray, sight.topic, 5)
        self._sought: list[str] = []
        self._last: tuple[Picture, list[SpottedThing], float] | None = (
            None  # a glance, what it showed, and how long it took
        )
        self._stamp: int | None = None

    def run(self, stop: threading.Event) -> None:
        log, inbox = self._node.get_logger(), self._frames.inbox
        log.info(f"detecting in {inbox.topic} on {self._model.device}, for {self._publisher.topic_name}")
        matched = published = time.monotonic()
        while not stop.wait(POLL_SEC):
            if time.monotonic() - matched > MATCH_SEC:
                inbox.match_publishers()
                matched = time.monotonic()
            try:
                self._detect(stop)
                published = time.monotonic()
            except ImageError as error:
                if time.monotonic() - published > PATIENCE_SEC:
                    log.warning(f"no detections: {error}", throttle_duration_sec=PATIENCE_SEC)
        self._node.destroy_node()

    def _subscribe(self, kind: Any, topic: str, depth: int, or_types: Sequence[Any]) -> Inbox:
        return Inbox(self._node, [kind, *or_types], topic, depth, latched=False, follows=True)

    def _detect(self, stop: threading.Event) -> None:
        self._frames.read()
        if not (newest := self._frames.newest) or newest[0] == self._stamp:
            raise ImageError(self._frames.inbox.problem() or f"{self._frames.inbox.topic} has no new picture")
        self._stamp, data = newest
        if sought := self._sought_inbox.newest():
            self._sought, self._last = [name[:100] for name in sought.data.splitlines()[-MAX_SOUGHT:]], None
        picture = picture_of(self._frames.decode(data))
        rgb = np.asarray(
            cv2.cvtColor(picture, cv2.COLOR_BGR2RGB if picture.ndim == 3 else cv2.COLOR_GRAY2RGB), np.uint8
        )
        message = Detection2DArray(detections=list(map(_detection, self._spotted(rgb, stop))))
        message.header.frame_id = frame_of(data)
        message.header.stamp.sec, message.header.stamp.nanosec = divmod(self._stamp, 10**9)
        for detection in message.detections:
            detection.header = message.header
        self._publisher.publish(message)

    def _spotted(self, picture: Picture, stop: threading.Event) -> list[SpottedThing]:
        """An unchanged picture costs no CPU, but as much time, since the bridge goes by the detector's pace."""
        began, glance = (
            time.monotonic(),
            np.asarray(cv2.resize(picture, GLANCE, interpolation=cv2.INTER_AREA), np.uint8),
        )
        if self._last and np.max(cv2.absdiff(glance, self._last[0])) < CHANGED:
            stop.wait(self._last[2])
        else:
            self._last = glance, spot(self._model, picture, self._sought), time.monotonic() - began
        return self._last[1]


def _detection(thing: SpottedThing) -> Any:
    detection, (left, top, right, bottom) = Detection2D(), map(float, thing.corners)
    box = detection.bbox
    box.center.position.x, box.center.position.y = (left + right) / 2, (top + bottom) / 2
    box.size_x, box.size_y = right - left, bottom - top
    for word in filter(None, (thing.name, thing.colour)):
        result = ObjectHypothesisWithPose()
        result.hypothesis.class_id, result.hypothesis.score = word, thing.score
        detection.results.append(result)
    return detection
