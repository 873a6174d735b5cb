"""Tells the built-in detector which words of the instructions to look for."""

from __future__ import annotations

from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.sensing.sensor_thread import SensorThread
from planbridge_models.sight.vocabulary import RequestedNames

SOUGHT_TOPIC = "sought"


class Seeking:
    """Made and closed on the ROS thread."""

    def __init__(self, node: Any, config: Config, watch: SensorThread) -> None:
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._node, self._publisher = node, node.create_publisher(String, f"~/{SOUGHT_TOPIC}", latched)
        self._watch, self._sought = watch, RequestedNames()
        listed = config.built_in_detections
        self._source = next((it.name for it in watch.sources if listed and it.observer.options is listed), None)

    def hear(self, text: str) -> None:
        """What is in view has not been searched for a new word, so until the next frames it is only remembered."""
        if self._source and self._sought.hear(text):
            self._publisher.publish(String(data="\n".join(self._sought.names)))
            with self._watch.lock:
                self._watch.belief.lose_sight(self._source)

    def close(self) -> None:
        self._node.destroy_publisher(self._publisher)
