"""The node `sim`: parameters, the truth, and the control interface."""

from __future__ import annotations

import json
from contextlib import ExitStack
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.node import Node
from std_srvs.srv import Trigger

from planbridge_scene.yaml_file import FileError, read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.shuffling import shuffled
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.gazebo.body import GazeboBody
from planbridge_sim.nodes.control import SimControl, carry_out
from planbridge_sim.nodes.robot_nodes import RobotNodes
from planbridge_sim.nodes.truth import truth
from planbridge_sim.options import Options
from planbridge_sim.parameters import in_words, read_parameters
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.simulation import Simulation


class SimNode(Node):
    """Loads the world and the robot that its parameters name, and runs them."""

    def __init__(self, context: Any, cleanup: ExitStack) -> None:
        super().__init__("sim", context=context)
        options = read_parameters(self, Options, changeable=["speed"])
        world_path = find_file("world", options.world)
        world = read_yaml(world_path, WorldFile)
        world = shuffled(world, options.seed) if options.shuffle else world
        robot_path = (
            find_file("robot", options.robot) if options.robot else find_file("robot", world.robot, world_path.parent)
        )
        robot = SimRobot(robot_path)
        try:
            body = GazeboBody(robot, world, options) if options.gazebo else KinematicBody(robot, world)
        except ValueError as error:
            raise FileError(f"{world_path}: {error}") from None
        cleanup.callback(body.close)
        sim = Simulation(body, world_path, options, self.get_parameter("use_sim_time").value)
        self.robot = RobotNodes(sim, context, self.get_namespace())
        self.spun, self.unspun = self.robot.nodes, [self.robot.sensors]
        self._control = SimControl(self.robot)
        self.declare_parameter("command", "", ParameterDescriptor(description="Setting it carries out a command."))
        self.add_on_set_parameters_callback(self._on_set)
        self.create_service(Trigger, "sim/truth", self._tell_truth)

    def _on_set(self, parameters: list[Any]) -> Any:
        try:
            for parameter in parameters:
                if parameter.name == "speed":
                    self._control.set_speed(speed=parameter.value)
                elif parameter.name == "command":
                    carry_out(self._control, parameter.value)
        except ValueError as error:
            return SetParametersResult(successful=False, reason=in_words(error))
        self.robot.catch_up()
        return SetParametersResult(successful=True)

    def _tell_truth(self, _: Any, response: Any) -> Any:
        response.success, response.message = True, json.dumps(truth(self.robot))
        return response
