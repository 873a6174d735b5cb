"""The actions, services and topics through which the robot is commanded."""

from __future__ import annotations

import asyncio
import hashlib
import time
from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ServerError
from planbridge_bridge.ros.actions import Action
from planbridge_bridge.ros.services import POLL_SEC, Service
from planbridge_bridge.ros.thread import RosThread


class Topic:
    """A publisher of commands, which can wait for a subscriber."""

    def __init__(self, node: Any, kind: Any, name: str, wait_sec: float) -> None:
        self.name: str = node.resolve_topic_name(name)
        self._publisher = node.create_publisher(kind, name, 10)
        self._node, self._wait_sec = node, wait_sec

    def publish(self, message: Any) -> None:
        self._publisher.publish(message)

    def other_listeners(self) -> list[str]:
        """The full names of the nodes that subscribe to it, without our own."""
        subscribers = self._node.get_subscriptions_info_by_topic(self.name)
        names = {f"{it.node_namespace.rstrip('/')}/{it.node_name}" for it in subscribers}
        # DDS can know of a subscription before it knows whose it is.
        return sorted(name for name in names - {self._node.get_fully_qualified_name()} if name.startswith("/"))

    async def deliver(self, message: Any) -> None:
        """Publish once somebody listens."""
        deadline = time.monotonic() + self._wait_sec
        while not self._publisher.get_subscription_count():
            if time.monotonic() > deadline:
                raise ServerError(f"nobody listens on {self.name}")
            await asyncio.sleep(POLL_SEC)
        self.publish(message)


class Clients:
    """Makes clients while the node is being configured, and knows them all afterwards."""

    def __init__(self, node: Any, ros: RosThread, config: Config) -> None:
        self.node = node
        self._ros = ros
        self._limits = config.servers
        self._mark = hashlib.sha256(config.robot.id.encode()).digest()[:6]
        self._actions: dict[str, Action] = {}
        self._services: list[Service] = []
        self._found: dict[str, Service] = {}

    def action(self, kind: Any, name: str, halt: Callable[[], None] = lambda: None) -> Action:
        # One client for each server, or each would take the other's goals for strays.
        resolved = self.node.resolve_topic_name(name)
        if resolved not in self._actions:
            self._actions[resolved] = Action(self.node, self._ros, kind, name, self._limits, self._mark, halt)
        return self._actions[resolved]

    def service(self, kind: Any, name: str) -> Service:
        self._services.append(Service(self.node, self._ros, kind, name, self._limits.wait_sec))
        return self._services[-1]

    def optional_service(self, kind: Any, name: str) -> Service:
        """For a service that turned up on the graph. Its absence is no fault."""
        if name not in self._found:
            self._found[name] = Service(self.node, self._ros, kind, name, self._limits.wait_sec)
        return self._found[name]

    async def found_service(self, kind: Any, name: str) -> Service:
        """The same, from the event loop."""
        return self._found.get(name) or await self._ros.call(lambda: self.optional_service(kind, name))

    def every(self, seconds: float, function: Callable[[], None]) -> None:
        """On the ROS thread, and in wall time."""
        self.node.create_timer(seconds, function, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def topic(self, kind: Any, name: str) -> Topic:
        return Topic(self.node, kind, name, self._limits.wait_sec)

    def health(self) -> dict[str, str | None]:
        servers: list[Action | Service] = [*self._actions.values(), *self._services]
        health = {server.name: None if server.is_ready else "no server offers it" for server in servers}
        return health | dict.fromkeys(self.still_running(), "a cancelled goal is still running")

    def still_running(self) -> list[str]:
        """The servers on which a goal of ours goes on although it was cancelled."""
        return [name for name, action in list(self._actions.items()) if action.strays]  # another thread may add one

    async def wait_until_still(self) -> None:
        deadline = time.monotonic() + self._limits.stop_sec
        while running := self.still_running():
            if time.monotonic() > deadline:
                raise ServerError(f"an earlier goal is still running on {', '.join(running)}, despite a cancel")
            await asyncio.sleep(POLL_SEC)

    def close(self) -> None:
        for action in self._actions.values():
            action.close()
