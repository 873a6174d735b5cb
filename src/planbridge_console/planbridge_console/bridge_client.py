"""The console as one more ROS client of the bridge."""

from __future__ import annotations

import asyncio
import contextlib
import queue
import threading
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import rclpy
from action_msgs.srv import CancelGoal
from nav_msgs.msg import Path
from planbridge_msgs.action import Instruct
from planbridge_msgs.srv import Confirm
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String
from std_srvs.srv import Trigger
from vision_msgs.msg import Detection3DArray

from planbridge_console.commands import Command
from planbridge_console.feed import Feed
from planbridge_protocol.journal import LOG_DEPTH, STATES, TOPICS, Entry
from planbridge_protocol.messages import Json

BEAT_SEC = 0.5
MAX_PATH_POINTS = 200
MAX_PEOPLE = 200


class BridgeClient(Node):
    """Only `obey` is for another thread than the one that spins it."""

    def __init__(self, context: Any, namespace: str, feed: Feed) -> None:
        super().__init__("planbridge_console", context=context, namespace=namespace, start_parameter_services=False)
        self._feed, self._loop = feed, asyncio.get_running_loop()
        self._commands: queue.SimpleQueue[Command] = queue.SimpleQueue()
        self._wake = self.create_guard_condition(self._work_off)
        self._instruct = ActionClient(self, Instruct, "planbridge/instruct")
        self._cancel = self.create_client(CancelGoal, "planbridge/instruct/_action/cancel_goal")
        self._confirm = self.create_client(Confirm, "planbridge/confirm")
        self._latch = {name: self.create_client(Trigger, f"planbridge/{name}") for name in ("stop", "release")}
        self._listen("log", LOG_DEPTH)
        self._watching: list[Any] = []
        self._people: list[list[float]] = []
        self.create_timer(BEAT_SEC, self._beat)

    def obey(self, command: Command) -> None:
        self._commands.put(command)
        self._wake.trigger()

    def _listen(self, channel: str, depth: int) -> Any:
        qos = QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        return self.create_subscription(String, f"{TOPICS}/{channel}", partial(self._pass_on, channel), qos)

    def _pass_on(self, channel: str, message: Any) -> None:
        self._loop.call_soon_threadsafe(self._feed.tell, channel, message.data)

    def _tell(self, channel: str, data: Json, as_log: bool = False) -> None:
        self._pass_on("log" if as_log else channel, String(data=Entry(channel, time.time(), data).for_the_page()))

    def _beat(self) -> None:
        """The bridge draws its views only while they are subscribed to."""
        self._tell("bridge", {"is_up": self._latch["stop"].service_is_ready()})
        if self._feed.is_watched and not self._watching:
            self._watching = [self._listen(channel, 1) for channel in STATES]
            self._watching.append(self.create_subscription(Path, "plan", self._on_plan, 1))
            tracks = Detection3DArray, "people/tracks", self._on_people, qos_profile_sensor_data
            self._watching.append(self.create_subscription(*tracks))
        while not self._feed.is_watched and self._watching:
            self.destroy_subscription(self._watching.pop())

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
            command = self._commands.get()
            if command.do == "instruct" and self._instruct.server_is_ready():
                goal = Instruct.Goal(text=command.text.replace("\0", " "))
                self._instruct.send_goal_async(goal).add_done_callback(self._on_acceptance)
                continue
            client, request = {
                "cancel": (self._cancel, CancelGoal.Request()),  # without an id, whoever gave the instruction
                "confirm": (self._confirm, Confirm.Request(id=command.text.replace("\0", ""), allow=command.allow)),
                **{name: (client, Trigger.Request()) for name, client in self._latch.items()},
            }.get(command.do, (None, None))
            if client and client.service_is_ready():
                client.call_async(request)
            else:
                self._notice(f"The bridge cannot be reached, so '{command.do}' had no effect.")

    def _on_acceptance(self, acceptance: Any) -> None:
        acceptance.result().get_result_async().add_done_callback(self._on_result)

    def _on_result(self, ending: Any) -> None:
        result = ending.result().result
        if result.status == Instruct.Result.FAILED and result.answers:
            self._notice(result.answers[-1])  # one that never reached the planner has no other trace

    def _notice(self, text: str) -> None:
        self._tell("event", {"kind": "notice", "text": text}, as_log=True)


@contextlib.contextmanager
def bridge_client(namespace: str, feed: Feed) -> Iterator[BridgeClient]:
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
