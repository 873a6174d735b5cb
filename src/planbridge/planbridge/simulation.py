"""The simulator, on its own physics or on Gazebo's, with a bridge in front of it."""

from __future__ import annotations

import argparse
import json
import os
import signal
from collections.abc import Mapping
from pathlib import Path

from planbridge.cli import CommandError
from planbridge.processes import Children, ros_arguments

CONFIGS = Path(__file__).parent / "share" / "config"
QUICK_DISCOVERY = {"FASTRTPS_DEFAULT_PROFILES_FILE": str(Path(__file__).with_name("quick_discovery.xml"))}
CONFIG_OF_ROBOT = {
    "butler": "sim.yaml",
    "porter": "sim_flat.yaml",
    "bench_arm": "sim_bench.yaml",
    "tabletop_arm": "sim_tabletop.yaml",
}
GAZEBO_START_SEC = 120


def add_arguments(parser: argparse.ArgumentParser, speed: float) -> None:
    add = parser.add_argument
    worlds = "house, flat, bench, tabletop, town, home_day (demo only), a world file or a town's folder (house)"
    add("--world", default="house", help=worlds)
    add("--robots", type=int, default=1, metavar="N", help="in a town: how many, each in its own namespace (1)")
    add("--butler", action="store_true", help="in a town: tell the butler of the residents that each robot sees")
    add("--speed", type=_speed, default=speed, metavar="X", help=f"simulated seconds per second ({speed:g})")
    add("--sensing", choices=("room", "camera"), default="room", help="room sensors, or only the robot's camera (room)")
    add("--slip", type=_share, default=0.0, metavar="SHARE", help="share of grasps that slip (0)")
    add("--seed", type=int, default=0, metavar="N", help="seed of faults, noise and --shuffle (0)")
    add("--shuffle", action="store_true", help="put the things on other spots and furniture")
    add("--config", type=Path, metavar="FILE", help="the bridge's configuration (the one for the world's robot)")
    add("--record", default="", metavar="DIR", help="record the run there")
    add("--console", action="store_true", help="open the operator's web page, and run until Ctrl-C")
    add("--gazebo", action="store_true", help="use Gazebo's physics and sensors; installs Gazebo if it is missing")
    add("--gui", action="store_true", help="with --gazebo: open its window")
    add("--video", type=Path, metavar="FILE", help="a film: .mp4 or .avi with --gazebo, .png for the demo in a town")


def prepare_physics(args: argparse.Namespace) -> dict[str, object]:
    """The simulator's parameters for Gazebo, or a town, if that is asked for. Installs Gazebo, until Ctrl-C."""
    from planbridge_sim.files.built_in import MAX_ROBOTS, find_town

    if not 1 <= args.robots <= MAX_ROBOTS:
        raise CommandError(f"--robots must be between 1 and {MAX_ROBOTS}")
    if folder := find_town(args.world):
        from planbridge import town

        town.check_arguments(args, folder)
        return {"robots": args.robots}
    if args.butler:
        raise CommandError("--butler needs a town; to see the butler in a home, run: demo --world home_day")
    if args.robots > 1:
        raise CommandError("--robots needs a town, such as --world town; a home has one robot")
    if not args.gazebo:
        if args.gui or args.video:
            raise CommandError(f"{'--gui' if args.gui else '--video'} needs --gazebo")
        return {}
    from planbridge.environment.cache import SetupError
    from planbridge.environment.gazebo import gazebo_command
    from planbridge_sim.gazebo.film import check_video_path

    if args.slip:
        raise CommandError("--slip does not go with --gazebo, where physics decides what slips")
    if args.gui and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise CommandError("--gui needs a screen, and DISPLAY is not set; --video FILE works without one")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)  # so that the installer is ended too
    try:
        if args.video:
            check_video_path(args.video)
        command = gazebo_command()
    except (SetupError, ValueError, OSError) as error:
        raise CommandError(str(error)) from None
    return {"gazebo": str(command), "use_sim_time": True, "gui": args.gui, "video": str(args.video or "")}


def start_simulator(children: Children, args: argparse.Namespace, physics: Mapping[str, object]) -> None:
    parameters = {"world": args.world, "speed": args.speed, "sensing": args.sensing, "slip_rate": args.slip}
    parameters |= {"seed": args.seed, "shuffle": args.shuffle, **physics}
    children.start("simulator", "planbridge_sim", ros_arguments(parameters, log_level="warn"))


