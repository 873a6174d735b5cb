"""Have a running robot learn its rooms and furniture, and write them to its home file. Ctrl-C stops it for now.

planbridge survey
planbridge survey --bag my_bag --config my_robot.yaml
"""

from __future__ import annotations

import argparse
from pathlib import Path

from planbridge.errors import CommandError
from planbridge.flags import live_robot
from planbridge.processes import stop_request
from planbridge.terminal import printable

FIND_SEC = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Where the sensors' data come from: the robot's own tour, a person's driving, or a bag."""
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--listen", action="store_true", help="move nothing, and learn while you drive, until Ctrl-C")
    source.add_argument("--bag", type=Path, metavar="PATH", help="learn from a ROS 2 bag, with no robot running")
    parser.add_argument("--config", type=Path, metavar="FILE", help="with --bag: the robot's YAML file")
    live_robot.add_namespace(parser)


def run(args: argparse.Namespace) -> int:
    """Surveys from a bag, or has the running bridge do it. Returns the exit status."""
    if bool(args.bag) != bool(args.config):
        raise CommandError("--bag and --config go together: the robot's file names the topics to read")
    if args.bag:
        return _from_bag(args.bag, args.config)
    stop = stop_request()
    live_robot.join_the_simulation()

    from planbridge_msgs.action import Instruct

    from planbridge.client.context import ros_context
    from planbridge.client.instructing import EXIT_STATUS, SURVEY, SURVEY_PASSIVELY, Instructor
    from planbridge.client.narration import Narration

    with ros_context() as context:
        instructor = Instructor(context, args.namespace, stop, check=lambda: None)
        instructor.find_bridge(FIND_SEC)
        status = instructor.instruct(SURVEY_PASSIVELY if args.listen else SURVEY, "", Narration()).status
    if status == Instruct.Result.NO_TASK:
        raise CommandError("a survey needs our own planner, and a camera with `depth` and `info` in the robot's file")
    return 0 if args.listen and stop.is_set() else EXIT_STATUS[status]


def _from_bag(bag: Path, file: Path) -> int:
    from planbridge_bridge.bring_up.bag_survey import BagError, write_home
    from planbridge_bridge.config.robot_file import read_config
    from planbridge_bridge.errors import ConfigError
    from planbridge_scene.yaml_file import FileError, error_at

    try:
        config = read_config(file)
        plan = write_home(bag, config, lambda line: print(printable(line), flush=True))
    except ConfigError as error:
        raise CommandError(str(error_at(file, error.location, str(error)))) from None
    except (BagError, FileError) as error:
        raise CommandError(str(error)) from None
    print(f"The home has {len(plan.rooms)} room(s) and {len(plan.furniture)} piece(s): see {config.home_file}.")
    return 0
