"""A robot's sensors, fed from a bag and not from a ROS graph."""

from __future__ import annotations

from collections import deque
from typing import Any

from rclpy.clock import Clock

from planbridge_bridge.bring_up.bags.files import Bag, BagError, Message
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.sensing.sensors import Sensors


class BagInbox(Inbox):
    """An inbox that holds what is played into it, and subscribes to nothing."""

    def __init__(self, bag: Bag, types: list[Any], topic: str, depth: int) -> None:
        self._bag, self._given_topic = bag, topic
        self.topic = bag.topic_for(topic) or topic
        self.is_abandoned, self.publishing_nodes = False, []
        self._types = {f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}": kind for kind in types}
        self._offered = {bag.types[self.topic]} if self.topic in bag.types else set()
        self._profile = (self._types.get(bag.types.get(self.topic, ""), types[0]), True, False)
        self.waiting: deque[tuple[bytes, int]] = deque(maxlen=depth)

    def take_dated(self) -> list[tuple[bytes, int]]:
        return [self.waiting.popleft() for _ in range(len(self.waiting))]

    def decode(self, data: bytes) -> Any:
        try:
            return super().decode(data)
        except RuntimeError:
            raise BagError(f"a message on {self.topic} in {self._bag.path} cannot be read") from None

    def problem(self) -> str | None:
        return super().problem() if self._offered else self._bag.lack_of(self._given_topic)


class _NoNode:
    get_clock = Clock


class BagSensors(Sensors):
    """`Sensors` fed by playback, so that a bag is read by the code that reads a robot."""

    def __init__(self, bag: Bag, config: Config) -> None:
        self._bag = bag
        self.inboxes: list[BagInbox] = []
        super().__init__(_NoNode(), config)

    def play(self, message: Message) -> None:
        for inbox in self.inboxes:
            if inbox.topic == message.topic and not inbox.problem():
                inbox.waiting.append((message.data, message.recorded_ns))
        self.read_tf()

    def _inbox(self, types: list[Any], topic: str, depth: int, latched: bool, follows: bool) -> Inbox:
        self.inboxes.append(BagInbox(self._bag, types, topic, depth))
        return self.inboxes[-1]
