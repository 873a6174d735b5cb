"""One camera: its latest picture, and its optics."""

from __future__ import annotations

import base64
import time
from collections.abc import Callable

import numpy as np
from sensor_msgs.msg import CameraInfo

from planbridge_bridge.config.perception import CameraConfig
from planbridge_bridge.perception.view import Lens
from planbridge_bridge.sensing.calibration import Calibration, is_same_shape
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.image_buffer import ImageBuffer
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

_OPTICAL_IN_BODY = Pose(rotation=np.array([[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]))
SPARE_SEC = 0.5
RECENT_SEC = 0.25  # a picture so old will do for a scene that is asked for; getting at the newest copies all that wait
AT_HAND_SEC = 0.15  # one that is kept this fresh is still recent at the next poll
CHEAP_BYTES = 3_000_000  # larger ones are copied only as spares, and when they are wanted


class Camera:
    """The image and `CameraInfo` subscriptions of one configured camera. Either may be absent."""

    def __init__(self, settings: CameraConfig, clock: Clock, subscribe: Callable[..., Inbox]) -> None:
        self.settings, self._clock = settings, clock
        self._images = ImageBuffer(settings.image, 1, clock, subscribe) if settings.image else None
        self._calibration = Calibration(subscribe(CameraInfo, settings.info), settings.range) if settings.info else None
        self._unreadable: str | None = None

    def keep_a_frame(self) -> None:
        """On a busy link, all that the middleware holds at the moment of need may be half-received frames."""
        if not self._images:
            return
        if time.monotonic() - self._images.read_at > SPARE_SEC:
            self._images.read()
        elif (kept := self._images.newest) and len(kept[1]) <= CHEAP_BYTES:
            self._images.read(AT_HAND_SEC)

    def has_sent(self, since: int = -1) -> bool:
        """Whether a picture has come that was taken after that time, or none is expected."""
        if not self._images:
            return True
        self._images.read()
        return (newest := self._images.newest) is not None and newest[0] > since

    def jpeg(self, longest_side: int, quality: int, recent_sec: float = 0) -> str | None:
        """The present picture in Base64, if there is one: the newest, or one that is at most `recent_sec` old."""
        if self._images is None:
            return None
        # Imported here, since OpenCV takes long to load.
        from planbridge_bridge.sensing.images import ImageError, jpeg_of

        try:
            frame = self._present_frame(self._images, recent_sec)
            picture = jpeg_of(self._images.decode(frame), longest_side, quality)
        except SensorError:
            return None
        except ImageError as error:
            self._unreadable = f"{self._images.inbox.topic}: {error}"
            return None
        self._unreadable = None
        return base64.b64encode(picture).decode()

    def optics(self) -> tuple[str, Pose, Lens]:
        """The camera's TF frame, the optical frame's pose in that, and the lens."""
        frame, lens = self.calibration()
        return self.settings.frame or frame, _OPTICAL_IN_BODY if self.settings.axes == "body" else Pose(), lens

    def calibration(self) -> tuple[str, Lens]:
        """With the frame that the driver names."""
        if self._calibration is None:
            raise SensorError("the camera has no `info` topic")
        return self._calibration.read()

    def misfit(self, exactly: bool = False) -> str | None:
        """How the calibration does not fit the image. Unless `exactly`, it fits a scaled one."""
        if not (self._images and self._calibration and (frame := self._images.newest)):
            return None
        size, (_, lens) = self._images.size_of(frame[1]), self._calibration.read()
        if not all(size) or size == lens.size or (not exactly and is_same_shape(size, lens.size)):
            return None
        return self._calibration.misfit(lens, self._images.inbox.topic, size)

    def problem(self) -> str | None:
        try:
            # The one that is kept mostly tells that all is well, and reading more would copy them.
            if self._images and (not (kept := self._images.newest) or self._clock.fault(kept[0])):
                self._present_frame(self._images)
            if self._calibration:
                self.optics()
            return self._unreadable or self.misfit()
        except SensorError as error:
            return str(error)

    def _present_frame(self, images: ImageBuffer, recent_sec: float = 0) -> bytes:
        images.read(recent_sec)
        if (frame := images.newest) is None:
            raise SensorError(images.inbox.problem() or f"nothing has come on {images.inbox.topic}")
        if fault := self._clock.fault(frame[0]):
            raise SensorError(f"the last image on {images.inbox.topic} {fault}")
        return frame[1]
