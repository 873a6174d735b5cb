"""What is to be seen of a task from outside: the planner's requests, the bridge's events, and a device's counter."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass, field
from typing import Any, TextIO

from planbridge_msgs.msg import Event
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_srvs.srv import Trigger

from planbridge_protocol import system_messages

STOP_SERVICES = ("cancel", "stop", "release")
ASK_AGAIN_SEC, ASKS = 1.0, 60
SPRAY_SEC = 0.15
GIVEN = "instruction"
_LINE = "{:7.2f} {} {}\n"
# No sensor shows its effect, and doing it twice would do harm.
SPRAY_SKILL = {
    "description": "Spray a piece of furniture",
    "parameters": {"object": {"type": "thing", "description": "What to spray"}},
    "service": "spray",
    "type": "std_srvs/srv/Trigger",
    "conditions": "(visited ?object)",
    "effects": "(sprayed ?object)",
}


@dataclass
class Story:
    """Of one task. `lines` are what happened, in order: the time, its kind, and a text."""

    began: float = field(default_factory=time.monotonic)
    lines: list[tuple[float, str, str]] = field(default_factory=list)
    instruction_id: str | None = None
    state: str = ""  # as the planner last gave it
    log: TextIO | None = None  # gets each line at once, so that a task that hangs can be read

    def note(self, kind: str, text: str = "") -> None:
        self.lines.append(line := (time.monotonic() - self.began, kind, text))
        if self.log:
            self.log.write(_LINE.format(*line))

    def times(self, kind: str) -> list[float]:
        return [when for when, noted, _ in self.lines if noted == kind]

    def __str__(self) -> str:
        return "".join(_LINE.format(*line) for line in self.lines)


class Witness:
    def __init__(self, context: Any, log: TextIO) -> None:
        self.story = Story(log=log)
        self._earlier: set[str | None] = set()
        self._heard: set[str] = set()
        self._node = Node("witness", context=context, start_parameter_services=False)
        self._node.create_subscription(Event, "planbridge/events", self._on_event, 200)
        self._node.create_service(Trigger, "spray", self._spray)
        self._clients = {name: self._node.create_client(Trigger, f"planbridge/{name}") for name in STOP_SERVICES}
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self._node)
        self._thread = threading.Thread(target=self._executor.spin, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._executor.shutdown()
        self._thread.join()

    def begin(self) -> Story:
        self._earlier.add(self.story.instruction_id)
        self.story, self._heard = Story(log=self.story.log), set()
        return self.story

    def call(self, service: str) -> None:
        """One of the bridge's stop services, again and again until it is answered: DDS can lose a first answer."""
        answered = threading.Event()
        for _ in range(ASKS):
            self._clients[service].call_async(Trigger.Request()).add_done_callback(lambda _: answered.set())
            if answered.wait(ASK_AGAIN_SEC):
                return
        raise TimeoutError(f"the bridge does not answer on {service}")

    def on_request(self, request: dict[str, Any]) -> None:
        story, content = self.story, request["content"]
        if request["msg_id"] in self._heard or (about := content.get("instruction_id")) in self._earlier:
            return  # the bridge acts on a repeated request once
        self._heard.add(request["msg_id"])
        story.instruction_id = about
        if request["msg_type"] == "actions":
            story.note("list", ", ".join(entry["action"] for entry in content["actions"]) or "(interrupt)")
        elif content.get("human_id") == system_messages.TASK_STATUS:
            story.state = system_messages.TaskStatus.read(content["text"]).state
        elif content.get("text") == system_messages.PROCESSED:
            story.note("processed", story.state)
        else:
            is_for_programs = (content.get("human_id") or "").startswith(system_messages.PREFIX)
            story.note("system" if is_for_programs else "said", content.get("text", ""))

    def _on_event(self, event: Any) -> None:
        if event.kind.startswith("action") and event.instruction_id not in self._earlier:
            self.story.note(event.kind, f"{event.text} {event.detail}".strip())

    def _spray(self, _: Any, response: Any) -> Any:
        self.story.note("sprayed")
        time.sleep(SPRAY_SEC)
        response.success = True
        return response
