"""Find things in a camera's images and publish them as detections. The section `sight` says what and how.

planbridge detect --config my_robot.yaml
"""

from __future__ import annotations

import argparse
from pathlib import Path

from planbridge.errors import CommandError
from planbridge.flags import live_robot
from planbridge.installing import prepare_models
from planbridge.processes import stop_request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, required=True, metavar="FILE", help="the robot's configuration")
    live_robot.add_namespace(parser)
    parser.add_argument("--use-sim-time", action="store_true", help="follow /clock")


def run(args: argparse.Namespace) -> int:
    from rclpy.parameter import Parameter

    from planbridge.client.context import ros_context
    from planbridge_bridge.config.robot_file import Config
    from planbridge_bridge.detector.node import DetectorNode
    from planbridge_models.hub import ModelError
    from planbridge_scene.yaml_file import read_yaml

    with ros_context() as context:
        try:
            config = read_yaml(args.config, Config)
            prepare_models(*((config.sight.detector, config.sight.segmenter) if config.sight else ()))
            clock = Parameter("use_sim_time", value=args.use_sim_time)
            node = DetectorNode(config, context=context, namespace=args.namespace, parameter_overrides=[clock])
        except (ValueError, ModelError) as error:
            raise CommandError(str(error)) from None
        node.run(stop_request())
    return 0
