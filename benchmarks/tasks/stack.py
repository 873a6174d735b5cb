"""The demo's house, bridge and planner with their default settings, on stand-ins or on the real Nav2 and MoveIt."""

from __future__ import annotations

import contextlib
import os
import secrets
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import yaml
from ament_index_python import get_package_prefix

import planbridge_sim
from benchmarks.measuring.tied import logged, tied_process
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.domain import private_domain
from planbridge.processes import ros_arguments
from planbridge.simulation import CONFIGS
from planbridge_sim.remote import Remote

PATIENCE_SEC = 120
ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
NAV2_SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
}


@contextlib.contextmanager
def running(folder: Path, real: bool) -> Iterator[Stack]:
    with contextlib.ExitStack() as exits:
        os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
        os.environ.update(exits.enter_context(private_domain()))
        state = exits.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=state)
        yield Stack(exits, folder, state, real)


class Stack:
    def __init__(self, exits: contextlib.ExitStack, folder: Path, state: str, real: bool) -> None:
        self._exits, self._folder = exits, folder
        self._module("planner", "planbridge", "planner", "--port", "0", "--data-dir", state)
        self._module("sim", "planbridge_sim", *ros_arguments({"speed": 1.0, "nav2": not real, "moveit": not real}))
        context = exits.enter_context(ros_context())
        self.sim = Remote(context, timeout_sec=PATIENCE_SEC)
        self.sim.truth()
        if real:
            self._start_moveit()
            self._start_nav2()
        parameters = {
            "config": str(CONFIGS / "sim.yaml"),
            "planner_url": self._logged("planner", r"ws://\S+/keepalive"),
        }
        self._module("bridge", "planbridge_bridge", *ros_arguments(parameters))
        self.instructor = Instructor(context, "", threading.Event(), lambda: None)
        self.instructor.find_bridge(PATIENCE_SEC)
        # It is answered once the bridge has its link and its first scene, so no start-up is timed.
        question = self.instructor.begin("Where is the apple?", "", None)
        while not question.result:
            self.instructor.follow()

    def _start_moveit(self) -> None:
        parameters = yaml.safe_load((CONFIGS / "moveit/moveit.yaml").read_text())
        parameters["/**"]["ros__parameters"] |= {
            "robot_description": (ROBOTS / "butler.urdf").read_text(),
            "robot_description_semantic": (ROBOTS / "butler.srdf").read_text(),
        }
        (file := self._folder / "moveit.yaml").write_text(yaml.safe_dump(parameters))
        self._node("moveit_ros_move_group", "move_group", file)
        self._logged("move_group", "You can start planning now")

    def _start_nav2(self) -> None:
        for name, package in NAV2_SERVERS.items():
            self._node(package, name, CONFIGS / "nav2.yaml")
        named = "-r", "__node:=lifecycle_manager_navigation"
        self._node("nav2_lifecycle_manager", "lifecycle_manager", CONFIGS / "nav2.yaml", *named)
        self._logged("lifecycle_manager", "Managed nodes are active")

    def _node(self, package: str, name: str, parameters: Path, *arguments: str) -> None:
        path = Path(get_package_prefix(package), "lib", package, name)
        self._start(name, str(path), "--ros-args", "--params-file", str(parameters), *arguments)

    def _module(self, name: str, *arguments: str) -> None:
        self._start(name, sys.executable, "-m", *arguments)

    def _start(self, name: str, *command: str) -> None:
        self._exits.enter_context(tied_process(self._folder / f"{name}.log", command, end_sec=5))

    def _logged(self, name: str, pattern: str) -> str:
        return logged(self._folder / f"{name}.log", pattern, PATIENCE_SEC)
