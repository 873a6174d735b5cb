"""One robot of the town on ROS, in its namespace."""

from __future__ import annotations

import array
from pathlib import Path
from typing import Any

from nav_msgs.msg import OccupancyGrid
from rcl_interfaces.msg import ParameterType
from rcl_interfaces.srv import SetParametersAtomically
from rclpy.node import Node
from std_msgs.msg import String

from planbridge_sim.files.robot import SimRobot
from planbridge_sim.messages import write_time
from planbridge_sim.motion.roadmap import Roadmap, Spot
from planbridge_sim.options import Options
from planbridge_sim.servers.navigation import NavigateToPoseServer
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import LATCHED, Outlet
from planbridge_sim.topics.robot_state import RobotStatePublisher
from planbridge_sim.town.life.body import TownBody
from planbridge_sim.town.life.streets import CELLS_PER_TILE
from planbridge_sim.town.life.town import Town
from planbridge_sim.town.ros.people import PeoplePublisher

ROBOT_FILE = Path(__file__).parents[1] / "life" / "robot.yaml"


class StreetNavigationServer(NavigateToPoseServer):
    """NavigateToPose on the town's street plan."""

    def roadmap(self) -> Roadmap:
        assert isinstance(self.sim.body, TownBody)
        return self.sim.body.plan


class TownRobot:
    """The body, navigation server and sensors of one robot in the town."""

    def __init__(self, town: Town, start: Spot, options: Options, context: Any, namespace: str) -> None:
        self._town, self.body = town, TownBody(SimRobot(ROBOT_FILE), town.directory.streets, start)
        self._sim = sim = Simulation(self.body, town.env.maze_asset_path, options, use_sim_time=False)
        assert sim.file.base
        where = {"context": context, "namespace": namespace, "use_global_arguments": False}
        self.node = Node("sim_robot", **where, start_parameter_services=False, enable_rosout=False)
        self.sensors = Node("sim_sensors", **where, start_parameter_services=False, enable_rosout=False)
        self._state, self._people = RobotStatePublisher(self.sensors, sim), PeoplePublisher(self.sensors, sim, town)
        Outlet(self.sensors, sim, OccupancyGrid, sim.file.topics.map, LATCHED).publish(self._map())
        self._navigation = StreetNavigationServer(self.node, sim, sim.file.base)
        self.node.create_subscription(String, sim.file.topics.speech, lambda said: sim.speech.append(said.data), 100)
        self.node.create_service(SetParametersAtomically, "switch_device", self._switch)

    def advance(self, wall_sec: float, speed: float) -> None:
        self._navigation.keep_alive()
        steps, self._sim.step_sec = self.body.steps_in(wall_sec, speed, self._navigation.goal is not None)
        for _ in range(steps):
            self._navigation.step()
            self.body.advance(self._sim.step_sec)

    def publish(self, stamp: Any) -> None:
        """The pose goes out before the result of the goal that led to it."""
        self._state.publish(stamp)
        self._people.publish(stamp, self.body.spot)
        if self._navigation.finished:
            self._navigation.report()
            self.node.executor.wake()
        if goal := self._navigation.goal:
            self._navigation.give_feedback(goal)

    def truth(self) -> dict[str, Any]:
        (x, y), body = self.body.spot, self.body
        return {
            "x": x,
            "y": y,
            "yaw": body.base.yaw,
            "moving": body.moving,
            "room": self._town.room_at(self._town.directory.streets.tile_at(body.spot)),
            "collisions": body.home.collisions,
            "speech": list(self._sim.speech),
        }

    def _map(self) -> Any:
        cells = self._town.directory.streets.occupancy
        grid = OccupancyGrid(data=array.array("b", cells.tobytes()))
        grid.header.frame_id, grid.header.stamp = self._sim.file.frames.map, write_time(self._sim.now())
        grid.info.resolution, (grid.info.height, grid.info.width) = 1 / CELLS_PER_TILE, cells.shape
        return grid

    def _switch(self, request: Any, response: Any) -> Any:
        try:
            if [parameter.value.type for parameter in request.parameters] != [ParameterType.PARAMETER_BOOL]:
                raise ValueError("give one parameter: a device's name, with true for on or false for off")
            self._town.switch(request.parameters[0].name, request.parameters[0].value.bool_value, self.body.spot)
            response.result.successful = True
        except ValueError as error:
            response.result.reason = str(error)
        return response
