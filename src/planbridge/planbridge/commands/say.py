"""Instruct a running bridge and follow the task. Ctrl-C cancels it. Without TEXT it is a conversation.

planbridge say "Put the bread in the fridge"
"""

from __future__ import annotations

import argparse

from planbridge import live_robot
from planbridge.processes import stop_request

FIND_SEC = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="TEXT", help="the instruction (each line of standard input)")
    live_robot.add_namespace(parser)
    parser.add_argument("--human-id", default="", metavar="NAME", help="who is speaking")


def run(args: argparse.Namespace) -> int:
    stop = stop_request()
    live_robot.join_the_simulation()

    from planbridge.instructing import EXIT_STATUS, Instructor, ros_context
    from planbridge.narration import Narration

    with ros_context() as context:
        instructor = Instructor(context, args.namespace, stop, check=lambda: None)
        instructor.find_bridge(FIND_SEC)
        status = 0
        for text in instructor.conversation() if args.text is None else [args.text]:
            status = EXIT_STATUS[instructor.instruct(text, args.human_id, Narration()).status]
        return status
