"""A first configuration, from what the live graph offers in one namespace."""

from __future__ import annotations

import contextlib
import os
import secrets
from collections import Counter

from tf2_msgs.msg import TFMessage

from planbridge_bridge.bring_up.commented import Noted, Section, guess, lines_of
from planbridge_bridge.bring_up.first_arm import arms_of
from planbridge_bridge.bring_up.graph import Graph, Offer, Offers, named
from planbridge_bridge.bring_up.robot_model import robot_model
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT, NAVIGATE
from planbridge_bridge.bring_up.topic_checks import IMAGES, TF
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.sensing.cdr import read_transforms
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError

GRIPPERS = ("control_msgs/action/GripperCommand", "control_msgs/action/ParallelGripperCommand")
DETECTIONS = ("vision_msgs/msg/Detection3DArray", "vision_msgs/msg/Detection2DArray")
PREFACE = """\
# Written by `planbridge init` from the live ROS graph{where}. Look at each line that says CHECK,
# add your furniture, and then run `planbridge doctor`. docs/connect.md has the steps.
"""
CLOSING = """
# Positions are on the map. `planbridge place NAME` adds the robot's present pose as a place.
# rooms:
#   kitchen: {corners: [[0, 0], [4, 3.8]]}
# furniture:
#   table: {at: [1.5, 2], facing_deg: 90, size: [0.8, 1.4, 0.75], underside: 0.7}
"""


class NoRobotError(Exception):
    """The graph shows nothing to write a file for."""


async def first_file(graph: Graph) -> tuple[str, str]:
    """The file's text, and the robot's namespace."""
    offers = await graph.settled(_motion_servers)
    survey = _Survey(graph, offers, _namespace(graph.node.get_namespace(), offers))
    settings = await survey.settings()
    where = f", for the namespace {survey.namespace}" if survey.namespace else ""
    sections = ("\n".join(lines_of({key: value})) for key, value in settings.items() if value)
    return PREFACE.format(where=where) + "\n\n".join(sections) + "\n" + CLOSING, survey.namespace


def _motion_servers(offers: Offers) -> list[str]:
    return named(offers.actions, NAVIGATE, MOVEIT["move_action"])


def _namespace(given: str, offers: Offers) -> str:
    servers = _motion_servers(offers)
    robots = sorted({offers.actions[name].node.rpartition("/")[0] for name in servers})
    if given != "/":
        robots = [given] if any(name.startswith(f"{given}/") for name in servers) else []
    if not robots:
        seen = f"neither Nav2 nor MoveIt is in {given} (nodes seen: {len(offers.nodes)})"
        raise NoRobotError(f"{seen}; start them in this ROS_DOMAIN_ID, or give a longer --wait")
    if len(robots) > 1:
        raise NoRobotError(f"there are robots in {', '.join(name or '/' for name in robots)}; choose with --namespace")
    return robots[0]


