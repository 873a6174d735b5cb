"""The built-in simulator and the bridge, for any planner.

ros2 launch planbridge sim.launch.py planner_url:=ws://127.0.0.1:8765/keepalive speed:=4
"""

from launch import LaunchDescription
from launch.actions import OpaqueFunction, SetEnvironmentVariable, SetLaunchConfiguration

from planbridge.domain import loopback_only
from planbridge.launching import (
    argument,
    bridge_arguments,
    bridge_node,
    common_arguments,
    node,
    own_ros_home,
    simulated_robots_file,
)


def default_config(context):
    """Fills in `config` for the house, which is the only world that needs none."""
    return [SetLaunchConfiguration("config", simulated_robots_file(context.launch_configurations))]


def enter_robot_namespace(context):
    """Appends `robot_namespace` to `namespace` for the nodes that follow."""
    parts = [context.launch_configurations[name].strip("/") for name in ("namespace", "robot_namespace")]
    return [SetLaunchConfiguration("namespace", "/".join(filter(None, parts)))]


def generate_launch_description():
    """The simulator and the bridge, confined to this machine."""
    return LaunchDescription(
        [
            argument("world", "A built-in world's name, or a world file. Any but the house needs `config` too"),
            argument("speed", "Simulated seconds per second"),
            argument("robot_namespace", "The namespace that the world's robot has of its own, if any"),
            *bridge_arguments(),
            *common_arguments(),
            OpaqueFunction(function=default_config),
            # The simulator's servers have a real robot's names, so neither node may hear another machine.
            *(SetEnvironmentVariable(name, value) for name, value in loopback_only().items()),
            own_ros_home(),
            node("planbridge_sim", "sim", {"world": str, "speed": float}),
            OpaqueFunction(function=enter_robot_namespace),
            bridge_node(),
        ]
    )
