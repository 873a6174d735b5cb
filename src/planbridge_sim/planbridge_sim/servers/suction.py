"""A suction cup's switches: a SetBool service, a Bool topic, or a UR arm's digital output. All work the one pump."""

from __future__ import annotations

from typing import Any

from rclpy.node import Node
from std_msgs.msg import Bool
from std_srvs.srv import SetBool

from planbridge_sim.faults import Fault
from planbridge_sim.files.robot_file import UR_PINS, SuctionSpec
from planbridge_sim.servers.server import Server, ServiceServer
from planbridge_sim.simulation import Simulation


def suction_servers(node: Node, sim: Simulation, hand: str, suction: SuctionSpec) -> list[Server]:
    """Creates each switch that the file names, and returns those that are services."""

    def set_bool(request: Any, fault: Fault | None) -> Any:
        sim.body.make_slippery(hand, bool(fault and fault.kind == "slip"))
        sim.body.switch_suction(hand, request.data)
        return SetBool.Response(success=True)

    servers: list[Server] = []
    if suction.service:
        servers.append(ServiceServer(node, sim, suction.service, SetBool, set_bool, ("slip",)))
    if suction.topic:
        node.create_subscription(Bool, suction.topic, lambda message: sim.body.switch_suction(hand, message.data), 10)
    return [*servers, _digital_outputs(node, sim, hand, suction)] if suction.io_controller else servers


def _digital_outputs(node: Node, sim: Simulation, hand: str, suction: SuctionSpec) -> Server:
    from ur_msgs.srv import SetIO

    def set_io(request: Any, _: Fault | None) -> Any:
        is_digital = request.fun == SetIO.Request.FUN_SET_DIGITAL_OUT and 0 <= request.pin < UR_PINS
        if is_digital and request.pin == suction.pin:
            sim.body.switch_suction(hand, bool(request.state))
        return SetIO.Response(success=is_digital)

    return ServiceServer(node, sim, f"{suction.io_controller}/set_io", SetIO, set_io)
