"""Actions that a robot may or may not have."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any

from planbridge_bridge.errors import ServerError
from planbridge_bridge.ros.actions import Action
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import interface

LOOK_SEC = 0.2

log = logging.getLogger(__name__)


class OptionalAction:
    """An action whose server may never appear.

    It gets its client once a server is seen, so until then its absence is no fault, and costs the executor nothing.

    The type is the server's own, from whichever package: Humble has Nav2's `DockRobot` in opennav_docking_msgs.
    """

    def __init__(self, clients: Clients, name: str, type_name: str) -> None:
        self.kind: Any = None
        self._clients, self._name, self._type_name = clients, name, type_name
        self._action: Action | None = None
        self._has_warned = False
        self._prepare: Callable[[], None] = lambda: None

    @property
    def is_found(self) -> bool:
        return self._action is not None

    @property
    def action(self) -> Action:
        if not self._action:
            raise ServerError(f"no server offers the action {self._name}")
        return self._action

    def when_found(self, prepare: Callable[[], None]) -> None:
        """It is called on the ROS thread, and may raise ValueError for an interface that is not installed."""
        self._prepare = prepare

    def look(self) -> None:
        """On the ROS thread."""
        node = self._clients.node
        for publisher in node.get_publishers_info_by_topic(f"{node.resolve_topic_name(self._name)}/_action/feedback"):
            full_name = publisher.topic_type.removesuffix("_FeedbackMessage")
            if full_name.endswith(f"/action/{self._type_name}"):
                try:
                    self.kind = interface(full_name, "action")
                    self._prepare()
                    self._action = self._clients.action(self.kind, self._name)
                    return
                except ValueError as error:
                    if not self._has_warned:
                        log.warning("%s cannot be used: %s", self._name, error)
                    self._has_warned = True


class OptionalActions:
    """Watches the graph for the servers of optional actions. Made and filled on the ROS thread."""

    def __init__(self, clients: Clients) -> None:
        self._clients = clients
        self._awaited: list[OptionalAction] = []
        clients.every(LOOK_SEC, self.look)

    def expect(self, name: str, type_name: str) -> OptionalAction:
        """`type_name` is without its package, such as `Spin`."""
        self._awaited.append(awaited := OptionalAction(self._clients, name, type_name))
        return awaited

    def look(self) -> None:
        for awaited in self._awaited:
            if not awaited.is_found:
                awaited.look()
