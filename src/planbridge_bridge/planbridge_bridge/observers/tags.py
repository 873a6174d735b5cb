"""Things whose poses are TF frames."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from planbridge_bridge.config.perception import TagConfig
from planbridge_bridge.observer import Detection, Observer, Report
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_scene.geometry import Pose

REPEAT_NS = 500_000_000


class Tags(Observer):
    """Reports things with fiducial markers, by their TF frames.

    A tag that is not seen may only be turned away, so its thing is remembered and never dropped.
    """

    def __init__(self, sensors: Sensors, options: Mapping[str, TagConfig]) -> None:
        super().__init__(sensors, options)
        self._stamps: dict[str, int] = {}
        self._repeated_at = 0

    def reports(self) -> Iterator[Report]:
        now = self.sensors.clock.now()
        if abs(now - self._repeated_at) > REPEAT_NS:
            self._repeated_at = now
            yield Report("", now, [], complete=False)  # lets what was sighted before lapse from view
        for frame, tag in self.options.items():
            stamp = self.sensors.transforms.last_moved(frame, if_fixed=self._repeated_at)
            if stamp is not None and stamp != self._stamps.get(frame):
                self._stamps[frame] = stamp
                thing = Detection(tag.label, Pose(np.array(tag.offset, dtype=float)), tag.size, identity=frame)
                yield Report(frame, stamp, [thing], complete=False)
