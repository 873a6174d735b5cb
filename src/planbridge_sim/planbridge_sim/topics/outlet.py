"""A publisher that a test can silence."""

from __future__ import annotations

from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from planbridge_sim.simulation import Simulation

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Outlet:
    """Publishes on one topic, unless that is among the simulation's silenced ones."""

    def __init__(self, node: Node, sim: Simulation, message_type: Any, topic: str, qos: Any = 10) -> None:
        self._publisher = node.create_publisher(message_type, topic, qos)
        self._sim, self._topic = sim, topic
        sim.topics.add(topic)

    @property
    def wanted(self) -> bool:
        """Whether a message is worth making."""
        return self._topic not in self._sim.silenced and self._publisher.get_subscription_count() > 0

    def publish(self, message: Any) -> None:
        if self._topic not in self._sim.silenced:
            self._publisher.publish(message)
