"""A `CameraInfo` topic as a lens, if it can be right."""

from __future__ import annotations

import math
import threading
from typing import Any

from planbridge_bridge.perception.view import Lens
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.world import SensorError

_AFTER_THE_STAMP = 12
OFF_CENTRE = 0.2  # of the image, for the principal point
SAME_SHAPE = 0.02


class Calibration:
    """Validates the latest `CameraInfo`, and applies its binning and region of interest. Thread-safe."""

    def __init__(self, inbox: Inbox, distances: tuple[float, float]) -> None:
        self.topic = inbox.topic
        self._inbox, self._distances = inbox, distances
        self._lock = threading.Lock()
        self._info: tuple[bytes, Any] | None = None

    def read(self) -> tuple[str, Lens]:
        """With the frame that it names. Raises SensorError."""
        with self._lock:
            for data in self._inbox.take():
                if not self._info or self._info[0] != data[_AFTER_THE_STAMP:]:
                    self._info = data[_AFTER_THE_STAMP:], self._inbox.decode(data)
            if not self._info:
                raise SensorError(self._inbox.problem() or f"nothing has come on {self.topic}")
            info = self._info[1]
        return info.header.frame_id.lstrip("/"), self._lens(info)

    def _lens(self, info: Any) -> Lens:
        fx, fy, cx, cy = (info.k[i] for i in (0, 4, 2, 5)) if info.k[0] else (info.p[i] for i in (0, 5, 2, 6))
        if not (0 < fx < math.inf and 0 < fy < math.inf and info.width and info.height):
            raise SensorError(f"{self.topic} has no focal length or no size: calibrate the camera")
        if not (abs(cx / info.width - 0.5) <= OFF_CENTRE and abs(cy / info.height - 0.5) <= OFF_CENTRE):
            raise SensorError(
                f"{self.topic} puts the centre of a {info.width}x{info.height} image at ({cx:.0f}, {cy:.0f}): "
                "calibrate the camera at this resolution"
            )
        across, down, part = max(info.binning_x, 1), max(info.binning_y, 1), info.roi
        return Lens(
            size=(max((part.width or info.width) // across, 1), max((part.height or info.height) // down, 1)),
            focal=(float(fx) / across, float(fy) / down),
            centre=(float(cx - part.x_offset) / across, float(cy - part.y_offset) / down),
            range=self._distances,
        )

    def misfit(self, lens: Lens, topic: str, size: tuple[int, int]) -> str:
        return f"{self.topic} is for images of {lens.size[0]}x{lens.size[1]}, but {topic} has {size[0]}x{size[1]}"


def is_same_shape(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether one image can be the other, scaled."""
    return math.isclose(one[0] * other[1], one[1] * other[0], rel_tol=SAME_SHAPE)
