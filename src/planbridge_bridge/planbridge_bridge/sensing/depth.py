"""A camera's depth images or point clouds, as they lie over its colour image, whichever sensor took them."""

from __future__ import annotations

import re
from collections.abc import Callable

from sensor_msgs.msg import CameraInfo, PointCloud2

from planbridge_bridge.perception.registration import projected, registered
from planbridge_bridge.perception.view import Lens, is_same_pose
from planbridge_bridge.sensing.calibration import Calibration, is_same_shape
from planbridge_bridge.sensing.cdr import frame_of, read_cloud, stamp_of
from planbridge_bridge.sensing.image_buffer import ImageBuffer
from planbridge_bridge.sensing.images import depth_in_metres
from planbridge_bridge.sensing.point_clouds import coordinates_of
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array, Pose

SAME_PLACE = 0.001
SAME_PIXEL = 1.0
FARTHEST_APART, SAME_WAY = 0.5, 0.9  # for two sensors of one camera: metres, and the cosine between their axes
ALIGN = "name the aligned depth, or the depth's own CameraInfo as `depth_info`"


class Depth:
    """Buffers one camera's depth, and registers it to the colour image. Made on the ROS thread."""

    def __init__(self, sensors: Sensors, camera: str, keep: int) -> None:
        self._camera, self._transforms = sensors.cameras[camera], sensors.transforms
        settings = self._camera.settings
        assert settings.depth
        self.frames = ImageBuffer(settings.depth, keep, sensors.clock, sensors.subscribe, PointCloud2)
        beside = re.sub(r"[^/]+(/(compressed|compressedDepth))?$", "camera_info", settings.depth, count=1)
        self._calibration = Calibration(sensors.subscribe(CameraInfo, settings.depth_info or beside), settings.range)

    def reader(self, data: bytes) -> Callable[[], Array]:
        """Raises SensorError if this frame cannot be laid over the image. The result decodes it, in metres."""
        if self.frames.inbox.kind is PointCloud2:
            return self._cloud_reader(data)
        message, topic, size = self.frames.decode(data), self.frames.inbox.topic, self.frames.size_of(data)
        if not all(size):
            raise SensorError(f"{topic} has an image that is empty or cannot be read")
        frame, lens = self._camera.calibration()
        pose = self._pose(frame_of(data) or frame, frame)
        is_in_place = is_same_pose(pose, Pose(), SAME_PLACE)
        try:
            own = self._own_lens(size)
        except SensorError as error:
            if not (is_in_place and is_same_shape(size, lens.size)) or self._camera.settings.depth_info:
                raise SensorError(f"{topic} is not aligned with the image, and {error}; {ALIGN}") from None
            return lambda: depth_in_metres(message)
        if is_in_place and _is_same_lens(own, lens):
            return lambda: depth_in_metres(message)
        return lambda: registered(depth_in_metres(message), own, pose, lens)

    def _cloud_reader(self, data: bytes) -> Callable[[], Array]:
        """Its points are where TF has their frame, whichever way that looks."""
        cloud, topic, transforms = read_cloud(data), self.frames.inbox.topic, self._transforms
        if not cloud.width * cloud.height:
            raise SensorError(f"{topic} has a point cloud that is empty or cannot be read")
        (frame, axes, lens), own = self._camera.optics(), frame_of(data)
        try:
            if own in ("", frame, self._camera.calibration()[0]):
                pose = Pose()
            elif transforms.is_rigid(frame, own):
                pose = transforms.between(frame, own)
            else:
                pose = transforms.at(frame, stamp_of(data)).inverse() @ transforms.at(own, stamp_of(data))
        except SensorError as error:
            raise SensorError(f"{topic} is not in the image's frame, and {error}") from None
        return lambda: projected(coordinates_of(cloud), axes.inverse() @ pose, lens)

    def _own_lens(self, size: tuple[int, int]) -> Lens:
        _, lens = self._calibration.read()
        if not is_same_shape(size, lens.size):
            raise SensorError(self._calibration.misfit(lens, "it", size))
        return lens.scaled_to(size)

    def _pose(self, own: str, of_the_image: str) -> Pose:
        """Of the depth's optical frame, in the image's."""
        if own == of_the_image:
            return Pose()
        topic, (frame, axes, _) = self.frames.inbox.topic, self._camera.optics()
        try:
            pose = axes.inverse() @ self._transforms.between(frame, own) @ axes
        except SensorError as error:
            raise SensorError(f"{topic} is not in the image's frame, and {error}") from None
        if pose.rotation[2, 2] < SAME_WAY or max(map(abs, pose.position)) > FARTHEST_APART:
            raise SensorError(f"{topic} is in the frame '{own}', which does not look where '{frame}' does")
        return pose


def _is_same_lens(one: Lens, other: Lens) -> bool:
    other = other.scaled_to(one.size)
    pairs = zip((*one.focal, *one.centre), (*other.focal, *other.centre), strict=True)
    return all(abs(a - b) <= SAME_PIXEL for a, b in pairs)
