"""Write a first configuration from the live ROS graph. Start the robot, and its Nav2 and MoveIt, first.

planbridge init my_robot.yaml
"""

from __future__ import annotations

import argparse
import asyncio
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.errors import CommandError
from planbridge.flags import live_robot

if TYPE_CHECKING:
    from planbridge_bridge.bring_up.first_file import FirstFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The file to write, and where to look for the robot."""
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a new file to write (standard output)")
    live_robot.add_looking(parser)


def run(args: argparse.Namespace) -> int:
    """Writes the file, or prints it. It never overwrites one that exists."""
    if args.file and args.file.exists():
        raise CommandError(f"{args.file} exists; name another file")
    live_robot.join_the_simulation()
    text, namespace, left_out = asyncio.run(_survey(args))
    for note in left_out:
        print(f"Left out: {note}", file=sys.stderr)
    if not args.file:
        print(text, end="")
        return 0
    try:
        with args.file.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise CommandError(f"{args.file} cannot be written: {error.strerror}") from None
    doctor = ["planbridge", "doctor", "--config", str(args.file), *(["--namespace", namespace] if namespace else [])]
    print(f"Look at the lines that say CHECK. Then: {shlex.join(doctor)}", file=sys.stderr)
    return 0


async def _survey(args: argparse.Namespace) -> FirstFile:
    from planbridge_bridge.bring_up.first_file import EmptyGraphError, first_file
    from planbridge_bridge.bring_up.graph import live_graph

    async with live_graph(args.namespace, args.use_sim_time, args.wait) as graph:
        try:
            return await first_file(graph)
        except EmptyGraphError as error:
            raise CommandError(str(error)) from None
