"""The built-in simulator and the bridge, for any planner.

ros2 launch planbridge sim.launch.py planner_url:=ws://127.0.0.1:8765/keepalive speed:=4
"""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, SetEnvironmentVariable
from launch.substitutions import PathJoinSubstitution
from launch_ros.substitutions import FindPackageShare

from planbridge.domain import loopback_only
from planbridge.launching import argument, common_arguments, node


def generate_launch_description():
    share = FindPackageShare("planbridge")
    return LaunchDescription(
        [
            argument("world", "A built-in world's name, or a world file"),
            argument("speed", "Simulated seconds per second"),
            DeclareLaunchArgument(
                "config",
                default_value=PathJoinSubstitution([share, "config", "sim.yaml"]),
                description="The bridge's YAML file for that world",
            ),
            *common_arguments(),
            # The simulator's servers have a real robot's names, so neither node may hear another machine.
            *(SetEnvironmentVariable(name, value) for name, value in loopback_only().items()),
            node("planbridge_sim", "sim", {"world": str, "speed": float}),
            IncludeLaunchDescription(PathJoinSubstitution([share, "launch", "robot.launch.py"])),
        ]
    )
