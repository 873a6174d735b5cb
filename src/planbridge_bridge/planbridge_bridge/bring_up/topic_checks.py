"""Whether each configured topic is there, with the right type and QoS, and often enough."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from rclpy.qos import DurabilityPolicy, ReliabilityPolicy

from planbridge_bridge.bring_up.finding import Finding, is_not_offered
from planbridge_bridge.bring_up.graph import Graph, Offers
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.sensing.pace import LONGEST_SEC, SLOW_SEC

IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
DEPTHS = (*IMAGES, "sensor_msgs/msg/PointCloud2")
TF = ("tf2_msgs/msg/TFMessage",)
DEPTH = 50
DETECTOR, BUILT_IN = "the detector", "the built-in detector"


@dataclass
class Input:
    """A topic that the bridge would subscribe to, and when its messages arrived, in nanoseconds."""

    key: str
    name: str
    types: tuple[str, ...]
    source: str
    is_latched: bool = False  # it need come only once
    inbox: Inbox | None = None
    arrivals: list[int] = field(default_factory=list)

    @property
    def rate_hz(self) -> float | None:
        span = (self.arrivals[-1] - self.arrivals[0]) / 1e9 if self.arrivals else 0
        return (len(self.arrivals) - 1) / span if span else None


class TopicChecks:
    """The doctor's topic checks. Call `measure` repeatedly to sample the rates, then `findings`."""

    def __init__(self, graph: Graph, config: Config) -> None:
        self._graph, self._config, self._inputs = graph, config, list(_inputs(config))

    async def measure(self, offers: Offers) -> None:
        for each in self._inputs:
            offer = offers.topics.get(self._graph.node.resolve_topic_name(each.name))
            if not each.inbox and not each.is_latched and offer and offer.type in each.types:
                each.inbox = await self._graph.listen(interface(offer.type, "msg"), each.name, DEPTH)
            if each.inbox:
                each.arrivals += [arrival for _, arrival in each.inbox.take_dated()]

    def findings(self, offers: Offers) -> Iterator[Finding]:
        for each in self._inputs:
            name = self._graph.node.resolve_topic_name(each.name)
            if each.source == BUILT_IN and name not in offers.topics:
                yield Finding("ok", each.key, f"the built-in detector starts with the bridge, and publishes {name}")
            else:
                yield is_not_offered(each.key, name, each.types, offers.topics, each.source) or self._judge(each, name)
        config = self._config
        if config.base and config.safety.base_speed:
            yield self._is_heard(
                "base.speed_limit_topic", config.base.speed_limit_topic, "Nav2's controller", echo=True
            )
        if config.arms and config.moveit.backend == "move_group":
            yield self._is_heard("moveit.event_topic", config.moveit.event_topic, "move_group, to stop the arm")
        for skill, custom in config.skills.custom.items():
            if custom.topic:
                yield self._is_heard(f"skills.custom.{skill}.topic", custom.topic, "the device")

    def _judge(self, each: Input, name: str) -> Finding:
        profiles = [publisher.qos_profile for publisher in self._graph.node.get_publishers_info_by_topic(name)]
        reliable = all(profile.reliability == ReliabilityPolicy.RELIABLE for profile in profiles)
        latched = all(profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for profile in profiles)
        found = f"{name}: {'reliable' if reliable else 'best effort'}{', latched' if latched else ''}"
        if each.is_latched:
            if latched and reliable:
                return Finding("ok", each.key, found)
            missed = f"{found}; a bridge that starts later misses what was published once"
            return Finding("warning", each.key, missed, "publish it reliable and transient local")
        if not (rate := each.rate_hz):
            fix = f"look at the log of {each.source}"
            if each.types in (IMAGES, DEPTHS):
                fix += "; if a subscriber was killed, restart the driver, as Fast DDS may be out of room"
            return Finding("fault", each.key, f"{found}, but silent", fix)
        if each.source in (DETECTOR, BUILT_IN):
            return _of_a_detector(each.key, found, rate)
        if rate * self._config.perception.stale_sec < 2:
            fix = "publish it more often, or raise perception.stale_sec"
            return Finding("fault", each.key, f"{found}, only {rate:.2g} Hz, so it will go stale", fix)
        return Finding("ok", each.key, f"{found}, {rate:.0f} Hz")

    def _is_heard(self, key: str, topic: str, listener: str, echo: bool = False) -> Finding:
        """With `echo`, a running bridge subscribes too, so nodes that publish on the topic do not count."""
        node = self._graph.node
        name = node.resolve_topic_name(topic)
        senders = {(it.node_namespace, it.node_name) for it in node.get_publishers_info_by_topic(name) if echo}
        if any((it.node_namespace, it.node_name) not in senders for it in node.get_subscriptions_info_by_topic(name)):
            return Finding("ok", key, f"{name} has a subscriber")
        return Finding("fault", key, f"nobody listens on {name}", f"name the topic that is heard by {listener}")


def _of_a_detector(key: str, found: str, rate_hz: float) -> Finding:
    if (period := 1 / rate_hz) > LONGEST_SEC:
        return Finding("fault", key, f"{found}, only every {period:.0f} s", f"publish at least every {LONGEST_SEC:g} s")
    pace = f"every {period:.1f} s, so the robot stands for each look" if period > SLOW_SEC else f"{rate_hz:.0f} Hz"
    return Finding("ok", key, f"{found}, {pace}")


def _inputs(config: Config) -> Iterator[Input]:
    senses = config.perception
    yield Input("perception.tf", senses.tf, TF, "robot_state_publisher and the localisation")
    yield Input("perception.tf_static", senses.tf_static, TF, "robot_state_publisher", is_latched=True)
    if config.arms:
        joints = ("sensor_msgs/msg/JointState",)
        yield Input("perception.joint_states", senses.joint_states, joints, "joint_state_broadcaster")
    if config.base:
        grid = ("nav_msgs/msg/OccupancyGrid",)
        yield Input("base.map_topic", config.base.map_topic, grid, "the map server", is_latched=True)
    for name, camera in senses.cameras.items():
        for key, types in (("image", IMAGES), ("depth", DEPTHS), ("info", ("sensor_msgs/msg/CameraInfo",))):
            if topic := getattr(camera, key):
                yield Input(f"perception.cameras.{name}.{key}", topic, types, "the camera's driver")
    for index, detector in enumerate(senses.detections):
        source = BUILT_IN if config.sight and detector is config.built_in_detections else DETECTOR
        yield Input(f"perception.detections.{index}.topic", detector.topic, (detector.full_type,), source)
