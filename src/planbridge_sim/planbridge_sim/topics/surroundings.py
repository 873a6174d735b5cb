"""The map, the laser scan and the state of devices."""

from __future__ import annotations

import array
import math
import re
from typing import Any

from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Bool

from planbridge_sim.messages import write_time
from planbridge_sim.sensors.floor_sensing import BEAMS, CELL, LASER_RANGE, laser_ranges, occupancy
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import LATCHED, Outlet


class Surroundings:
    def __init__(self, node: Node, sim: Simulation) -> None:
        self._sim, world = sim, sim.body.home.world
        (x, y), cells = occupancy(world)
        grid = OccupancyGrid(data=array.array("b", cells.tobytes()))
        grid.header.frame_id, grid.header.stamp = sim.file.frames.map, write_time(sim.now())
        grid.info.resolution, (grid.info.height, grid.info.width) = CELL, cells.shape
        grid.info.origin.position.x, grid.info.origin.position.y = x, y
        Outlet(node, sim, OccupancyGrid, sim.file.topics.map, LATCHED).publish(grid)
        self._scan = Outlet(node, sim, LaserScan, sim.file.topics.scan) if sim.file.base else None
        self._devices = {
            name: Outlet(node, sim, Bool, piece.switch.state_topic or _device_topic(name), LATCHED)
            for name, piece in world.furniture.items()
            if piece.switch
        }
        self._announced: dict[str, bool] = {}

    def publish(self, stamp: Any) -> None:
        body, laser = self._sim.body, self._sim.file.frames.laser
        for name, on in body.home.switched_on.items() - self._announced.items():
            self._announced[name] = on
            self._devices[name].publish(Bool(data=on))
        if self._scan and self._scan.wanted:
            step = math.tau / BEAMS
            scan = LaserScan(angle_min=-math.pi, angle_max=math.pi - step, angle_increment=step, range_max=LASER_RANGE)
            scan.header.frame_id, scan.header.stamp = laser, stamp
            scan.ranges = array.array("f", laser_ranges(body.home, body.pose_of(laser)))
            self._scan.publish(scan)


def _device_topic(name: str) -> str:
    return "devices/" + re.sub(r"[\W_]+", "_", name).strip("_") + "/on"
