"""A stop that holds until a person releases it, also across a restart of the bridge."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from std_msgs.msg import Bool, Empty
from std_srvs.srv import Trigger

from planbridge_bridge.ros.events import LATCHED
from planbridge_bridge.store.state_files import flush_state, state_path
from planbridge_protocol.journal import BEAT_SEC

log = logging.getLogger(__name__)


class StopLatch:
    """The latched stop. It lives on the ROS thread for as long as the node does, whatever its lifecycle state."""

    def __init__(self, node: Any, on_stop: Callable[[bool], None], on_release: Callable[[], None]) -> None:
        self._on_stop, self._on_release = on_stop, on_release
        self._marker = state_path(node, "stopped")
        self.engaged = self._marker.exists()
        self.release_service: str = node.resolve_service_name("~/release")
        self._state = node.create_publisher(Bool, "~/stopped", LATCHED)
        self._state.publish(Bool(data=self.engaged))
        node.create_service(Trigger, "~/stop", lambda _, response: self._set(True, response))
        node.create_service(Trigger, "~/release", lambda _, response: self._set(False, response))
        node.create_service(Trigger, "~/cancel", self._on_cancel)
        # Best effort hears every publisher. The others add delivery that is certain, and a stop latched before we came.
        for qos in (qos_profile_sensor_data, 10, QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)):
            node.create_subscription(Bool, "~/stop", self._on_message, qos)
        # DDS takes many seconds to miss a killed process, and an operator must know at once that STOP is not heard.
        beats = node.create_publisher(Empty, "~/_console/beat", qos_profile_sensor_data)
        node.create_timer(BEAT_SEC, lambda: beats.publish(Empty()), clock=Clock(clock_type=ClockType.STEADY_TIME))
        if self.engaged:
            log.warning("the robot is still stopped; call %s to release it", self.release_service)

    def _on_cancel(self, _: Any, response: Any) -> Any:
        self._on_stop(False)
        response.success, response.message = True, "cancelled"
        return response

    def _on_message(self, message: Any) -> None:
        if message.data and not self.engaged:
            self._set(True, Trigger.Response())

    def _set(self, engaged: bool, response: Any) -> Any:
        self.engaged = engaged
        if engaged:
            self._on_stop(True)
        else:
            self._on_release()
        response.success, response.message = True, "stopped" if engaged else "released"
        log.warning("the robot is %s", response.message)
        self._state.publish(Bool(data=engaged))
        try:
            self._marker.parent.mkdir(parents=True, exist_ok=True)
            self._marker.touch() if engaged else self._marker.unlink(missing_ok=True)
            threading.Thread(target=flush_state, args=[self._marker]).start()  # this one has goals to see cancelled
        except OSError as error:
            response.message += f", but a restarted bridge will not know: {error}"
            log.error("%s", response.message)
        return response
