"""The bridge, on a robot whose Nav2 and MoveIt are started elsewhere.

ros2 launch planbridge robot.launch.py config:=my_robot.yaml
"""

from launch import LaunchDescription

from planbridge.launching import bridge_arguments, bridge_node, common_arguments, detector_node


def generate_launch_description():
    """The bridge, and the built-in detector if the robot's file asks for it."""
    return LaunchDescription([*bridge_arguments(), *common_arguments(), bridge_node(), detector_node()])
