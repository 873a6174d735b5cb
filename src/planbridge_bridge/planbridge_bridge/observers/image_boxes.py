"""A detector's boxes in pixels, as things before its camera. Boxes that cannot be in that image are a fault."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.observer import Detection, Report
from planbridge_bridge.observers.adapter import Batch, DetectionCandidate
from planbridge_bridge.perception.pixel_boxes import PixelBox, in_the_image, outline_of, placement, position_in
from planbridge_bridge.perception.view import Lens, View
from planbridge_bridge.sensing.camera import Camera
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array, Pose

SAY_THE_SIZE = "give the size that the boxes are in as `input_size`, with `resize`"
# Nothing in their messages says that the boxes are in the network's input size.
_ISAAC_NODE = re.compile(r"(yolov8|detectnet)_decoder")
_DEPTHAI_TOPIC = "/nn/detections"


class ImageBoxes:
    """Locates 2D detections in 3D, by a depth image or by the positions that come with them."""

    def __init__(self, camera: Camera, settings: DetectorConfig, inbox: Inbox) -> None:
        self._camera, self._settings, self._inbox = camera, settings, inbox

    def frame(self) -> str:
        return self._camera.optics()[0]

    def by_depth(self, batch: Batch, read_depth: Callable[[], Array]) -> Report:
        frame, axes, lens = self._camera.optics()
        if not self._settings.input_size and (maker := self._resizing_maker()):
            raise SensorError(f"{maker} gives boxes in its network's size, and not the image's; {SAY_THE_SIZE}")
        found = []
        if boxes := self.in_pixels(batch, lens):
            # The depth image may have another resolution than the one in which the detector looked.
            depth = read_depth()
            image = DepthFrame(depth, View(axes, lens.scaled_to((depth.shape[1], depth.shape[0]))))
            scale = np.divide(lens.size, image.view.lens.size)
            found = [
                replace(_named(it, box), in_depth=(image, in_the_image(box, scale, (scale - 1) / 2)))
                for it, box in boxes
            ]
        return Report(frame, batch.stamp, found, self._settings.camera)

    def at_their_distances(self, batch: Batch) -> Report:
        """Each comes with the position of its surface in the optical frame, or with zeros if it has no depth."""
        frame, axes, lens = self._camera.optics()
        found = []
        for it, box in self.in_pixels(batch, lens):
            if not (it.pose and np.isfinite(it.pose.position).all() and it.pose.position[2] > 0):
                continue
            if (position := position_in(box, it.pose.position, lens)) is None:
                raise SensorError(f"the position of '{it.label}' does not lie in its box; {SAY_THE_SIZE}")
            surface, outline = Pose(axes.apply(position), axes.rotation), outline_of(box, position, lens)
            found.append(replace(_named(it, box), pose=surface, outline=outline))
        return Report(frame, batch.stamp, found, self._settings.camera)

    def in_pixels(self, batch: Batch, lens: Lens) -> list[tuple[DetectionCandidate, PixelBox]]:
        """In the pixels of the camera's calibration."""
        given = self._settings.input_size
        if misfit := self._camera.misfit(exactly=not given):
            raise SensorError(f"{misfit}; name that image's CameraInfo, or if it is only scaled, {SAY_THE_SIZE}")
        size = given or lens.size
        boxes = [(it, it.pixels) for it in batch.candidates if it.pixels and it.pixels.is_usable]
        for it, box in boxes:
            if not (0 <= box.x <= size[0] and 0 <= box.y <= size[1]):
                where = f"({box.x:.0f}, {box.y:.0f}), outside an image of {size[0]}x{size[1]}"
                raise SensorError(f"the box of '{it.label}' is at {where}; {SAY_THE_SIZE}")
            if max(box) <= 1 < min(size):
                raise SensorError("the boxes are fractions of the image; set `input_size: [1, 1]`, with `resize`")
        scale, offset = placement(lens.size, size, self._settings.resize or "stretch")
        return [(it, in_the_image(box, scale, offset)) for it, box in boxes]

    def _resizing_maker(self) -> str | None:
        if self._inbox.topic.endswith(_DEPTHAI_TOPIC):
            return "depthai"
        return "Isaac ROS" if any(map(_ISAAC_NODE.search, self._inbox.publishing_nodes)) else None


def _named(found: DetectionCandidate, box: PixelBox) -> Detection:
    return Detection(found.label, colour=found.colour, identity=found.identity, corners=box.corners, score=found.score)
