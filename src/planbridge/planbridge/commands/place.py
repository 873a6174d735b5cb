"""Save the robot's present pose in its file, as a place that it can be sent to.

planbridge place "front door" --config my_robot.yaml
"""

from __future__ import annotations

import argparse
import asyncio
from pathlib import Path

from planbridge.errors import CommandError
from planbridge.flags import live_robot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The place's name, the file to save it in, and where to look for the robot."""
    parser.add_argument("name", metavar="NAME", help="the place's name; an earlier place of that name is replaced")
    parser.add_argument("--config", required=True, type=Path, metavar="FILE", help="the robot's YAML file")
    live_robot.add_looking(parser)


def run(args: argparse.Namespace) -> int:
    """Reads the pose from the live robot, and writes it into the file."""
    live_robot.join_the_simulation()
    asyncio.run(_save(args))
    return 0


async def _save(args: argparse.Namespace) -> None:
    from planbridge_bridge.bring_up.graph import live_graph
    from planbridge_bridge.bring_up.places import present_place, save_place
    from planbridge_bridge.config.robot_file import read_config
    from planbridge_bridge.world import SensorError
    from planbridge_scene.yaml_file import FileError

    try:
        config = read_config(args.config)
        async with live_graph(args.namespace, args.use_sim_time, args.wait) as graph:
            place = await present_place(graph, config)
        save_place(args.config, args.name, place)
    except (FileError, SensorError) as error:
        raise CommandError(str(error)) from None
    print(f"Saved {args.name} at {list(place.at)}, facing {place.facing_deg:g}°. A running bridge needs a restart.")
