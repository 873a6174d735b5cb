"""Run the bridge beside a robot's own Nav2 and MoveIt, with the built-in detector if the file asks for it.

planbridge bridge --config my_robot.yaml
"""

from __future__ import annotations

import argparse

from planbridge.processes import ChildProcesses, ros_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The robot's file, what may override it, and ROS's own arguments."""
    parser.add_argument("--config", required=True, metavar="FILE", help="the robot's YAML file")
    parser.add_argument("--planner-url", default="", metavar="URL", help="in place of the file's planner.url")
    parser.add_argument("--record", default="", metavar="DIR", help="record the run there")
    parser.add_argument("--ros-args", nargs=argparse.REMAINDER, default=[], help="passed on to ROS; must come last")


def run(args: argparse.Namespace) -> int:
    """Runs the bridge in this process until it is signalled, and the detector as a child."""
    from planbridge_bridge.config.robot_file import starts_a_detector
    from planbridge_bridge.main import main

    parameters = {"config": args.config, "planner_url": args.planner_url, "record": args.record}
    with ChildProcesses() as children:
        if starts_a_detector(args.config):
            children.start("detector", "planbridge", ["detect", "--config", args.config, "--ros-args", *args.ros_args])
        return main([*ros_arguments(parameters), *args.ros_args])
