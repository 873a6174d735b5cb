"""The bridge's health on /diagnostics."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.clock import Clock, ClockType

PERIOD_SEC = 1.0

Health = Mapping[str, str | None]  # what is wrong with each part, or None


def publish_diagnostics(node: Any, robot_id: str, faults: Callable[[], Health], warnings: Callable[[], Health]) -> None:
    """Start a steady-clock timer that publishes one status for each part: `faults` as ERROR, `warnings` as WARN."""
    publisher = node.create_publisher(DiagnosticArray, "/diagnostics", 10)

    def publish() -> None:
        message = DiagnosticArray()
        message.header.stamp = node.get_clock().now().to_msg()
        message.status = [
            DiagnosticStatus(
                level=level if problem else DiagnosticStatus.OK,
                name=f"{node.get_fully_qualified_name()}: {part}",
                message=problem or "ok",
                hardware_id=robot_id,
            )
            for level, health in ((DiagnosticStatus.ERROR, faults()), (DiagnosticStatus.WARN, warnings()))
            for part, problem in health.items()
        ]
        publisher.publish(message)

    node.create_timer(PERIOD_SEC, publish, clock=Clock(clock_type=ClockType.STEADY_TIME))
