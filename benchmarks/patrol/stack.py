"""Gazebo, Nav2 with its stock parameters and the planner, in a ROS domain of their own."""

from __future__ import annotations

import contextlib
import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from ament_index_python import get_package_prefix, get_package_share_path
from nav2_msgs.srv import ClearEntireCostmap

from benchmarks.measuring.tied import logged, tied_process
from benchmarks.patrol.house import MAP
from benchmarks.patrol.turtlebot import TurtleBot
from planbridge.client.context import ClientNode, ros_context
from planbridge.domain import private_domain
from planbridge.processes import ros_arguments

PATIENCE_SEC = 300
# As nav2_bringup starts them, less the servers that no drive uses.
LOCALIZATION = {"map_server": "nav2_map_server", "amcl": "nav2_amcl"}
NAVIGATION = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "velocity_smoother": "nav2_velocity_smoother",
    "collision_monitor": "nav2_collision_monitor",
    "bt_navigator": "nav2_bt_navigator",
}
SMOOTHED = ("controller_server", "behavior_server", "velocity_smoother")


@contextlib.contextmanager
def running(folder: Path, work: Path) -> Iterator[Stack]:
    with contextlib.ExitStack() as exits:
        os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
        os.environ.update(exits.enter_context(private_domain()))
        os.environ.update(PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=str(work))
        yield Stack(exits, folder, work)


class Stack:
    def __init__(self, exits: contextlib.ExitStack, folder: Path, work: Path) -> None:
        self._exits, self._work = exits, work
        context = exits.enter_context(ros_context())
        self._node = ClientNode("patrol", context)
        self.robot = exits.enter_context(contextlib.closing(TurtleBot(folder, work, context)))
        self.robot.wait(1)
        self._start_nav2("localization", LOCALIZATION, "-p", f"yaml_filename:={folder / MAP}")
        self.robot.estimate_pose()
        self._start_nav2("navigation", NAVIGATION)
        planner = [sys.executable, "-m", "planbridge", "planner", "--port", "0", "--data-dir", str(work)]
        exits.enter_context(self.process("planner", planner))
        self.planner_url = self.logged("planner", r"ws://\S+/keepalive")

    def process(self, name: str, command: list[str]) -> contextlib.AbstractContextManager[None]:
        return tied_process(self._work / f"{name}.log", command, end_sec=5)

    def logged(self, name: str, pattern: str) -> str:
        return logged(self._work / f"{name}.log", pattern, PATIENCE_SEC)

    def clear_costmaps(self) -> None:
        """Of what the lidar saw while the robot was being carried."""
        for costmap in ("global_costmap", "local_costmap"):
            client = self._node.create_client(ClearEntireCostmap, f"{costmap}/clear_entirely_{costmap}")
            client.wait_for_service(PATIENCE_SEC)
            self._node.spin_until(client.call_async(ClearEntireCostmap.Request()).done, 10)
            self._node.destroy_client(client)
        self.robot.wait(1)

    def _start_nav2(self, group: str, servers: dict[str, str], *arguments: str) -> None:
        stock = get_package_share_path("nav2_bringup") / "params/nav2_params.yaml"
        for name, package in servers.items():
            remapping = ["-r", "cmd_vel:=cmd_vel_nav"] * (name in SMOOTHED)
            self._start_node(name, package, name, "--params-file", str(stock), *remapping, *arguments)
        manager = f"lifecycle_manager_{group}"
        # Bonds are timed by the wall clock, so on a busy computer they would shut Nav2 down.
        settings = ros_arguments({"autostart": True, "node_names": list(servers), "bond_timeout": 0.0})
        self._start_node(manager, "nav2_lifecycle_manager", "lifecycle_manager", "-r", f"__node:={manager}", *settings)
        if "Aborting" in self.logged(manager, "Managed nodes are active|Aborting bringup"):
            raise RuntimeError(f"Nav2 did not come up; its logs are in {self._work}")

    def _start_node(self, name: str, package: str, executable: str, *arguments: str) -> None:
        path = Path(get_package_prefix(package), "lib", package, executable)
        self._exits.enter_context(self.process(name, [str(path), *ros_arguments({"use_sim_time": True}), *arguments]))
