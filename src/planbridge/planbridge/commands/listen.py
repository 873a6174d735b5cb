"""Listen hands-free, and obey whoever calls the robot by its name. The section `hearing` says how.

planbridge listen --config my_robot.yaml
"""

from __future__ import annotations

import argparse
import math
import sys
from pathlib import Path

from planbridge.errors import CommandError
from planbridge.flags import live_robot
from planbridge.installing import prepare_models
from planbridge.processes import stop_request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The robot's file and namespace. All else is in the file's section `hearing`."""
    parser.add_argument("--config", type=Path, required=True, metavar="FILE", help="the robot's configuration")
    live_robot.add_namespace(parser)


def run(args: argparse.Namespace) -> int:
    """Listens until it is signalled, also across restarts of the bridge."""
    live_robot.join_the_simulation()

    from planbridge.client.context import ros_context
    from planbridge.client.instructing import Instructor
    from planbridge.client.listener import ListenerSettings
    from planbridge.client.listening import obey_sound
    from planbridge_bridge.config.robot_file import read_config
    from planbridge_models.hub import ModelError
    from planbridge_models.speech.whisper import Whisper

    try:
        config = read_config(args.config)
        hearing = config.hearing
        prepare_models(hearing.whisper)
        whisper = Whisper(hearing.whisper, translate=hearing.translate)
    except (ValueError, ModelError) as error:
        raise CommandError(str(error)) from None
    names = hearing.names(config.robot.name)
    settings = ListenerSettings(args.namespace, hearing.audio_topic, names, hearing.follow_up_sec)
    stop = stop_request()
    with ros_context() as context:
        instructor = Instructor(context, args.namespace, stop, check=lambda: None)
        print("Waiting for the bridge.", file=sys.stderr)
        instructor.find_bridge(math.inf)
        obey_sound(context, settings, whisper, instructor, stop, outlives_the_bridge=True)
    return 0
