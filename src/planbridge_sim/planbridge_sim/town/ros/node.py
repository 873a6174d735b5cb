"""The node `sim` for a town: one beat for all its robots, the state of its devices, and the truth."""

from __future__ import annotations

import json
import time
from pathlib import Path
from typing import Any

from pydantic import Field
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from planbridge_scene.bddl import write_bddl
from planbridge_scene.yaml_file import Settings
from planbridge_sim.files.built_in import MAX_ROBOTS, robot_namespaces
from planbridge_sim.messages import write_time
from planbridge_sim.nodes.truth import VERSION
from planbridge_sim.options import Options, Rate, Speed
from planbridge_sim.parameters import read_parameters
from planbridge_sim.topics.outlet import LATCHED
from planbridge_sim.town.life.town import Town
from planbridge_sim.town.ros.robot import TownRobot

BEAT_SEC, MAX_LAG_SEC = 0.05, 0.1


class TownOptions(Settings):
    """The parameters of the node `sim` in a town."""

    world: str = Field("town", description="`town`, or a folder of town assets.")
    robots: int = Field(1, ge=1, le=MAX_ROBOTS, description="More than one are in the namespaces robot_1, robot_2, ...")
    speed: Speed = Field(1.0, description="Simulated seconds per second.")
    seed: int = Field(0, ge=0, description="Of the residents' routines, and of faults.")
    block_rate: Rate = Field(0.0, description="The share of drives that are blocked on the way.")


class TownNode(Node):
    """Runs a town and its robots on wall time. Raises ValueError if `use_sim_time` is set."""

    def __init__(self, context: Any, folder: Path) -> None:
        super().__init__("sim", context=context)
        options = read_parameters(self, TownOptions)
        if self.get_parameter("use_sim_time").value:
            raise ValueError("a town runs on wall time, so use_sim_time must be false")
        try:
            self._town = town = Town(folder, options.seed)
        except OSError as error:
            raise ValueError(error) from None
        self._speed, outdoors = options.speed, town.directory.outdoors
        self._robots = {}
        for number, name in enumerate(robot_namespaces(options.robots)):
            start = town.directory.streets.middle_of(outdoors[5 * number % len(outdoors)])
            faults = Options(seed=options.seed + number, block_rate=options.block_rate)
            namespace = "/" + "/".join(filter(None, (self.get_namespace().strip("/"), name)))
            self._robots[name] = TownRobot(town, start, faults, context, namespace)
        self.spun = [robot.node for robot in self._robots.values()]
        devices = Node("sim_devices", context=context, use_global_arguments=False, start_parameter_services=False)
        self.unspun = [devices, *(robot.sensors for robot in self._robots.values())]
        self._switches = {
            name: devices.create_publisher(Bool, device.state_topic, LATCHED) for name, device in town.devices.items()
        }
        self._announced: dict[str, bool] = {}
        self._last_beat = time.monotonic()
        self.create_timer(BEAT_SEC, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME))
        self.create_service(Trigger, "sim/truth", self._tell_truth)

    def _beat(self) -> None:
        now = time.monotonic()
        wall_sec, self._last_beat = min(now - self._last_beat, MAX_LAG_SEC), now
        self._town.advance(wall_sec * self._speed)
        for name, device in self._town.devices.items():
            if (on := self._town.is_on(device)) != self._announced.get(name):
                self._announced[name] = on
                self._switches[name].publish(Bool(data=on))
        for robot in self._robots.values():
            robot.advance(wall_sec, self._speed)
            robot.publish(write_time(time.time()))

    def _tell_truth(self, _: Any, response: Any) -> Any:
        town = self._town
        truth = {
            "version": VERSION,
            "time": town.time,
            "hour": town.hour,
            "files": {"world": str(town.env.maze_asset_path)},
            "bddl": write_bddl(town.true_scene()),
            "switched_on": [name for name, device in town.devices.items() if town.is_on(device)],
            "people": {r.name: {"x": r.spot[0], "y": r.spot[1], "activity": r.activity} for r in town.residents},
            "robots": {name: robot.truth() for name, robot in self._robots.items()},
        }
        response.success, response.message = True, json.dumps(truth)
        return response
