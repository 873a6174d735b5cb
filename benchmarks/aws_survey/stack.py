"""Our simulator for Nav2 and TF, Gazebo for the camera, the planner, and the bridge with its detector."""

from __future__ import annotations

import array
import contextlib
import os
import re
import secrets
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node

from benchmarks.aws_survey.camera import TOPICS, Camera, Renderer
from benchmarks.aws_survey.house import shipped_map, simulator_world
from benchmarks.measuring.tied import tied_process
from planbridge.client.context import ros_context
from planbridge.domain import private_domain
from planbridge.processes import END_SEC, ros_arguments
from planbridge_bridge.config.robot_file import Config, read_config
from planbridge_bridge.config.sight import DEFAULT_TOPIC
from planbridge_bridge.ros.events import LATCHED
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.world import FloorMap
from planbridge_sim.remote import Remote

SPEED = 8.0
MAP_TOPIC = "house_map"
PATIENCE_SEC = 300
PLANBRIDGE = [sys.executable, "-m", "planbridge"]


@dataclass(frozen=True)
class Stack:
    config: Config
    sim: Remote
    camera: Camera


def robot_file(planner_url: str) -> dict[str, Any]:
    """No furniture and no rooms, and the defaults for all else."""
    return {
        "robot": {"id": "rover"},
        "planner": {"url": planner_url},
        "base": {"radius": 0.22, "map_topic": MAP_TOPIC},
        "perception": {
            "cameras": {"head": TOPICS},
            "detections": [{"topic": DEFAULT_TOPIC, "type": "Detection2DArray", "camera": "head"}],
        },
        "sight": {"camera": "head"},
    }


@contextlib.contextmanager
def running(folder: Path, work: Path, at: tuple[float, float]) -> Iterator[Stack]:
    with contextlib.ExitStack() as exits:

        def start(name: str, *command: str) -> None:
            exits.enter_context(tied_process(work / f"{name}.log", command, END_SEC))

        os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
        os.environ.update(exits.enter_context(private_domain()))
        os.environ.update(PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=str(work))
        renderer = exits.enter_context(contextlib.closing(Renderer(folder, work)))
        context, floor = exits.enter_context(ros_context()), shipped_map(folder)
        node = Node("map_server", context=context)
        node.create_publisher(OccupancyGrid, MAP_TOPIC, LATCHED).publish(_grid(floor))
        (world := work / "world.yaml").write_text(yaml.safe_dump(simulator_world(floor, at)))
        settings = ros_arguments({"world": str(world), "robot": "rover", "speed": SPEED})
        start("sim", sys.executable, "-m", "planbridge_sim", *settings)
        start("planner", *PLANBRIDGE, "planner", "--port", "0", "--data-dir", str(work))
        (file := work / "robot.yaml").write_text(
            yaml.safe_dump(robot_file(_logged(work / "planner.log", r"ws://\S+/keepalive")))
        )
        config, stop = read_config(file), threading.Event()
        camera = Camera(renderer, config, context)
        (thread := threading.Thread(target=camera.run, args=[stop])).start()
        exits.callback(thread.join)
        exits.callback(stop.set)
        start("bridge", *PLANBRIDGE, "bridge", "--config", str(file))
        for words in ("connected to the planner", "detecting in"):
            _logged(work / "bridge.log", words)
        yield Stack(config, Remote(context), camera)


def _grid(floor: FloorMap) -> Any:
    grid = OccupancyGrid(data=array.array("b", floor.cells.tobytes()))
    grid.header.frame_id, grid.info.resolution, grid.info.origin = "map", floor.resolution, pose_message(floor.origin)
    grid.info.height, grid.info.width = floor.cells.shape
    return grid


def _logged(log: Path, pattern: str) -> str:
    deadline = time.monotonic() + PATIENCE_SEC
    while not (found := re.search(pattern, log.read_text())):
        if time.monotonic() > deadline:
            raise RuntimeError(f"{log} never says '{pattern}'")
        time.sleep(0.2)
    return found[0]
