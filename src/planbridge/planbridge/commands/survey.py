"""Have a running robot learn its rooms and furniture, and write them to its home file. Ctrl-C stops it for now.

planbridge survey
"""

from __future__ import annotations

import argparse

from planbridge.errors import CommandError
from planbridge.flags import live_robot
from planbridge.processes import stop_request

FIND_SEC = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--listen", action="store_true", help="move nothing, and learn while you drive, until Ctrl-C")
    live_robot.add_namespace(parser)


def run(args: argparse.Namespace) -> int:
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
