"""All that `init` learns from the live graph, gathered before anything is decided."""

from __future__ import annotations

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from sensor_msgs.msg import JointState
from tf2_msgs.msg import TFMessage

from planbridge_bridge.bring_up.commented_yaml import Section, guess
from planbridge_bridge.bring_up.graph import Graph, Offer, Offers, named
from planbridge_bridge.bring_up.robot_model import RobotModel, robot_model
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT
from planbridge_bridge.bring_up.topic_checks import IMAGES, TF
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.sensing.cdr import read_joint_positions, read_transforms

GRIPPERS = ("control_msgs/action/GripperCommand", "control_msgs/action/ParallelGripperCommand")
DETECTIONS = ("vision_msgs/msg/Detection3DArray", "vision_msgs/msg/Detection2DArray", "yolo_msgs/msg/DetectionArray")
INFO, JOINT_STATE = "sensor_msgs/msg/CameraInfo", "sensor_msgs/msg/JointState"
REPEATS = 5  # by then a slower publisher on the same topic has usually had its turn


@dataclass(frozen=True)
class Sample:
    """What one message of a camera or a detector has shown."""

    frame: str
    size: tuple[int, int] | None = None
    encoding: str = ""


@dataclass
class GraphSnapshot:
    """What the live graph has told of the robot. Names are relative to the robot's namespace."""

    model: RobotModel
    offers: dict[str, Offer] = field(default_factory=dict)  # topics, services and actions
    heard: dict[str, Offer] = field(default_factory=dict)  # the topics that somebody subscribes to
    controllers: dict[str, list[str]] = field(default_factory=dict)  # each action's joints, if it tells them
    positions: dict[str, float] = field(default_factory=dict)
    tf: tuple[str, str] = ("/tf", "/tf_static")
    moving: dict[str, str] = field(default_factory=dict)  # the parent of each frame, as is the next
    fixed: dict[str, str] = field(default_factory=dict)
    samples: dict[str, Sample] = field(default_factory=dict)  # by topic
    nav2: dict[str, Any] = field(default_factory=dict)  # some of its parameters
    left_out: list[str] = field(default_factory=list)  # what the file lacks, and why

    def names(self, *types: str) -> list[str]:
        return named(self.offers, *types)

    def ancestry(self, frame: str) -> list[str]:
        """From a frame up to the root, by TF and the URDF."""
        parents = {joint.child: joint.parent for joint in self.model.joints.values()} | self.fixed | self.moving
        path = [frame]
        while (parent := parents.get(path[-1])) and parent not in path:
            path.append(parent)
        return path


def first_of(key: str, names: list[str]) -> Section:
    """Set `key` to the first name, with a comment that lists alternatives. Empty if there are no names."""
    return {key: guess(names[0], f"or {', '.join(names[1:4])}") if names[1:] else names[0]} if names else {}


async def survey_of(graph: Graph, offers: Offers, namespace: str) -> GraphSnapshot:
    """Collect from one namespace of the live graph what a draft configuration needs."""
    return await _Surveyor(graph, offers, namespace).run()


