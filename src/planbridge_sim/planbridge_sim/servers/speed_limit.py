"""How Nav2's controller takes a speed limit, and how it tells its own top speed."""

from __future__ import annotations

import math
from typing import Any

from nav2_msgs.msg import SpeedLimit
from rcl_interfaces.srv import GetParameters
from rclpy.node import Node
from rclpy.parameter import Parameter

from planbridge_sim.simulation import Simulation

RESET_PERIOD_SEC = 1.0  # of Humble's MPPI


class ControllerSpeed:
    """As in MPPI, the latest limit replaces the top speed, even if it is higher. It outlasts the drive."""

    def __init__(self, node: Node, sim: Simulation, max_speed: float) -> None:
        self._sim, self._max_speed = sim, max_speed
        self._parameters = {"controller_plugins": ["FollowPath"], "FollowPath.vx_max": float(max_speed)}
        self.reset()
        node.create_subscription(SpeedLimit, sim.file.topics.speed_limit, self._hear_limit, 10)
        node.create_service(GetParameters, "~/get_parameters", self._tell_parameters)

    def reset(self) -> None:
        """As just after the start."""
        self.top_speed, self._last_cycle = self._max_speed, -math.inf
        self.forgets = False  # as on Humble: at the first cycle after an idle spell

    def for_this_cycle(self) -> float:
        """The top speed for one more cycle of control."""
        if self.forgets and self._sim.body.time - self._last_cycle > RESET_PERIOD_SEC:
            self.top_speed = self._max_speed
        self._last_cycle = self._sim.body.time
        return self.top_speed

    def _hear_limit(self, limit: Any) -> None:
        speed = limit.speed_limit * (self._max_speed / 100 if limit.percentage else 1)
        self.top_speed = speed if 0 < speed < math.inf else self._max_speed

    def _tell_parameters(self, request: Any, response: Any) -> Any:
        """As in rclcpp, one unknown name empties the whole answer."""
        if set(request.names) <= self._parameters.keys():
            response.values = [Parameter(n, value=self._parameters[n]).get_parameter_value() for n in request.names]
        return response
