"""The map and the state of devices."""

from __future__ import annotations

import array
import re
from typing import Any

from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from std_msgs.msg import Bool

from planbridge_sim.messages import write_time
from planbridge_sim.sensors.floor_sensing import CELL, occupancy
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import LATCHED, Outlet


class MapAndDevicePublisher:
    """Publishes the occupancy grid once, latched, and keeps the devices' topics up to date."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        self._sim, world = sim, sim.body.home.world
        (x, y), cells = occupancy(world)
        grid = OccupancyGrid(data=array.array("b", cells.tobytes()))
        grid.header.frame_id, grid.header.stamp = sim.file.frames.map, write_time(sim.now())
        grid.info.resolution, (grid.info.height, grid.info.width) = CELL, cells.shape
        grid.info.origin.position.x, grid.info.origin.position.y = x, y
        Outlet(node, sim, OccupancyGrid, sim.file.topics.map, LATCHED).publish(grid)
        self._devices = {
            name: Outlet(node, sim, Bool, piece.switch.state_topic or _device_topic(name), LATCHED)
            for name, piece in world.furniture.items()
            if piece.switch
        }
        self._inverted = {name for name, piece in world.furniture.items() if piece.switch and piece.switch.inverted}
        self._announced: dict[str, bool] = {}

    def publish(self, stamp: Any) -> None:
        for name, on in self._sim.body.home.switched_on.items() - self._announced.items():
            self._announced[name] = on
            self._devices[name].publish(Bool(data=on != (name in self._inverted)))


def _device_topic(name: str) -> str:
    return "devices/" + re.sub(r"[\W_]+", "_", name).strip("_") + "/on"