def start_bridges(children: Children, args: argparse.Namespace, url: str, scratch: Path, log_level: str) -> list[str]:
    """One for each robot. Returns their namespaces."""
    from planbridge_sim.files.built_in import find_town, robot_namespaces

    if folder := find_town(args.world):
        from planbridge.town import write_config

        names = robot_namespaces(args.robots)
        robots = [(args.config or write_config(folder, name, args.butler, scratch), name) for name in names]
    else:
        robots = [bridge_config(args, scratch)]
    for config, namespace in robots:
        if _has_sight(config):
            flags = ["--config", str(config), "--namespace", namespace, *["--use-sim-time"] * args.gazebo]
            children.start(child_name("detector", namespace), "planbridge", ["detect", *flags])
        record = str(Path(args.record, namespace)) if args.record and args.robots > 1 else args.record
        parameters = {"config": str(config), "planner_url": url, "record": record, "use_sim_time": args.gazebo}
        arguments = ros_arguments(parameters, namespace, log_level)
        children.start(child_name("bridge", namespace), "planbridge_bridge", arguments)
        if args.butler:
            arguments = ros_arguments({}, namespace, log_level)
            children.start(child_name("people node", namespace), "planbridge_bridge.people", arguments)
        if args.console:
            arguments = ["console", "--port", "0", "--open", "--namespace", namespace]
            children.start(child_name("console", namespace), "planbridge", arguments)
    return [namespace for _, namespace in robots]


def child_name(program: str, namespace: str) -> str:
    return f"{program} of {namespace}" if namespace else program


def _has_sight(config: Path) -> bool:
    from planbridge_bridge.config.robot_file import Config
    from planbridge_scene.yaml_file import read_yaml

    try:
        return read_yaml(config, Config).sight is not None
    except ValueError:
        return False  # the bridge says what is wrong


def names_in(world: str) -> list[str]:
    """What its furniture and things are called."""
    from planbridge_scene.yaml_file import read_yaml
    from planbridge_sim.files.built_in import find_file
    from planbridge_sim.files.world_file import WorldFile, label_of

    try:
        read = read_yaml(find_file("world", world), WorldFile)
    except ValueError:
        return []  # a town, or a mistake that the simulator will name
    return sorted({label_of(name) for name in (*read.furniture, *read.things)})


def bridge_config(args: argparse.Namespace, scratch: Path) -> tuple[Path, str]:
    """The robot's file and its namespace. In another home, or with other senses, it is a copy that says so."""
    from planbridge_bridge.config.robot_file import Config
    from planbridge_scene.furniture import Furniture, Room
    from planbridge_scene.yaml_file import read_yaml
    from planbridge_sim.files.built_in import find_file
    from planbridge_sim.files.robot_file import RobotFile
    from planbridge_sim.files.world_file import WorldFile

    try:
        world_path = find_file("world", args.world)
        world = read_yaml(world_path, WorldFile)
        namespace = read_yaml(find_file("robot", world.robot, world_path.parent), RobotFile).namespace or ""
        if args.config:
            return args.config, namespace
        if world.robot not in CONFIG_OF_ROBOT:
            raise ValueError(f"the robot '{world.robot}' has no ready-made configuration; give one with --config")
        path = CONFIGS / CONFIG_OF_ROBOT[world.robot]
        shipped = read_yaml(path, Config)
    except ValueError as error:
        raise CommandError(str(error)) from None
    config = shipped.model_dump(mode="json")
    for section, model in (("rooms", Room), ("furniture", Furniture)):
        parts = getattr(world, section).items()
        config[section] = {name: part.model_dump(mode="json", include=set(model.model_fields)) for name, part in parts}
    if args.sensing == "camera":
        config["perception"]["detections"][0]["camera"] = next(iter(shipped.perception.cameras))
    if args.gazebo:  # or the bridge tires of waiting for its sensors, and takes the home for empty
        config["servers"]["wait_sec"] = GAZEBO_START_SEC
    if config != shipped.model_dump(mode="json"):
        path = scratch / path.name
        path.write_text(json.dumps(config))
    return path, namespace


def _speed(text: str) -> float:
    if not 0 < (speed := float(text)) <= 100:
        raise argparse.ArgumentTypeError("must be above 0 and at most 100")
    return speed


def _share(text: str) -> float:
    if not 0 <= (share := float(text)) <= 1:
        raise argparse.ArgumentTypeError("must be between 0 and 1")
    return share
