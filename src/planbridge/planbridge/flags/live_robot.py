"""What the commands that talk to a running robot have in common."""

from __future__ import annotations

import argparse
import os
import re
import sys

from planbridge.domain import loopback_only
from planbridge.errors import CommandError
from planbridge.simulation.shared_domain import running_simulations


def add_namespace(parser: argparse.ArgumentParser) -> None:
    """Adds `--namespace`, whose value is checked as it is parsed."""
    parser.add_argument("--namespace", type=_namespace, default="", metavar="NS", help="the robot's ROS namespace")


def add_looking(parser: argparse.ArgumentParser) -> None:
    """For commands that look at the robot's own topics."""
    add_namespace(parser)
    parser.add_argument("--use-sim-time", action="store_true", help="follow /clock")
    parser.add_argument("--wait", type=_seconds, default=6.0, metavar="S", help="patience with what is missing (6)")


def join_the_simulation() -> None:
    """If this user runs one, and has chosen no domain."""
    if len(domains := running_simulations()) > 1:
        raise CommandError(f"simulations run in the domains {', '.join(map(str, domains))}; choose by ROS_DOMAIN_ID")
    if domains:
        print(f"Joining the simulation in ROS_DOMAIN_ID={domains[0]}.", file=sys.stderr)
        os.environ.update(loopback_only(), ROS_DOMAIN_ID=str(domains[0]))


def _namespace(text: str) -> str:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"'{text}' is not a ROS namespace")
    return text


def _seconds(text: str) -> float:
    if not 0 < (seconds := float(text)) <= 3600:
        raise argparse.ArgumentTypeError("must be above 0 and at most 3600")
    return seconds
