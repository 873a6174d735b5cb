"""The console as one more ROS client of the bridge."""

from __future__ import annotations

import asyncio
import contextlib
import json
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import rclpy
from nav_msgs.msg import Path
from planbridge_msgs.action import Instruct
from planbridge_msgs.srv import Confirm, ConsoleRequest
from rclpy.action import ActionClient
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger
from vision_msgs.msg import Detection3DArray

from planbridge_console.commands import PageCommand
from planbridge_console.feed import DETAILS, REPLIES, TALK, Feed
from planbridge_console.stops import RetriedStop
from planbridge_protocol.journal import BEAT_SEC, LOGS, STATES, TOPICS, JournalEntry
from planbridge_protocol.messages import Json
from planbridge_protocol.phrases import is_stop
from planbridge_protocol.system_messages import ALERT, GOAL, PROGRAM, REPLAN

GONE_SEC = 4 * BEAT_SEC
STALE_SEC = 10 * BEAT_SEC
MAX_PATH_POINTS = 200
MAX_PEOPLE = 200
MAX_PRESS_ID_CHARS = 64
MAX_UNANSWERED = 16
DEAF_BEATS = 6
DEAF = "The bridge does not answer your stop. Use the robot's own stop, and then restart the bridge."
_LOG_OF = {
    **dict.fromkeys(("said", "answer", "spoken", "notice", ALERT), TALK),
    **dict.fromkeys((GOAL, PROGRAM, REPLAN, "action_failed"), DETAILS),
}


