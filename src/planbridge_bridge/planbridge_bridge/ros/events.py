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
from planbridge_protocol.messages import Json

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
UNFINISHED = (Step.PENDING, Step.RUNNING)
MAX_TASKS = 32
log = logging.getLogger(__name__)


class Events:
    """Publishes events and the task's status, and calls its listeners.

    Several tasks can be unfinished. `~/task` shows the one that runs, or else the one last spoken of.
    """

    def __init__(self, node: Any) -> None:
        self._events = node.create_publisher(Event, "~/events", 100)
        self._tasks = node.create_publisher(TaskStatus, "~/task", LATCHED)
        self.task = TaskStatus()  # of the latest `task` event
        self.unfinished: dict[str, system_messages.TaskStatus] = {}  # by instruction id
        self._shown = "", system_messages.TaskStatus("", "")
        self.listeners: list[Callable[[Any], None]] = []
        self.on_note: Callable[[Json], object] = lambda _: None

    def tell(self, kind: str, instruction_id: str, text: str, detail: str = "") -> None:
        """Publish an event on `~/events`, and pass it to whoever follows the instruction."""
        log.debug("%s %r %r", kind, text, detail)
        event = Event(kind=kind, instruction_id=ros_text(instruction_id), text=ros_text(text), detail=ros_text(detail))
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.call_soon, self._events.publish, event)  # after the goal, which has a task of its own
        for listener in self.listeners:
            listener(event)

    def note(self, kind: str, instruction_id: str, text: str) -> None:
        """An event for the console and the recording alone."""
        self.on_note({"kind": kind, "instruction_id": instruction_id, "text": ros_text(text), "detail": ""})

    def tell_status(self, instruction_id: str, status: system_messages.TaskStatus) -> None:
        steps = [Step(name=ros_text(name), state=ros_text(state)) for name, state in status.steps]
        self.task = TaskStatus(task=Step(name=ros_text(status.task), state=ros_text(status.state)), steps=steps)
        if status.state in UNFINISHED:
            self.unfinished[instruction_id] = status
        else:
            self.unfinished.pop(instruction_id, None)
        if len(self.unfinished) > MAX_TASKS:
            del self.unfinished[next(iter(self.unfinished))]
        shown_id, shown = self._shown
        # After a stop, the task that ran says more than one that was queued.
        has_room = not shown.state or (shown.state != Step.RUNNING and status.state != Step.INTERRUPTED)
        if instruction_id == shown_id or status.state == Step.RUNNING or has_room:
            self._shown = instruction_id, status
            self._tasks.publish(self.task)
        self.tell(Event.TASK, instruction_id, status.task, status.state)

    def interrupt_task(self, instruction_id: str) -> None:
        """If its last status was `pending` or `running`, follow that with `interrupted`."""
        if status := self.unfinished.get(instruction_id):
            steps = tuple((name, Step.INTERRUPTED if was == Step.RUNNING else was) for name, was in status.steps)
            self.tell_status(instruction_id, system_messages.TaskStatus(status.task, Step.INTERRUPTED, steps))

    def overview(self) -> Json:
        """The task that is shown, and the names of those that wait their turn."""
        shown_id, shown = self._shown
        queue = [it.task for key, it in self.unfinished.items() if key != shown_id and it.state == Step.PENDING]
        return {
            "instruction_id": ros_text(shown_id),
            "name": ros_text(shown.task),
            "state": ros_text(shown.state),
            "steps": [list(map(ros_text, step)) for step in shown.steps],
            "queue": list(map(ros_text, queue)),
        }
