"""Instruct a running bridge and follow the task. Ctrl-C cancels it.

planbridge say "Put the bread in the fridge"
"""

from __future__ import annotations

import argparse
import os
import re
import sys

from planbridge.cli import CommandError
from planbridge.domain import loopback_only
from planbridge.processes import stop_request
from planbridge.shared_domain import running_simulations

FIND_SEC = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the instruction")
    parser.add_argument("--namespace", default="", metavar="NS", help="the robot's ROS namespace")
    parser.add_argument("--human-id", default="", metavar="NAME", help="who is speaking")


def run(args: argparse.Namespace) -> int:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", args.namespace, re.ASCII):
        raise CommandError(f"'{args.namespace}' is not a ROS namespace")
    stop = stop_request()
    if len(domains := running_simulations()) > 1:
        raise CommandError(f"simulations run in the domains {', '.join(map(str, domains))}; choose by ROS_DOMAIN_ID")
    if domains:
        print(f"Speaking to the simulation in ROS_DOMAIN_ID={domains[0]}.", file=sys.stderr)
        os.environ.update(loopback_only(), ROS_DOMAIN_ID=str(domains[0]))

    from planbridge.instructing import EXIT_STATUS, Instructor, ros_context
    from planbridge.narration import Narration

    with ros_context() as context:
        instructor = Instructor(context, args.namespace, stop, check=lambda: None)
        instructor.find_bridge(FIND_SEC)
        return EXIT_STATUS[instructor.instruct(args.text, args.human_id, Narration()).status]
