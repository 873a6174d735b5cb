"""The laser scan."""

from __future__ import annotations

import array
import math
from typing import Any

from rclpy.node import Node
from sensor_msgs.msg import LaserScan

from planbridge_sim.sensors.floor_sensing import BEAMS, LASER_RANGE, laser_ranges
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet


def empty_scan() -> Any:
    """A LaserScan of a full circle, with no ranges yet."""
    step = math.tau / BEAMS
    return LaserScan(angle_min=-math.pi, angle_max=math.pi - step, angle_increment=step, range_max=LASER_RANGE)


class ScanPublisher:
    """Publishes the laser's ranges, which are computed only while somebody listens."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        self._sim, self._outlet = sim, Outlet(node, sim, LaserScan, sim.file.topics.scan)

    def publish(self, stamp: Any) -> None:
        if self._outlet.wanted:
            body, laser, scan = self._sim.body, self._sim.file.frames.laser, empty_scan()
            scan.header.frame_id, scan.header.stamp = laser, stamp
            scan.ranges = array.array("f", laser_ranges(body.home, body.pose_of(laser)))
            self._outlet.publish(scan)
