"""A node that finds things in a camera's colour and depth images, and publishes standard detections."""

from __future__ import annotations

import threading
import time
from typing import Any

import numpy as np
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.config.sight import SightConfig
from planbridge_bridge.perception.view import View
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.sensing.depth import Depth
from planbridge_bridge.sensing.image_buffer import SAME_MOMENT_NS, ImageBuffer
from planbridge_bridge.sensing.images import ImageError, picture_of, resampled
from planbridge_bridge.sensing.sensors import MATCH_SEC, Sensors
from planbridge_bridge.sensing.transforms import NotYetError
from planbridge_bridge.world import SensorError
from planbridge_models.sight.locating import LocatedThing, Locator, points_of
from planbridge_models.sight.pretrained import PretrainedDetector
from planbridge_scene.geometry import Pose

POLL_SEC = 0.02
PATIENCE_SEC = 10  # before it says what it lacks
KEPT_FRAMES = 8


class DetectorNode:
    """Publishes detections from colour and depth.

    For a `sight` with `things`. Raises ValueError for an unusable camera, and ModelError for such a model.
    """

    def __init__(self, config: Config, sight: SightConfig, **node_options: Any) -> None:
        camera = config.perception.cameras.get(sight.camera)
        if not (camera and camera.image and camera.depth and camera.info):
            raise ValueError(f"sight.camera: perception.cameras needs '{sight.camera}', with image, depth and info")
        model = PretrainedDetector(sight.detector, sight.segmenter, sight.min_score) if sight.detector else None
        self._camera, self._locator = sight.camera, Locator(sight.things, model)
        self._node = Node("planbridge_detect", **node_options)
        only_optics = {sight.camera: camera.model_copy(update={"image": None})}
        perception = config.perception.model_copy(update={"cameras": only_optics})
        self._sensors = Sensors(self._node, config.model_copy(update={"perception": perception}))
        self._colour = ImageBuffer(camera.image, KEPT_FRAMES, self._sensors.clock, self._sensors.subscribe)
        self._depth = Depth(self._sensors, sight.camera, KEPT_FRAMES)
        self._publisher = self._node.create_publisher(Detection3DArray, sight.topic, 5)
        self._stamp = 0
        self._last: tuple[object, list[Any]] = (None, [])

    def run(self, stop: threading.Event) -> None:
        executor = SingleThreadedExecutor(context=self._node.context)
        executor.add_node(self._node)
        matched = published = time.monotonic()
        while not stop.wait(POLL_SEC):
            executor.spin_once(0)
            if time.monotonic() - matched > MATCH_SEC:
                self._sensors.match_publishers()
                matched = time.monotonic()
            try:
                self._detect()
                published = time.monotonic()
            except (SensorError, ImageError) as error:
                if time.monotonic() - published > PATIENCE_SEC:
                    self._node.get_logger().warning(f"no detections: {error}", throttle_duration_sec=PATIENCE_SEC)
        self._sensors.close()
        self._node.destroy_node()

    def _detect(self) -> None:
        self._sensors.read_tf()
        stamp, colour, depth, view = self._newest_frames()
        frame, axes, _ = self._sensors.cameras[self._camera].optics()
        picture, metres = picture_of(self._colour.decode(colour)), self._depth.reader(depth)()
        if picture.ndim != 3 or picture.shape[1::-1] != view.lens.size:
            raise ImageError("the image must be in colour, and of the same size as the CameraInfo")
        metres = resampled(metres, view.lens.size)
        seen = (picture.tobytes(), metres.tobytes(), view.pose.position.tobytes(), view.pose.rotation.tobytes())
        if seen != self._last[0]:
            points = points_of(metres, view.lens.focal, view.lens.centre, view.pose)
            found = self._locator.locate(np.ascontiguousarray(picture[..., ::-1]), points, view.pose.position)
            self._last = seen, [_detection(thing, view.pose @ axes.inverse()) for thing in found]
        message = Detection3DArray(detections=self._last[1])
        message.header.frame_id = frame
        message.header.stamp.sec, message.header.stamp.nanosec = divmod(stamp, 10**9)
        for detection in message.detections:
            detection.header = message.header
        self._publisher.publish(message)
        self._stamp = stamp

    def _newest_frames(self) -> tuple[int, bytes, bytes, View]:
        """A colour and a depth image of one moment, for which TF knows the camera's pose."""
        lag = ""
        self._colour.read()
        self._depth.frames.read()
        for stamp, colour in reversed(self._colour.kept):
            if stamp == self._stamp:
                break
            gap, depth = self._depth.frames.nearest(stamp)
            if gap <= SAME_MOMENT_NS:
                try:
                    return stamp, colour, depth, self._sensors.view(self._camera, stamp)
                except NotYetError as error:
                    lag = str(error)
        colours, depths = self._colour.inbox, self._depth.frames.inbox
        apart = f"{colours.topic} and {depths.topic} have no new frames of the same moment"
        raise SensorError(colours.problem() or depths.problem() or lag or apart)


def _detection(thing: LocatedThing, frame: Pose) -> Any:
    detection = Detection3D()
    detection.bbox.center = pose_message(frame.inverse() @ thing.box.pose)
    detection.bbox.size.x, detection.bbox.size.y, detection.bbox.size.z = map(float, thing.box.size)
    for word in filter(None, (thing.name, thing.colour)):
        result = ObjectHypothesisWithPose()
        result.hypothesis.class_id, result.hypothesis.score = word, thing.score
        result.pose.pose = detection.bbox.center
        detection.results.append(result)
    return detection
