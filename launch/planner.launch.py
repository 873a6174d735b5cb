"""The planner, for any number of robots.

ros2 launch planbridge planner.launch.py port:=8765
"""

from launch import LaunchDescription

from planbridge.launching import argument, common_arguments, node


def generate_launch_description():
    """The planner's node, with its address and data folder as arguments."""
    return LaunchDescription(
        [
            argument("host", "The address to listen on"),
            argument("port", "The port to listen on"),
            argument("data_dir", "The folder in which the planner keeps its database"),
            *common_arguments(),
            node("planbridge_planner", "planner", {"host": str, "port": int, "data_dir": str}),
        ]
    )
