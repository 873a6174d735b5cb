"""The butler in Gazebo under Nav2 and MoveIt, with ros_gz for its sensors, and the bridge, for any planner.

ros2 launch planbridge gazebo.launch.py planner_url:=ws://127.0.0.1:8765/keepalive gui:=true
"""

import importlib.util
import secrets
from pathlib import Path

from ament_index_python import get_package_share_directory, get_packages_with_prefixes
from launch import LaunchDescription
from launch.actions import LogInfo, OpaqueFunction, SetEnvironmentVariable
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from planbridge.domain import loopback_only
from planbridge.environment.gazebo import gazebo_command
from planbridge.launching import (
    argument,
    bridge_arguments,
    bridge_node,
    common_arguments,
    node,
    own_ros_home,
    simulated_robots_file,
    switch,
)

CONFIGS = Path(get_package_share_directory("planbridge"), "config")
ROBOTS = Path(importlib.util.find_spec("planbridge_sim").origin).with_name("robots")
NAV2_SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
}
PACKAGES = {
    "nav2": [
        *NAV2_SERVERS.values(),
        "nav2_lifecycle_manager",
        "nav2_navfn_planner",
        "nav2_regulated_pure_pursuit_controller",
    ],
    "moveit": [
        "moveit_ros_move_group",
        "moveit_kinematics",
        "moveit_planners_ompl",
        "moveit_simple_controller_manager",
    ],
    "ros_gz": ["ros_gz_bridge"],
}


def nav2():
    """Nav2's servers, and the lifecycle manager that activates them."""
    file = CONFIGS / "nav2.yaml"
    servers = [upstream_node(package, executable, file) for executable, package in NAV2_SERVERS.items()]
    manager = upstream_node("nav2_lifecycle_manager", "lifecycle_manager", file, name="lifecycle_manager_navigation")
    return [*servers, manager]


def moveit():
    """MoveIt's `move_group`, with the butler's URDF and SRDF."""
    files = {"robot_description": "butler.urdf", "robot_description_semantic": "butler.srdf"}
    robot = {name: ParameterValue((ROBOTS / file).read_text(), value_type=str) for name, file in files.items()}
    return [upstream_node("moveit_ros_move_group", "move_group", CONFIGS / "moveit/moveit.yaml", robot)]


def ros_gz():
    """The bridge that carries Gazebo's sensors to ROS."""
    return [upstream_node("ros_gz_bridge", "parameter_bridge", {"config_file": str(CONFIGS / "gazebo_topics.yaml")})]


def upstream_node(package, executable, *parameters, name=None):
    """A node of another project, on Gazebo's clock."""
    # A `name` renames every node in the process, so the servers that have several get none.
    parameters = [*parameters, {"use_sim_time": True}]
    return Node(package=package, executable=executable, name=name, parameters=parameters, output="screen")


def is_used(given, stack):
    """Whether the real stack runs: by default, if it is installed. Raises ValueError if it is demanded but missing."""
    missing = [package for package in PACKAGES[stack] if package not in get_packages_with_prefixes()]
    if missing and given[stack].lower() == "true":
        raise ValueError(f"{stack}: these packages are not installed: {', '.join(missing)}")
    return not missing and given[stack].lower() != "false"


def describe(context):
    """Checks the arguments, and gives the simulator, the bridge and each real stack that is used."""
    given = context.launch_configurations
    if given["namespace"].strip("/"):
        raise ValueError("namespace: the parameter files of Nav2 and ros_gz are for a robot without one")
    if given["use_sim_time"].lower() == "false":
        raise ValueError("use_sim_time: Gazebo has a clock of its own")
    given.update(config=simulated_robots_file(given), use_sim_time="true")
    used = {stack: is_used(given, stack) for stack in PACKAGES}
    given.update(gazebo=str(gazebo_command()), robot="butler")
    # To the simulator, `nav2` and `moveit` mean its stand-ins.
    given.update(nav2=str(not used["nav2"]), moveit=str(not used["moveit"]), ros_gz=str(used["ros_gz"]))
    types = dict.fromkeys(("world", "robot", "gazebo", "video"), str) | dict.fromkeys(("gui", *PACKAGES), bool)
    actions = [node("planbridge_sim", "sim", types), bridge_node()]
    for stack in (nav2, moveit, ros_gz):
        name = stack.__name__
        actions += stack() if used[name] else [LogInfo(msg=f"{name} is not used; the simulator stands in for it")]
    return actions


def generate_launch_description():
    """The arguments and nodes, confined to this machine and to a Gazebo partition of their own."""
    # Its servers have a real robot's names, so no node may hear another machine, or another Gazebo.
    apart = {**loopback_only(), "GZ_PARTITION": f"planbridge-{secrets.token_hex(4)}"}
    return LaunchDescription(
        [
            argument("world", "A world file. Any but the house needs `config` too"),
            switch("gui", "Open Gazebo's window"),
            argument("video", "An .mp4 or .avi file to film the robot into"),
            *(switch(stack, f"Use {stack} (default: if it is installed), or else a stand-in") for stack in PACKAGES),
            *bridge_arguments(),
            *common_arguments(),
            *(SetEnvironmentVariable(name, value) for name, value in apart.items()),
            own_ros_home(),
            OpaqueFunction(function=describe),
        ]
    )