class _Surveyor:
    def __init__(self, graph: Graph, offers: Offers, namespace: str) -> None:
        self._graph, self._all, self._prefix = graph, offers, f"{namespace}/"
        self._offers = self._ours(offers.topics | offers.services | offers.actions)
        moves = named(self._offers, MOVEIT["move_action"])
        self._move_group = self._offers[moves[0]].node if moves else None

    async def run(self) -> GraphSnapshot:
        node = self._graph.node
        topics = node.get_topic_names_and_types()
        heard = {name: Offer(types[0], "") for name, types in topics if node.count_subscribers(name)}
        survey = GraphSnapshot(await robot_model(self._graph, self._move_group, self._prefix[:-1]), self._offers)
        survey.heard = self._ours(heard)
        transforms = [self._prefix + name for name in survey.names(*TF)] or named(self._all.topics, *TF)
        tf = next((name for name in transforms if not name.endswith("static")), "/tf")
        tf_static = next((name for name in transforms if name.endswith("static")), "/tf_static")
        survey.tf = tf.removeprefix(self._prefix), tf_static.removeprefix(self._prefix)
        await asyncio.gather(
            self._transforms(survey, tf, tf_static),
            self._positions(survey),
            self._nav2(survey),
            *(self._controller(survey, action) for action in survey.names(CONTROLLER, *GRIPPERS)),
            *(self._sample(survey, topic) for topic in survey.names(INFO, *IMAGES, *DETECTIONS)),
        )
        return survey

    def _ours(self, offers: dict[str, Offer]) -> dict[str, Offer]:
        return {name.removeprefix(self._prefix): it for name, it in offers.items() if name.startswith(self._prefix)}

    async def _transforms(self, survey: GraphSnapshot, tf: str, tf_static: str) -> None:
        moving, fixed = [await self._graph.listen(TFMessage, topic, 200) for topic in (tf, tf_static)]
        heard = Counter[str]()

        def has_repeated() -> bool:
            for link in (link for data in moving.take() for link in read_transforms(data)):
                survey.moving[link.child] = link.parent
                heard[link.child] += 1
            survey.fixed |= {link.child: link.parent for data in fixed.take() for link in read_transforms(data)}
            return min(heard.values(), default=0) >= REPEATS and bool(survey.fixed or tf_static not in self._all.topics)

        await self._graph.until(has_repeated)

    async def _positions(self, survey: GraphSnapshot) -> None:
        if not (topics := joint_state_topics(survey)):
            return
        inbox, heard = await self._graph.listen(JointState, self._prefix + topics[0], 50), Counter[str]()

        def has_repeated() -> bool:
            for _, positions in map(read_joint_positions, inbox.take()):
                survey.positions |= positions
                heard.update(positions.keys())
            return max(heard.values(), default=0) >= REPEATS

        await self._graph.until(has_repeated)

    async def _controller(self, survey: GraphSnapshot, action: str) -> None:
        """A controller of ros2_control is a node with its joints as a parameter. MoveIt may know them too."""
        asked = [(self._offers[action].node, "joints"), (self._offers[action].node, "joint")]
        if self._move_group:
            asked.append((self._move_group, f"moveit_simple_controller_manager.{action.rpartition('/')[0]}.joints"))
        survey.controllers[action] = []
        for node, name in asked:
            if joints := await self._graph.value(node, name):
                survey.controllers[action] = [joints] if isinstance(joints, str) else list(joints)
                return

    async def _nav2(self, survey: GraphSnapshot) -> None:
        for name in ("robot_radius", "footprint"):
            survey.nav2[name] = await self._graph.value(f"{self._prefix}global_costmap/global_costmap", name)
        controller = f"{self._prefix}controller_server"
        for checker in (await self._graph.value(controller, "goal_checker_plugins") or [])[:1]:
            survey.nav2["xy_goal_tolerance"] = await self._graph.value(controller, f"{checker}.xy_goal_tolerance")

    async def _sample(self, survey: GraphSnapshot, topic: str) -> None:
        """Not of a compressed copy of an image, which its driver would encode only for this."""
        if self._offers[topic].type == IMAGES[1] and topic.rpartition("/")[0] in self._offers:
            return
        try:
            kind = interface(self._offers[topic].type, "msg")
        except ValueError:
            return
        inbox = await self._graph.listen(kind, self._prefix + topic)
        if message := await self._graph.until(inbox.newest):
            size = (message.width, message.height) if hasattr(message, "width") else None
            frame = str(message.header.frame_id).lstrip("/")
            survey.samples[topic] = Sample(frame, size, getattr(message, "encoding", ""))
        await self._graph.ros.call(inbox.close)


def joint_state_topics(survey: GraphSnapshot) -> list[str]:
    """The likeliest first. Stretch's `joint_limits` has this type too."""
    return sorted(survey.names(JOINT_STATE), key=lambda name: not name.endswith("joint_states"))
