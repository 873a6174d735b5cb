"""The robots of a world, each with the file that describes it to its bridge."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from planbridge.errors import CommandError

CONFIGS = Path(__file__).parents[1] / "share" / "config"
CONFIG_OF_ROBOT = {
    "butler": "sim.yaml",
    "porter": "sim_flat.yaml",
    "courier": "sim_office.yaml",
    "bench_arm": "sim_bench.yaml",
    "tabletop_arm": "sim_tabletop.yaml",
}
GAZEBO_START_SEC = 120


@dataclass(frozen=True)
class WorldRobot:
    """One simulated robot: its bridge's file, and its namespace."""

    config: Path
    namespace: str
    has_sight: bool = False


def robots_of(args: argparse.Namespace, scratch: Path) -> list[WorldRobot]:
    """Files that have to be written go into `scratch`."""
    from planbridge_sim.files.built_in import find_town, robot_namespaces

    if not (folder := find_town(args.world)):
        return [_robot_of_a_home(args, scratch)]
    if args.config:
        return [_users_own(args, "", scratch)]
    from planbridge.simulation.town import write_config

    return [
        WorldRobot(write_config(folder, name, args.butler, scratch), name) for name in robot_namespaces(args.robots)
    ]


def _users_own(args: argparse.Namespace, namespace: str, scratch: Path) -> WorldRobot:
    """The bridge writes to its file and beside it, so a shipped one is copied."""
    from planbridge_bridge.config.robot_file import Config
    from planbridge_scene.yaml_file import read_yaml

    config: Path = args.config
    try:
        settings = read_yaml(config.absolute(), Config)
    except ValueError as error:
        raise CommandError(str(error)) from None
    if args.sensing == "camera" and (all_seeing := [it for it in settings.perception.detections if not it.camera]):
        print(
            f"planbridge: {config} takes the detector on '{all_seeing[0].topic}' to see every room, but with --sensing "
            "camera it does not, so the robot would not search. Give that detector its `camera`.",
            file=sys.stderr,
        )
    if config.resolve().is_relative_to(CONFIGS.resolve()):
        (config := scratch / config.name).write_text(settings.model_dump_json())
    return WorldRobot(config, namespace, settings.sight is not None)


def _robot_of_a_home(args: argparse.Namespace, scratch: Path) -> WorldRobot:
    """It gets a copy of its shipped file, with this home and these senses, which the bridge may write to."""
    from planbridge_bridge.config.robot_file import Config
    from planbridge_scene.furniture import Furniture, Room
    from planbridge_scene.yaml_file import read_yaml
    from planbridge_sim.files.built_in import find_file
    from planbridge_sim.files.robot_file import RobotFile
    from planbridge_sim.files.world_file import WorldFile

    try:
        world_path = find_file("world", args.world)
        world = read_yaml(world_path, WorldFile)
        robot = read_yaml(find_file("robot", world.robot, world_path.parent), RobotFile)
        namespace = robot.namespace or ""
        if args.config:
            return _users_own(args, namespace, scratch)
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
        for detector in config["perception"]["detections"]:
            detector["camera"] = next(iter(shipped.perception.cameras))
    if shipped.base and shipped.base.dock.at:
        config["base"]["dock"] = config["base"]["dock"] | world.dock.model_dump(mode="json") if world.dock else {}
    if args.unmeasured:
        name, camera = next(iter(config["perception"]["cameras"].items()))
        camera["depth"] = robot.topics.depth
        boxes = {"topic": robot.topics.detections, "type": "Detection2DArray", "camera": name}
        config["perception"]["detections"] = [boxes]
        config |= {"rooms": {}, "furniture": {}, "sight": None}
    if args.gazebo:  # or the bridge tires of waiting for its sensors, and takes the home for empty
        config["servers"]["wait_sec"] = GAZEBO_START_SEC
    path = scratch / path.name
    path.write_text(json.dumps(config))
    return WorldRobot(path, namespace, config["sight"] is not None)