class BridgeClient(Node):
    """Only `obey` is for another thread than the one that spins it."""

    def __init__(self, context: Any, namespace: str, feed: Feed) -> None:
        super().__init__("planbridge_console", context=context, namespace=namespace, start_parameter_services=False)
        self._feed, self._loop = feed, asyncio.get_running_loop()
        self._commands: queue.SimpleQueue[PageCommand] = queue.SimpleQueue()
        self._wake = self.create_guard_condition(self._work_off)
        self._instruct = ActionClient(self, Instruct, "planbridge/instruct")
        self._confirm = self.create_client(Confirm, "planbridge/confirm")
        self._release = self.create_client(Trigger, "planbridge/release")
        self._home = self.create_client(ConsoleRequest, f"{TOPICS}/home_requests")
        self._unanswered: deque[Any] = deque()
        self._stops = {name: RetriedStop(self, f"planbridge/{name}") for name in ("stop", "cancel")}
        self._heard_at = self._state_at = -math.inf
        self._unanswered_beats = 0
        self.create_subscription(Empty, f"{TOPICS}/beat", self._on_sign_of_life, qos_profile_sensor_data)
        for channel, depth in LOGS.items():
            self._listen(channel, depth)
        self._watching: list[Any] = []
        self._people: list[list[float]] = []
        self.create_timer(BEAT_SEC, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def obey(self, command: PageCommand) -> None:
        self._commands.put(command)
        self._wake.trigger()

    def _listen(self, channel: str, depth: int) -> Any:
        qos = QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        return self.create_subscription(String, f"{TOPICS}/{channel}", partial(self._pass_on, channel), qos)

    def _pass_on(self, channel: str, message: Any) -> None:
        if channel == "robot":
            self._state_at = time.monotonic()
        kept_in = _log_for(message.data) if channel == "event" else channel
        self._loop.call_soon_threadsafe(self._feed.tell, kept_in, message.data)

    def _tell(self, channel: str, data: Json) -> None:
        self._pass_on(channel, String(data=JournalEntry(channel, time.time(), data).for_the_page()))

    @property
    def _is_up(self) -> bool:
        return time.monotonic() - self._heard_at < GONE_SEC

    def _on_sign_of_life(self, _: Any) -> None:
        self._heard_at = time.monotonic()

    def _beat(self) -> None:
        self._work_off()  # Fast DDS's rmw loses a trigger that comes just as it resets the guard condition
        for stop in self._stops.values():
            stop.ask()
        waiting = [name for name, stop in self._stops.items() if stop.waiting]
        confirmed = [press for stop in self._stops.values() for press in stop.confirmed]
        self._tell("bridge", {"is_up": self._is_up, "waiting": waiting, "confirmed": confirmed})
        self._unanswered_beats = self._unanswered_beats + 1 if waiting and self._is_up else 0
        if self._unanswered_beats == DEAF_BEATS:
            self._tell("event", {"kind": "notice", "text": DEAF})
        # A subscription that has missed a restarted bridge would show the dead one's state for ever.
        is_stale = self._is_up and time.monotonic() - self._state_at > STALE_SEC
        while self._watching and (is_stale or not self._feed.is_watched):
            self.destroy_subscription(self._watching.pop())
        # The bridge draws its views only while they are subscribed to.
        if self._feed.is_watched and not self._watching:
            self._state_at = time.monotonic()
            self._watching = [self._listen(channel, 1) for channel in STATES]
            self._watching.append(self.create_subscription(Path, "plan", self._on_plan, 1))
            tracks = Detection3DArray, "people/tracks", self._on_people, qos_profile_sensor_data
            self._watching.append(self.create_subscription(*tracks))

    def _on_plan(self, path: Any) -> None:
        poses = [*path.poses[:: len(path.poses) // MAX_PATH_POINTS + 1], *path.poses[-1:]]
        self._tell("plan", {"points": [[pose.pose.position.x, pose.pose.position.y] for pose in poses]})

    def _on_people(self, tracks: Any) -> None:
        """A tracker's people need not be in the bridge's scene."""
        centres = (person.bbox.center.position for person in tracks.detections[:MAX_PEOPLE])
        if (people := [[round(at.x, 1), round(at.y, 1)] for at in centres]) != self._people:
            self._people = people
            self._tell("people", {"points": people})

    def _work_off(self) -> None:
        while not self._commands.empty():
            self._carry_out(self._commands.get())

    def _carry_out(self, command: PageCommand) -> None:
        text = command.text.replace("\0", " ")
        if command.do in self._stops:
            self._stops[command.do].press(text[:MAX_PRESS_ID_CHARS])
        elif command.do == "home":
            self._ask_about_the_home(text[:MAX_PRESS_ID_CHARS], command.request)
        elif command.do == "instruct" and is_stop(text):
            self._stops["cancel"].press("")
            self._tell("event", {"kind": "said", "text": text})
        elif command.do != "confirm" and any(stop.waiting for stop in self._stops.values()):
            self._decline(command, "The bridge has not confirmed the stop yet")
        elif self._is_up and command.do == "instruct" and self._instruct.server_is_ready():
            self._instruct.send_goal_async(Instruct.Goal(text=text))
        elif self._is_up and command.do == "confirm" and self._confirm.service_is_ready():
            self._confirm.call_async(Confirm.Request(id=text, allow=command.allow))
        elif self._is_up and command.do == "release" and self._release.service_is_ready():
            self._release.call_async(Trigger.Request())
        else:
            self._decline(command, "The bridge cannot be reached")

    def _ask_about_the_home(self, request_id: str, request: Json) -> None:
        def reply(call: Any) -> None:
            if response := call.result():
                self._tell(REPLIES, {**json.loads(response.response), "id": request_id})

        if not (self._is_up and self._home.service_is_ready()):
            return self._tell(
                REPLIES, {"id": request_id, "error": "The bridge cannot be reached. Nothing was changed."}
            )
        self._unanswered.append(call := self._home.call_async(ConsoleRequest.Request(request=json.dumps(request))))
        call.add_done_callback(reply)
        if len(self._unanswered) > MAX_UNANSWERED:
            self._home.remove_pending_request(self._unanswered.popleft())
        return None

    def _decline(self, command: PageCommand, why: str) -> None:
        is_text = command.do == "instruct"
        outcome = "your text was not sent" if is_text else f"'{command.do}' had no effect"
        self._tell("event", {"kind": "notice", "text": f"{why}, so {outcome}."})
        if is_text:
            self._tell("event", {"kind": "unsent", "text": command.text})


def _log_for(entry: str) -> str:
    """In which of the feed's logs an event is kept."""
    try:
        event = json.loads(entry)["data"]
        return _LOG_OF.get(event["detail"] if event["kind"] == "system" else event["kind"], "event")
    except (ValueError, LookupError, TypeError):
        return "event"


@contextlib.contextmanager
def bridge_client(namespace: str, feed: Feed) -> Iterator[BridgeClient]:
    """A `BridgeClient` in a ROS context of its own, spun by a thread until the block is left."""
    context, is_over = rclpy.Context(), threading.Event()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    executor, client = SingleThreadedExecutor(context=context), BridgeClient(context, namespace, feed)
    executor.add_node(client)

    def spin() -> None:
        while not is_over.is_set():
            executor.spin_once()

    (thread := threading.Thread(target=spin, name="ros")).start()
    try:
        yield client
    finally:
        is_over.set()
        thread.join()
        context.shutdown()
