"""The flags of `demo` and `sim`, and which of them go together."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from planbridge.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser, speed: float) -> None:
    """The world, its robots, their senses and their faults. `speed` is the default one."""
    add = parser.add_argument
    worlds = "house, flat, office, bench, tabletop, town, home_day (demo only), a world file or a town's folder (house)"
    add("--world", default="house", help=worlds)
    add("--robots", type=int, default=1, metavar="N", help="in a town: how many, each in its own namespace (1)")
    add("--butler", action="store_true", help="in a town: tell the butler of the residents that each robot sees")
    add("--speed", type=_speed, default=speed, metavar="X", help=f"simulated seconds per second ({speed:g})")
    add("--sensing", choices=("room", "camera"), default="room", help="room sensors, or only the robot's camera (room)")
    add("--unmeasured", action="store_true", help="no furniture or rooms in the file, noisy senses, and a survey first")
    add("--slip", type=_share, default=0.0, metavar="SHARE", help="share of grasps that slip (0)")
    add("--seed", type=int, default=0, metavar="N", help="seed of faults, noise and --shuffle (0)")
    add("--shuffle", action="store_true", help="put the things on other spots and furniture")
    add("--config", type=Path, metavar="FILE", help="the bridge's configuration (the one for the world's robot)")
    add("--record", default="", metavar="DIR", help="record the run there")
    add("--console", action="store_true", help="open the operator's web page, and run until Ctrl-C")
    add("--gazebo", action="store_true", help="use Gazebo's physics and sensors; installs Gazebo if it is missing")
    add("--gui", action="store_true", help="with --gazebo: open its window")
    add("--video", type=Path, metavar="FILE", help="a film: .mp4 or .avi with --gazebo, .png for the demo in a town")


def check_arguments(args: argparse.Namespace) -> None:
    """Raises CommandError if the world cannot be read, or a flag does not suit it."""
    from planbridge_sim.files.built_in import MAX_ROBOTS, find_town

    if not 1 <= args.robots <= MAX_ROBOTS:
        raise CommandError(f"--robots must be between 1 and {MAX_ROBOTS}")
    try:
        if folder := find_town(args.world):
            _check_for_a_town(args, folder)
        else:
            _check_for_a_home(args)
    except (ValueError, OSError) as error:
        raise CommandError(str(error)) from None


def _check_for_a_town(args: argparse.Namespace, folder: Path) -> None:
    from planbridge.simulation.town import directory_of
    from planbridge_sim.town.life.picture import check_film_path

    for flag in ("gazebo", "gui", "slip", "shuffle", "unmeasured", *(["sensing"] if args.sensing != "room" else [])):
        if getattr(args, flag):
            raise CommandError(f"--{flag} does not go with a town, whose robots have only a base")
    if args.config and args.robots > 1:
        raise CommandError("--config describes one robot, so it does not go with --robots")
    if args.video:
        check_film_path(args.video)
    directory_of(folder)


def _check_for_a_home(args: argparse.Namespace) -> None:
    from planbridge_sim.files.built_in import find_file

    find_file("world", args.world)
    if args.unmeasured and args.config:
        raise CommandError("--unmeasured writes the robot's file itself, so it does not go with --config")
    if args.butler:
        raise CommandError("--butler needs a town; to see the butler in a home, run: demo --world home_day")
    if args.robots > 1:
        raise CommandError("--robots needs a town, such as --world town; a home has one robot")
    if not args.gazebo and (args.gui or args.video):
        raise CommandError(f"{'--gui' if args.gui else '--video'} needs --gazebo")
    if args.gazebo and args.slip:
        raise CommandError("--slip does not go with --gazebo, where physics decides what slips")
    if args.gui and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise CommandError("--gui needs a screen, and DISPLAY is not set; --video FILE works without one")
    if args.video:
        from planbridge_sim.gazebo.film import check_video_path

        check_video_path(args.video)


def _speed(text: str) -> float:
    if not 0 < (speed := float(text)) <= 100:
        raise argparse.ArgumentTypeError("must be above 0 and at most 100")
    return speed


def _share(text: str) -> float:
    if not 0 <= (share := float(text)) <= 1:
        raise argparse.ArgumentTypeError("must be between 0 and 1")
    return share
