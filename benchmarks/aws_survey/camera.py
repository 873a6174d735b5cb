"""Gazebo as a camera alone: it shows the house from wherever our simulator's robot stands."""

from __future__ import annotations

import array
import math
import secrets
import threading
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from rclpy.node import Node
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, Image

from benchmarks.aws_survey.house import WORLD, placed_models
from planbridge.environment.gazebo import gazebo_command
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.view import is_same_pose
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array, Pose
from planbridge_sim.gazebo.elements import add
from planbridge_sim.gazebo.link import GazeboLink
from planbridge_sim.gazebo.robot_model import CAMERA_IN_OPTICAL_FRAME

WIDTH, HEIGHT, FIELD_OF_VIEW = 640, 480, math.radians(80)
FOCAL = WIDTH / 2 / math.tan(FIELD_OF_VIEW / 2)
FRAME = "camera_optical_frame"
TOPICS = {"image": "gazebo/image_raw", "info": "gazebo/camera_info", "depth": "gazebo/depth/image_raw"}
COLOUR, DEPTH = "/eye/image", "/eye/depth_image"
STEP_SEC, PERIOD_SEC = 0.1, 0.2


def world_sdf(folder: Path) -> str:
    """The house's own models and lights. Harmonic refuses its world file as it is."""
    sdf = Element("sdf", version="1.10")
    world = add(sdf, "world", "house")
    add(world, "physics", "steps", max_step_size=STEP_SEC, real_time_factor=0).set("type", "ignored")
    SubElement(world, "plugin", name="planbridge::Lockstep", filename="planbridge_lockstep")
    sensors = SubElement(world, "plugin", name="gz::sim::systems::Sensors", filename="gz-sim-sensors-system")
    SubElement(sensors, "render_engine").text = "ogre2"
    given = ElementTree.parse(folder / WORLD)
    world.extend([*given.findall("world/scene"), *given.findall("world/light")])
    for pose in world.iter("pose"):
        pose.attrib.clear()
    house = add(world, "model", "house", static=True)
    for name, pose, link in placed_models(folder):
        add(house, "link", name, pose=pose).extend(link.findall("visual"))
    lens = {"horizontal_fov": FIELD_OF_VIEW, "image": {"width": WIDTH, "height": HEIGHT}}
    eye = add(add(world, "model", "eye", static=True), "link", "eye")
    add(eye, "sensor", "eye", topic="/eye", camera=lens | {"clip": {"near": 0.1, "far": 20}}).set("type", "rgbd_camera")
    return ElementTree.tostring(sdf, "unicode")


class Renderer:
    def __init__(self, folder: Path, work: Path) -> None:
        (world := work / "house.sdf").write_text(world_sdf(folder))
        self._link = GazeboLink(world, f"planbridge-{secrets.token_hex(4)}")
        self._link.start(str(gazebo_command()), gui=False)
        self._link.read()
        for topic in (COLOUR, DEPTH):
            self._link.tell("images", topic)
        self.render(CAMERA_IN_OPTICAL_FRAME.inverse())  # Gazebo's first picture is black

    def render(self, optical: Pose) -> tuple[bytes, Array]:
        """RGB, and depth in metres."""
        pose = optical @ CAMERA_IN_OPTICAL_FRAME
        self._link.tell("aim", "eye", *pose.position, *Rotation.from_matrix(pose.rotation).as_euler("xyz"))
        report, frames = self._link.run(1), {}
        since = report.time
        while True:
            frames |= {it.topic: it.data for it in report.frames if it.time >= since}
            if len(frames) == 2:
                return frames[COLOUR], np.frombuffer(frames[DEPTH], np.float32).reshape(HEIGHT, WIDTH)
            report = self._link.run(1)

    def close(self) -> None:
        self._link.close()


class Camera:
    """Rendering in software is slow, so it has frames only while the robot stands, and renders each view once."""

    def __init__(self, renderer: Renderer, config: Config, context: Any) -> None:
        self.views = 0
        self._renderer, self._node = renderer, Node("gazebo_camera", context=context)
        perception = config.perception.model_copy(update={"cameras": {}})
        self._sensors = Sensors(self._node, config.model_copy(update={"perception": perception}))
        info = CameraInfo(width=WIDTH, height=HEIGHT, k=[FOCAL, 0.0, WIDTH / 2, 0.0, FOCAL, HEIGHT / 2, 0.0, 0.0, 1.0])
        self._colour = Image(width=WIDTH, height=HEIGHT, encoding="rgb8", step=3 * WIDTH)
        self._depth = Image(width=WIDTH, height=HEIGHT, encoding="16UC1", step=2 * WIDTH)
        messages = {"info": info, "depth": self._depth, "image": self._colour}
        self._outlets = [(self._node.create_publisher(type(it), TOPICS[key], 2), it) for key, it in messages.items()]

    def run(self, stop: threading.Event) -> None:
        before = shown = None
        while not stop.wait(PERIOD_SEC):
            self._sensors.match_publishers()
            self._sensors.read_tf()
            try:
                stamp, pose = self._sensors.stamp_of(FRAME), self._sensors.present(FRAME)
            except SensorError:
                continue
            if shown and is_same_pose(pose, shown, 1e-4):
                self._publish(stamp or 0)
            elif before and is_same_pose(pose, before, 1e-4):
                self._render(shown := pose)
            before = pose

    def _render(self, pose: Pose) -> None:
        colour, metres = self._renderer.render(pose)
        millimetres = np.where(np.isfinite(metres), metres * 1000 + 0.5, 0).astype("<u2")
        self._colour.data, self._depth.data = array.array("B", colour), array.array("B", millimetres.tobytes())
        self.views += 1

    def _publish(self, stamp: int) -> None:
        for publisher, message in self._outlets:
            message.header.frame_id = FRAME
            message.header.stamp.sec, message.header.stamp.nanosec = divmod(stamp, 10**9)
            publisher.publish(message)