class _Survey:
    def __init__(self, graph: Graph, offers: Offers, namespace: str) -> None:
        self._graph, self._offers, self.namespace = graph, offers, namespace

    async def settings(self) -> Section:
        transforms = self._names(self._offers.topics, *TF) or named(self._offers.topics, *TF)
        tf, tf_static = (
            next((name for name in transforms if name.endswith("static") == is_static), default)
            for is_static, default in ((False, "/tf"), (True, "/tf_static"))
        )
        frames = await self._frames(tf)
        moveit = self._moveit()
        senses = {"tf": self._relative(tf), "tf_static": self._relative(tf_static), **await self._senses()}
        return {
            "version": 1,
            "robot": {"id": f"{self.namespace.strip('/').replace('/', '-') or 'robot'}-{secrets.token_hex(4)}"},
            "planner": {"url": Noted("ws://127.0.0.1:8765/keepalive", "the token goes in PLANBRIDGE_TOKEN")},
            "frames": frames,
            "base": await self._base(),
            "moveit": moveit,
            "arms": await self._arms(moveit, frames, tf, tf_static) if moveit else {},
            "perception": senses,
            "safety": {"arm_speed": Noted(0.3, "a share of the joints' highest speed")} if moveit else {},
        }

    def _names(self, offers: dict[str, Offer], *types: str) -> list[str]:
        return [name for name in named(offers, *types) if name.startswith(f"{self.namespace}/")]

    def _relative(self, name: str) -> str:
        return name.removeprefix(f"{self.namespace}/")

    def _first(self, key: str, names: list[str]) -> Section:
        others = ", ".join(map(self._relative, names[1:4]))
        if not names:
            return {}
        return {key: guess(self._relative(names[0]), f"or {others}") if others else self._relative(names[0])}

    def _heard(self, kind: str) -> list[str]:
        """The topics of this type that somebody subscribes to."""
        node, prefix = self._graph.node, f"{self.namespace}/"
        topics = [name for name, types in node.get_topic_names_and_types() if kind in types and name.startswith(prefix)]
        return sorted((name for name in topics if node.count_subscribers(name)), key=len)

    async def _frames(self, tf: str) -> Section:
        """Map and base are above and below the odometry's frame. A fixed arm stands on the root of what moves."""
        inbox, parents = await self._graph.listen(TFMessage, tf, 200), dict[str, str]()
        heard = Counter[str]()

        def has_repeated() -> bool:
            for link in (link for data in inbox.take() for link in read_transforms(data)):
                parents[link.child] = link.parent
                heard[link.child] += 1
            return min(heard.values(), default=0) >= 5

        await self._graph.until(has_repeated)
        above = next((parent for child, parent in parents.items() if "odom" in child), None)
        below = next((child for child, parent in parents.items() if "odom" in parent), None)
        if self._names(self._offers.actions, NAVIGATE):
            return {"map": above or guess("map", "the robot is not localised yet"), "base": below or "base_link"}
        foot = below or next((parent for parent in parents.values() if parent not in parents), "base_link")
        return {"map": guess(above or foot, "z up; if it is not on the floor, add floor_z"), "base": foot}

    async def _base(self) -> Section:
        if not (actions := self._names(self._offers.actions, NAVIGATE)):
            return {}
        grids = [
            name for name in self._names(self._offers.topics, "nav_msgs/msg/OccupancyGrid") if "costmap" not in name
        ]
        costmap = f"{self.namespace}/global_costmap/global_costmap"
        radius = await self._graph.parameter(costmap, "robot_radius") if costmap in self._offers.nodes else None
        return {
            **self._first("action", actions),
            **self._first("map_topic", grids),
            **self._first("speed_limit_topic", self._heard("nav2_msgs/msg/SpeedLimit")),
            "radius": guess(radius.double_value if radius else 0.3, "of a circle round the footprint"),
        }

    def _moveit(self) -> Section:
        found: Section = {}
        for key, kind in MOVEIT.items():
            found |= self._first(key, self._names(self._offers.actions | self._offers.services, kind))
        if not (moves := self._names(self._offers.actions, MOVEIT["move_action"])):
            return {}
        events = [name for name in self._heard("std_msgs/msg/String") if "event" in name]
        node = self._offers.actions[moves[0]].node
        return {"node": self._relative(node), **found, **self._first("event_topic", events)}

    async def _arms(self, moveit: Section, frames: Section, tf: str, tf_static: str) -> Section:
        if not (model := await robot_model(self._graph, f"{self.namespace}/{moveit['node']}")):
            return {}
        actions = self._names(self._offers.actions, *GRIPPERS)
        grippers = {self._relative(name): self._offers.actions[name].type.split("/")[-1] for name in actions}
        controllers = [self._relative(name) for name in self._names(self._offers.actions, CONTROLLER)]
        settings = {"robot": {"id": "init"}, "frames": {"map": frames["base"]}}
        config = Config.model_validate(settings | {"perception": {"tf": tf, "tf_static": tf_static}})
        sensors = await self._graph.ros.call(lambda: Sensors(self._graph.node, config))

        def arms() -> Section:
            sensors.read_tf()
            with contextlib.suppress(SensorError):
                return dict(arms_of(model, grippers, controllers, sensors.present))
            return {}

        return await self._graph.until(arms)

    async def _senses(self) -> Section:
        topics, cameras, frames = self._offers.topics, dict[str, Section](), dict[str, str]()
        images = [name for name in self._names(topics, *IMAGES) if "compresseddepth" not in name.lower()]
        depths = [name for name in images if any(word in name for word in ("depth", "range"))]
        for info in self._names(topics, "sensor_msgs/msg/CameraInfo"):
            folder = os.path.dirname(info)
            if beside := [name for name in images if name.startswith(f"{folder}/") and name not in depths]:
                name = self._relative(folder).strip("/").replace("/", "_") or "camera"
                cameras[name] = {"image": self._relative(beside[0]), "info": self._relative(info)}
                frames[await self._frame_of(info)] = name
        detections = []
        for topic in self._names(topics, *DETECTIONS):
            kind, camera = topics[topic].type.split("/")[-1], frames.get(await self._frame_of(topic))
            if kind == "Detection3DArray" or (camera and depths):
                detections.append(
                    {"topic": self._relative(topic), "type": kind} | ({"camera": camera} if camera else {})
                )
            if kind == "Detection2DArray" and camera and depths:
                cameras[camera]["depth"] = guess(self._relative(depths[0]), "it must be aligned with the image")
        note = "without `camera`, a detector must see all that is not shut away"
        return {
            **self._first("joint_states", self._names(topics, "sensor_msgs/msg/JointState")),
            "cameras": cameras,
            "detections": guess(detections, note if detections else "to handle things the robot needs a detector"),
        }

    async def _frame_of(self, topic: str) -> str:
        inbox = await self._graph.listen(interface(self._offers.topics[topic].type, "msg"), topic)
        message = await self._graph.until(inbox.newest)
        return str(message.header.frame_id).lstrip("/") if message else topic
