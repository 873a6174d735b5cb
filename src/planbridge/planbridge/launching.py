"""What the launch files share: the arguments that Nav2's users know, and how they reach a node."""

import shutil
import subprocess
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from ament_index_python import get_package_prefix, get_package_share_directory
from launch import LaunchContext
from launch.actions import DeclareLaunchArgument, OpaqueFunction, SetEnvironmentVariable
from launch.logging import launch_config
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

MAX_SECTIONS = 1000  # of a parameter file
BOOLEANS = ["true", "false", "True", "False"]
# Time for the bridge to cancel its goals and see them end, before launch turns from Ctrl-C to SIGTERM.
STOP_TIMEOUT_SEC = 15
CHECK_TIMEOUT_SEC = 120


def simulated_robots_file(given: Mapping[str, str]) -> str:
    """The argument `config`, or else the house's file. Raises ValueError for another `world` without a `config`."""
    if given["config"]:
        return given["config"]
    if given["world"] not in ("", "house"):
        raise ValueError(f"config: the world {given['world']} needs a file that describes its robot and furniture")
    # A copy among this launch's logs, as the bridge writes to its file and beside it.
    return str(shutil.copy(Path(get_package_share_directory("planbridge"), "config/sim.yaml"), launch_config.log_dir))


def common_arguments() -> list[DeclareLaunchArgument]:
    """The arguments of every launch file, named as Nav2 names them."""
    return [
        argument("namespace", "Namespace of the nodes"),
        argument("params_file", "A ROS parameter file. Launch arguments override it"),
        switch("use_sim_time", "Follow /clock"),
        switch("use_respawn", "Restart a node that exits"),
        DeclareLaunchArgument(
            "log_level",
            default_value="info",
            choices=["debug", "info", "warn", "error", "fatal"],
            description="Log level",
        ),
    ]


def bridge_arguments() -> list[DeclareLaunchArgument]:
    """The arguments that `bridge_node` reads."""
    return [
        argument("config", "The robot's YAML file"),
        argument("planner_url", "The planner's address, in place of the one in that file"),
        argument("record", "A folder for recordings, in place of the one in that file"),
        switch("autostart", "Configure and activate the bridge at once (default), or leave it to a lifecycle manager"),
    ]


def bridge_node() -> OpaqueFunction:
    """The bridge, with its parameters from `bridge_arguments`."""
    return node("planbridge_bridge", "bridge", {"config": str, "planner_url": str, "record": str, "autostart": bool})


def detector_node() -> OpaqueFunction:
    """The built-in detector, if the robot's file asks for it."""

    def describe(context: LaunchContext) -> list[Node]:
        given = context.launch_configurations
        config = given["config"] or _config_in(given["params_file"])
        if not (config and _starts_a_detector(config)):
            return []
        return [
            Node(
                package="planbridge",
                executable="planbridge",
                namespace=given["namespace"] or None,
                arguments=["detect", "--config", config],
                respawn=given["use_respawn"].lower() == "true",
                respawn_delay=2.0,
                output="screen",
            )
        ]

    return OpaqueFunction(function=describe)


def _starts_a_detector(config: str) -> bool:
    """Our executable reads the file, since `ros2 launch` finds only the system's libraries, which are too old."""
    executable = Path(get_package_prefix("planbridge"), "lib/planbridge/planbridge")
    return (
        subprocess.run([executable, "detect", "--config", config, "--check"], timeout=CHECK_TIMEOUT_SEC).returncode == 0
    )


def _config_in(params_file: str) -> str:
    """The bridge's parameter `config`, under whichever namespaces."""
    try:
        sections = [yaml.safe_load(Path(params_file).read_bytes())]
    except (OSError, ValueError, yaml.YAMLError):
        return ""
    for section in islice(sections, MAX_SECTIONS):
        for key, value in section.items() if isinstance(section, dict) else ():
            if str(key).endswith(("planbridge", "*")) and isinstance(value, dict):
                parameters = value.get("ros__parameters")
                if isinstance(parameters, dict) and "config" in parameters:
                    return str(parameters["config"])
            if key != "ros__parameters":
                sections.append(value)
    return ""


def own_ros_home() -> SetEnvironmentVariable:
    """A simulated world starts anew, so its bridge must neither remember an earlier one nor disturb a real robot's."""
    return SetEnvironmentVariable("ROS_HOME", launch_config.log_dir)


def argument(name: str, description: str) -> DeclareLaunchArgument:
    """An argument that, left empty, leaves the choice to `params_file` and then to the node."""
    return DeclareLaunchArgument(name, default_value="", description=description)


def switch(name: str, description: str) -> DeclareLaunchArgument:
    """An argument that is true, false, or left empty for the default."""
    return DeclareLaunchArgument(name, default_value="", choices=["", *BOOLEANS], description=description)


def node(package: str, executable: str, parameter_types: Mapping[str, type]) -> OpaqueFunction:
    """A node whose parameters come from the launch arguments of the same names."""

    def describe(context: LaunchContext) -> list[Node]:
        given = context.launch_configurations
        types = {"use_sim_time": bool, **parameter_types}
        values = {name: _parameter(name, given[name], kind) for name, kind in types.items() if given[name]}
        # launch_ros only warns about a parameter file that is missing, and starts the node without it.
        if given["params_file"] and not Path(given["params_file"]).is_file():
            raise ValueError(f"params_file: there is no file {given['params_file']}")
        return [
            Node(
                package=package,
                executable=executable,
                namespace=given["namespace"] or None,
                parameters=[part for part in (given["params_file"], values) if part],
                ros_arguments=["--log-level", given["log_level"]],
                respawn=given["use_respawn"].lower() == "true",
                respawn_delay=2.0,
                sigterm_timeout=str(STOP_TIMEOUT_SEC),
                output="screen",
            )
        ]

    return OpaqueFunction(function=describe)


def _parameter(name: str, text: str, kind: type) -> Any:
    if kind is bool:
        return text.lower() == "true"
    try:
        # With its type stated, or launch_ros would read the text as YAML.
        return ParameterValue(kind(text), value_type=kind)
    except ValueError:
        raise ValueError(
            f"{name}: expected {'a whole number' if kind is int else 'a number'}, found {text!r}"
        ) from None
