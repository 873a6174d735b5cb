"""A stop that holds until a person releases it, also across a restart of the bridge."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from planbridge_bridge.events import LATCHED
from planbridge_bridge.kept import kept_path

log = logging.getLogger(__name__)


class StopLatch:
    """Lives on the ROS thread for as long as the node does, whatever its lifecycle state."""

    def __init__(self, node: Any, on_stop: Callable[[], None]) -> None:
        self._on_stop = on_stop
        self._marker = kept_path(node, "stopped")
        self.engaged = self._marker.exists()
        self.release_service: str = node.resolve_service_name("~/release")
        self._state = node.create_publisher(Bool, "~/stopped", LATCHED)
        self._state.publish(Bool(data=self.engaged))
        node.create_service(Trigger, "~/stop", lambda _, response: self._set(True, response))
        node.create_service(Trigger, "~/release", lambda _, response: self._set(False, response))
        # Best effort hears every publisher. The others add delivery that is certain, and a stop latched before we came.
        for qos in (qos_profile_sensor_data, 10, QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)):
            node.create_subscription(Bool, "~/stop", self._on_message, qos)
        if self.engaged:
            log.warning("the robot is still stopped; call %s to release it", self.release_service)

    def _on_message(self, message: Any) -> None:
        if message.data and not self.engaged:
            self._set(True, Trigger.Response())

    def _set(self, engaged: bool, response: Any) -> Any:
        self.engaged = engaged
        if engaged:
            self._on_stop()
        response.success, response.message = True, "stopped" if engaged else "released"
        log.warning("the robot is %s", response.message)
        self._state.publish(Bool(data=engaged))
        try:
            self._marker.parent.mkdir(parents=True, exist_ok=True)
            self._marker.touch() if engaged else self._marker.unlink(missing_ok=True)
        except OSError as error:
            response.message += f", but a restarted bridge will not know: {error}"
            log.error("%s", response.message)
        return response
