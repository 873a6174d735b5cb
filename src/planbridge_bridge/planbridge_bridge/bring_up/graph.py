"""What the live ROS graph offers."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import rclpy
from lifecycle_msgs.srv import GetState
from rcl_interfaces.srv import GetParameters
from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.node import Node, NodeNameNonExistentError
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.signals import SignalHandlerOptions

from planbridge_bridge.errors import ServerError
from planbridge_bridge.ros.discovery import enable_super_client
from planbridge_bridge.ros.services import Service
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.sensing.inbox import Inbox

POLL_SEC = 0.1
# DDS never says that discovery is complete, and Fast DDS repeats a lost announcement only after 3 s.
QUIET_SEC = 3.5
QUIET_SHARE_OF_PATIENCE = 0.15
Found = TypeVar("Found")


@dataclass(frozen=True)
class Offer:
    """A topic, service or action on the graph: its interface type, and the node that provides it."""

    type: str
    node: str


@dataclass
class Offers:
    """What is on the graph, by full name. Topics are those that somebody publishes."""

    nodes: set[str] = field(default_factory=set)
    topics: dict[str, Offer] = field(default_factory=dict)
    services: dict[str, Offer] = field(default_factory=dict)
    actions: dict[str, Offer] = field(default_factory=dict)


def named(offers: dict[str, Offer], *types: str) -> list[str]:
    """The names of those with one of these types, the shortest first."""
    return sorted((name for name, offer in offers.items() if offer.type in types), key=lambda name: (len(name), name))


class Graph:
    """Read-only introspection of the ROS graph. `wait_sec` is the time-out of each query."""

    def __init__(self, node: Any, ros: RosThread, wait_sec: float) -> None:
        self.node, self.ros, self.wait_sec = node, ros, wait_sec

    def offers(self) -> Offers:
        found = Offers()
        for name, namespace in self.node.get_node_names_and_namespaces():
            if (node := f"{namespace.rstrip('/')}/{name}") == self.node.get_fully_qualified_name():
                continue
            with contextlib.suppress(NodeNameNonExistentError, RuntimeError):  # it has just left
                for offers, listed in (
                    (found.topics, self.node.get_publisher_names_and_types_by_node(name, namespace)),
                    (found.services, self.node.get_service_names_and_types_by_node(name, namespace)),
                    (found.actions, get_action_server_names_and_types_by_node(self.node, name, namespace)),
                ):
                    offers.update({offered: Offer(types[0], node) for offered, types in listed})
                found.nodes.add(node)
        return found

    async def settled(self, is_enough: Callable[[Offers], object]) -> Offers:
        """Once enough has been discovered, and then nothing new for a while."""
        known, changed_at = self.offers(), time.monotonic()
        quiet_sec = max(QUIET_SEC, QUIET_SHARE_OF_PATIENCE * self.wait_sec)

        def is_quiet() -> bool:
            nonlocal known, changed_at
            if (now := self.offers()) != known:
                known, changed_at = now, time.monotonic()
            return bool(is_enough(known)) and time.monotonic() - changed_at > quiet_sec

        await self.until(is_quiet)
        return known

    async def until(self, look: Callable[[], Found]) -> Found:
        """The first result that is true, or the last one."""
        deadline = time.monotonic() + self.wait_sec
        while not (found := look()) and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SEC)
        return found

    async def listen(self, kind: Any, topic: str, depth: int = 1) -> Inbox:
        return await self.ros.call(lambda: Inbox(self.node, [kind], topic, depth, latched=False, follows=True))

    async def parameter(self, node: str, name: str) -> Any:
        """Its ParameterValue, or None if the node does not answer or has no such parameter."""
        if f"{node}/get_parameters" not in dict(self.node.get_service_names_and_types()):
            return None
        answer = await self._ask(GetParameters, f"{node}/get_parameters", names=[name])
        return answer.values[0] if answer and answer.values and answer.values[0].type else None

    async def value(self, node: str, name: str) -> Any:
        """The same as a Python value."""
        return parameter_value_to_python(found) if (found := await self.parameter(node, name)) else None

    async def lifecycle_state(self, node: str) -> str | None:
        if f"{node}/get_state" not in self.offers().services:
            return None
        answer = await self._ask(GetState, f"{node}/get_state")
        return str(answer.current_state.label) if answer else "not answering"

    async def _ask(self, kind: Any, name: str, **fields: Any) -> Any:
        service = await self.ros.call(lambda: Service(self.node, self.ros, kind, name, self.wait_sec))
        with contextlib.suppress(ServerError):
            return await service.call(kind.Request(**fields), self.wait_sec)
        return None


@contextlib.asynccontextmanager
async def live_graph(namespace: str, use_sim_time: bool, wait_sec: float) -> AsyncIterator[Graph]:
    """Spin a temporary node in a context of its own, through which the graph is inspected."""
    enable_super_client()
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    overrides = [Parameter("use_sim_time", value=use_sim_time)]
    node = Node("planbridge_bring_up", context=context, namespace=namespace, parameter_overrides=overrides)
    ros = RosThread(context)
    ros.start(node)
    try:
        yield Graph(node, ros, wait_sec)
    finally:
        ros.stop()
        node.destroy_node()
        context.shutdown()
