"""Name furniture, things and people in a depth camera's pictures, and publish them as detections.

planbridge detect --config my_robot.yaml
planbridge detect --config my_robot.yaml --model NAME
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbridge.errors import CommandError
from planbridge.flags import live_robot
from planbridge.installing import prepare_detector, prepare_models
from planbridge.processes import stop_request

if TYPE_CHECKING:
    from planbridge_bridge.config.robot_file import Config
    from planbridge_bridge.detector.built_in import BuiltInDetector
    from planbridge_bridge.detector.node import DetectorNode

NICENESS = 5  # Nav2 and the bridge come first


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The robot's file, the model, and ROS's own arguments."""
    parser.add_argument("--config", type=Path, required=True, metavar="FILE", help="the robot's configuration")
    parser.add_argument("--model", metavar="NAME", help="a Hugging Face detector or a folder, in place of the file's")
    live_robot.add_namespace(parser)
    parser.add_argument("--use-sim-time", action="store_true", help="follow /clock")
    parser.add_argument(
        "--check", action="store_true", help="start nothing; exit with 0 if the file asks for a detector"
    )
    parser.add_argument("--ros-args", nargs=argparse.REMAINDER, default=[], help="passed on to ROS; must come last")


def run(args: argparse.Namespace) -> int:
    """Runs the detector's node until it is signalled."""
    from rclpy.parameter import Parameter

    from planbridge.client.context import ros_context
    from planbridge_bridge.config.robot_file import read_config, starts_a_detector
    from planbridge_models.hub import ModelError

    if args.check:
        return 0 if starts_a_detector(str(args.config)) else 1
    # The first remapping counts, so that one which is meant for the bridge does not rename this node.
    remappings = ["--ros-args", "-r", "__node:=planbridge_detect", *args.ros_args]
    clock = Parameter("use_sim_time", value=args.use_sim_time)
    with ros_context() as context:
        options = {"context": context, "namespace": args.namespace, "cli_args": remappings}
        try:
            node = _node(read_config(args.config.expanduser()), args.model, parameter_overrides=[clock], **options)
        except (ValueError, ModelError, RuntimeError) as error:  # the last is rcl's, for arguments it cannot parse
            raise CommandError(str(error)) from None
        node.run(stop_request())
    return 0


def _node(config: Config, model: str | None, **options: Any) -> BuiltInDetector | DetectorNode:
    from planbridge_bridge.config.sight import DEFAULT_MODEL
    from planbridge_bridge.detector.built_in import BuiltInDetector, sight_of
    from planbridge_bridge.detector.node import DetectorNode
    from planbridge_models.sight.spotting import box_detector

    sight = sight_of(config)
    model = model or sight.detector
    if sight.things:
        prepare_models(model, sight.segmenter)
        return DetectorNode(config, sight.model_copy(update={"detector": model}), **options)
    if not config.built_in_detections:
        entry = f"{{topic: {sight.topic}, type: Detection2DArray, camera: {sight.camera}}}"
        print(f"For the bridge to use it, list this in perception.detections: {entry}", file=sys.stderr)
    os.nice(NICENESS)
    prepare_detector(model := model or DEFAULT_MODEL)
    min_score = sight.min_score if "min_score" in sight.model_fields_set else None
    return BuiltInDetector(config, sight, box_detector(model, min_score), **options)
