"""One camera: its latest picture, and its optics."""

from __future__ import annotations

import base64
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from sensor_msgs.msg import CameraInfo

from planbridge_bridge.config.perception import Camera as CameraSettings
from planbridge_bridge.perception.view import Lens
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.frames import Frames
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

_OPTICAL_IN_BODY = Pose(rotation=np.array([[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]))
_AFTER_THE_STAMP = 12
SPARE_SEC = 0.5


class Camera:
    def __init__(self, settings: CameraSettings, clock: Clock, subscribe: Callable[..., Inbox]) -> None:
        self.settings, self._clock = settings, clock
        self._images = Frames(settings.image, 1, clock, subscribe) if settings.image else None
        self._infos = subscribe(CameraInfo, settings.info) if settings.info else None
        self._info_lock = threading.Lock()
        self._unreadable: str | None = None
        self._info: tuple[bytes, Any] | None = None

    def keep_a_frame(self) -> None:
        """On a busy link, all that the middleware holds at the moment of need may be half-received frames."""
        if self._images and time.monotonic() - self._images.read_at > SPARE_SEC:
            self._images.read()

    def has_sent(self, since: int = -1) -> bool:
        """Whether a picture has come that was taken after that time, or none is expected."""
        if not self._images:
            return True
        self._images.read()
        return (newest := self._images.newest) is not None and newest[0] > since

    def jpeg(self, longest_side: int, quality: int) -> str | None:
        """The present picture in Base64, if there is one."""
        if self._images is None:
            return None
        # Imported here, since OpenCV takes long to load.
        from planbridge_bridge.sensing.images import ImageError, jpeg_of

        try:
            picture = jpeg_of(self._images.decode(self._present_frame(self._images)), longest_side, quality)
        except SensorError:
            return None
        except ImageError as error:
            self._unreadable = f"{self._images.inbox.topic}: {error}"
            return None
        self._unreadable = None
        return base64.b64encode(picture).decode()

    def optics(self) -> tuple[str, Pose, Lens]:
        """The camera's TF frame, the optical frame's pose in that, and the lens."""
        if self._infos is None:
            raise SensorError("the camera has no `info` topic")
        with self._info_lock:
            for data in self._infos.take():
                if not self._info or self._info[0] != data[_AFTER_THE_STAMP:]:
                    self._info = data[_AFTER_THE_STAMP:], self._infos.decode(data)
            if not self._info:
                raise SensorError(self._infos.problem() or f"nothing has come on {self._infos.topic}")
            info = self._info[1]
        axes = _OPTICAL_IN_BODY if self.settings.axes == "body" else Pose()
        return self.settings.frame or info.header.frame_id, axes, self._lens(info, self._infos.topic)

    def problem(self) -> str | None:
        try:
            # The one that is kept mostly tells that all is well, and reading more would copy them.
            if self._images and (not (kept := self._images.newest) or self._clock.fault(kept[0])):
                self._present_frame(self._images)
            if self._infos:
                self.optics()
        except SensorError as error:
            return str(error)
        return self._unreadable

    def _present_frame(self, images: Frames) -> bytes:
        images.read()
        if (frame := images.newest) is None:
            raise SensorError(images.inbox.problem() or f"nothing has come on {images.inbox.topic}")
        if fault := self._clock.fault(frame[0]):
            raise SensorError(f"the last image on {images.inbox.topic} {fault}")
        return frame[1]

    def _lens(self, info: Any, topic: str) -> Lens:
        fx, fy, cx, cy = (info.k[i] for i in (0, 4, 2, 5)) if info.k[0] else (info.p[i] for i in (0, 5, 2, 6))
        if not (fx > 0 and fy > 0 and info.width and info.height):
            raise SensorError(f"{topic} has no focal length or no size: calibrate the camera")
        across, down, part = max(info.binning_x, 1), max(info.binning_y, 1), info.roi
        return Lens(
            size=(max((part.width or info.width) // across, 1), max((part.height or info.height) // down, 1)),
            focal=(float(fx) / across, float(fy) / down),
            centre=(float(cx - part.x_offset) / across, float(cy - part.y_offset) / down),
            range=self.settings.range,
        )
