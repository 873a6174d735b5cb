"""The bridge, on a robot whose Nav2 and MoveIt are started elsewhere.

ros2 launch planbridge robot.launch.py config:=my_robot.yaml
"""

from launch import LaunchDescription

from planbridge.launching import argument, common_arguments, node, switch


def generate_launch_description():
    return LaunchDescription(
        [
            argument("config", "The robot's YAML file"),
            argument("planner_url", "The planner's address, in place of the one in that file"),
            switch(
                "autostart", "Configure and activate the bridge at once (default), or leave it to a lifecycle manager"
            ),
            *common_arguments(),
            node("planbridge_bridge", "bridge", {"config": str, "planner_url": str, "autostart": bool}),
        ]
    )
