"""The map in which the base drives."""

from __future__ import annotations

import math

import numpy as np
from nav_msgs.msg import OccupancyGrid

from planbridge_bridge.ros.geometry_messages import pose_from
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import FloorMap, SensorError


class FloorMaps:
    """Subscribes to the occupancy grid. `latest` is the last usable one in the map frame, or None before the first."""

    def __init__(self, sensors: Sensors, topic: str, map_frame: str) -> None:
        self.latest: FloorMap | None = None
        self._sensors, self._map_frame = sensors, map_frame
        self._inbox = sensors.subscribe(OccupancyGrid, topic, latched=True)
        self._unread: OccupancyGrid | None = None
        self._unusable: str | None = None

    def poll(self) -> None:
        if (grid := self._inbox.newest() or self._unread) is None:
            return
        self._unread, info = None, grid.info
        if not (len(grid.data) == info.width * info.height > 0 and 0 < info.resolution < math.inf):
            self._unusable = (
                f"{len(grid.data)} cells of {info.resolution:g} m make no {info.width} by {info.height} map"
            )
            return
        try:
            frame = self._sensors.present(grid.header.frame_id or self._map_frame)
        except SensorError as error:
            self._unread, self._unusable = grid, str(error)
            return
        cells = np.frombuffer(bytes(grid.data), dtype=np.int8).reshape(info.height, info.width)
        self.latest, self._unusable = FloorMap(frame @ pose_from(info.origin), info.resolution, cells), None

    def problem(self) -> str | None:
        if self._unusable:
            return f"{self._inbox.topic}: {self._unusable}"
        return None if self.latest else self._inbox.problem() or f"nothing has come on {self._inbox.topic}"
