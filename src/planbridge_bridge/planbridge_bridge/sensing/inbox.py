"""A subscription that is read when its data is wanted, and that follows its publishers' QoS."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from rclpy.callback_groups import CallbackGroup
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message

# A large message comes in fragments, and pushes a whole one out of the history as soon as its first has come.
DEPTH_FOR_LARGE = 3


class _NeverCalled(CallbackGroup):
    """Keeps a subscription out of the executor. Its messages wait in the middleware, where they cost no Python."""

    def can_execute(self, entity: Any) -> bool:
        return False

    def beginning_execution(self, entity: Any) -> bool:
        return False

    def ending_execution(self, entity: Any) -> None:
        pass


class Inbox:
    """Holds the last `depth` messages. It is made, matched and closed on the ROS thread, and read from any."""

    def __init__(self, node: Any, types: list[Any], topic: str, depth: int, latched: bool, follows: bool) -> None:
        self.topic: str = node.resolve_topic_name(topic)
        self.is_abandoned = False  # it had publishers, and they are gone
        self.publishing_nodes: list[str] = []
        self._node, self._given_topic, self._depth, self._follows = node, topic, depth, follows
        self._types = {f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}": kind for kind in types}
        self._lock = threading.Lock()
        self._subscription: Any = None
        self._offered: set[str] = set()
        self._profile = (types[0], True, latched)
        if len(types) == 1:
            self._subscribe()
        self.match_publishers()

    @property
    def kind(self) -> Any:
        """The message type that it listens for at present."""
        return self._profile[0]

    @property
    def is_latched(self) -> bool:
        return self._profile[2]

    def take(self) -> list[bytes]:
        """The serialized messages that have come since the last call, oldest first."""
        return [data for data, _ in self.take_dated()]

    def take_dated(self) -> list[tuple[bytes, int]]:
        """The same, each with the system time at which it arrived, in nanoseconds."""
        return self.take_until(lambda data, received: False)

    def take_until(self, is_enough: Callable[[bytes, int], bool]) -> list[tuple[bytes, int]]:
        """The same, but those that follow one which `is_enough` stay where they are, since taking copies."""
        taken: list[tuple[bytes, int]] = []
        with self._lock:
            if self._subscription:
                handle = self._subscription.handle
                with handle:
                    while len(taken) < self._depth and (one := handle.take_message(self.kind, True)):
                        taken.append((one[0], one[1]["received_timestamp"] or one[1]["source_timestamp"]))
                        if is_enough(*taken[-1]):
                            break
        return taken

    def newest(self) -> Any:
        """The last message that has come since the last call, or None."""
        taken = self.take()
        return self.decode(taken[-1]) if taken else None

    def decode(self, data: bytes) -> Any:
        return deserialize_message(data, self.kind)

    def problem(self) -> str | None:
        if not self._offered:
            return f"nobody publishes {self.topic}"
        if self._offered.isdisjoint(self._types):
            return f"{self.topic} is a {' and a '.join(sorted(self._offered))}, not a {' or a '.join(self._types)}"
        return None

    def match_publishers(self) -> None:
        """Ask for no more than every publisher offers, or some stay unheard; and no less, or data is lost."""
        publishers = self._node.get_publishers_info_by_topic(self._given_topic)  # which remaps it
        self.is_abandoned = not publishers and (self.is_abandoned or bool(self._offered))
        self._offered = {publisher.topic_type for publisher in publishers}
        self.publishing_nodes = [publisher.node_name for publisher in publishers]
        usable = [publisher for publisher in publishers if publisher.topic_type in self._types]
        if not usable or not self._follows:
            return
        profile = (
            self._types[usable[0].topic_type],
            all(p.qos_profile.reliability == ReliabilityPolicy.RELIABLE for p in usable),
            all(p.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for p in usable),
        )
        if profile != self._profile or not self._subscription:
            self.close()
            self._profile = profile
            self._subscribe()

    def close(self) -> None:
        with self._lock:
            if self._subscription:
                self._node.destroy_subscription(self._subscription)
                self._subscription = None

    def _subscribe(self) -> None:
        kind, reliable, latched = self._profile
        qos = QoSProfile(
            depth=self._depth,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        self._subscription = self._node.create_subscription(
            kind, self._given_topic, lambda _: None, qos, callback_group=_NeverCalled(), raw=True
        )
