"""What happens between planner and robot, told to ROS and to whoever follows an instruction."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from planbridge_msgs.msg import Event, Step, TaskStatus
from rclpy.qos import DurabilityPolicy, QoSProfile

from planbridge_bridge.ros.interfaces import ros_text
from planbridge_protocol import system_messages

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
log = logging.getLogger(__name__)


class Events:
    def __init__(self, node: Any) -> None:
        self._events = node.create_publisher(Event, "~/events", 100)
        self._tasks = node.create_publisher(TaskStatus, "~/task", LATCHED)
        self.task = TaskStatus()
        self._shown: tuple[str, system_messages.TaskStatus] | None = None
        self.listeners: list[Callable[[Any], None]] = []

    def tell(self, kind: str, instruction_id: str, text: str, detail: str = "") -> None:
        log.debug("%s %r %r", kind, text, detail)
        event = Event(kind=kind, instruction_id=ros_text(instruction_id), text=ros_text(text), detail=ros_text(detail))
        asyncio.get_running_loop().call_soon(self._events.publish, event)  # after the goal that it announces
        for listener in self.listeners:
            listener(event)

    def tell_status(self, instruction_id: str, status: system_messages.TaskStatus) -> None:
        self._shown = instruction_id, status
        steps = [Step(name=ros_text(name), state=ros_text(state)) for name, state in status.steps]
        self.task = TaskStatus(task=Step(name=ros_text(status.task), state=ros_text(status.state)), steps=steps)
        self._tasks.publish(self.task)
        self.tell(Event.TASK, instruction_id, status.task, status.state)

    def interrupt_task(self) -> None:
        """If the last status was `running`, follow it with `interrupted`."""
        if self._shown and (status := self._shown[1]).state == Step.RUNNING:
            steps = tuple((name, Step.INTERRUPTED if was == Step.RUNNING else was) for name, was in status.steps)
            self.tell_status(self._shown[0], system_messages.TaskStatus(status.task, Step.INTERRUPTED, steps))
