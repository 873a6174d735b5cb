"""Run the simulator and a bridge, for any planner. It stays on loopback, in a ROS domain of its own.

planbridge sim --planner-url ws://127.0.0.1:8765/keepalive
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

from planbridge import simulation
from planbridge.errors import CommandError
from planbridge.processes import ChildProcesses, stop_request
from planbridge.simulation.shared_domain import simulation_domain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The planner's address and the simulation's flags, at real speed by default."""
    parser.add_argument("--planner-url", default="", metavar="URL", help="the planner (ws://127.0.0.1:8765/keepalive)")
    simulation.add_arguments(parser, speed=1)


def run(args: argparse.Namespace) -> int:
    """Runs the simulator and the bridges until Ctrl-C, or until one of them fails."""
    if args.video and not args.gazebo:
        raise CommandError("--video needs --gazebo")
    simulation.check_arguments(args)
    physics = simulation.prepare_physics(args)
    stop = stop_request()
    with (
        tempfile.TemporaryDirectory(prefix="planbridge-") as scratch,
        simulation_domain() as variables,
        ChildProcesses() as children,
    ):
        os.environ.update(variables, **simulation.quick_discovery(), ROS_HOME=scratch)
        simulation.start_simulator(children, args, physics)
        namespace, *_ = simulation.start_bridges(children, args, args.planner_url, Path(scratch), "info")
        say = f"planbridge say{f' --namespace {namespace}' if namespace else ''}"
        print(f'The robot is in ROS_DOMAIN_ID={variables["ROS_DOMAIN_ID"]}. Instruct it: {say} "TEXT"', file=sys.stderr)
        while not stop.wait(0.2):
            children.check()
    return 0
