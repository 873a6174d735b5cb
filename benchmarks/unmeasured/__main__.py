"""Fetching and placing in homes that nobody has measured, or whose file is wrong, with noisy senses."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.measuring.tables import print_table
from benchmarks.unmeasured.tasks import mismeasured, next_task
from planbridge import simulation
from planbridge.client.context import ros_context
from planbridge.client.instructing import SURVEY, Instructor
from planbridge.client.narration import Narration
from planbridge.demo.isolation import address_of, isolated, start_planner
from planbridge.processes import ChildProcesses, ros_arguments
from planbridge_scene.bddl import read_bddl
from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.remote import Remote

WORLDS = ["house", *sorted(map(str, Path(__file__).with_name("worlds").glob("*.yaml")))]
COUNTS = ("tasks", "done", "false successes", "collisions")
START_SEC = 120


def robot_file(args: argparse.Namespace, flags: argparse.Namespace, world: WorldFile, scratch: Path) -> Path:
    (robot,) = simulation.robots_of(flags, scratch)
    if args.mismeasured:
        settings, dice = json.loads(robot.config.read_text()), random.Random(args.seed)
        settings["rooms"] = {name: it.model_dump(include=set(Room.model_fields)) for name, it in world.rooms.items()}
        for name, piece in world.furniture.items():
            settings["furniture"][name] = mismeasured(piece.model_dump(include=set(Furniture.model_fields)), dice)
        robot.config.write_text(json.dumps(settings))
    return robot.config


def run_in(args: argparse.Namespace, logs: Path, name: str) -> Counter[str]:
    """One robot does task after task, in the home as it leaves it."""
    parser, world = argparse.ArgumentParser(), read_yaml(find_file("world", name), WorldFile)
    simulation.add_arguments(parser, speed=args.speed)
    flags = parser.parse_args(["--unmeasured", "--world", name, "--seed", str(args.seed)])
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((logs / f"{Path(name).stem}.txt").open("w", buffering=1))
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
        scratch, children = stack.enter_context(isolated()), stack.enter_context(ChildProcesses())
        planner = start_planner(children, scratch)
        simulation.start_simulator(children, flags, {})
        parameters = {"config": str(robot_file(args, flags, world, scratch)), "planner_url": address_of(planner)}
        children.start("bridge", "planbridge_bridge", ros_arguments(parameters))
        context = stack.enter_context(ros_context())
        instructor, sim = Instructor(context, "", threading.Event(), children.check), Remote(context, "", START_SEC)
        instructor.find_bridge(START_SEC)
        counts, began = Counter[str](), time.monotonic()
        if not args.mismeasured:
            instructor.instruct(SURVEY, "", Narration())
            counts["seconds of survey"] = round(time.monotonic() - began)
            print(*(path.read_text() for path in scratch.glob("*.home.yaml")), flush=True)
        dice = random.Random(f"{args.seed} {Path(name).stem}")
        while counts["tasks"] < args.tasks and (task := next_task(world, read_bddl(sim.truth()["bddl"]), dice)):
            print(f"> {task.text}", flush=True)
            is_claimed = instructor.instruct(task.text, "", Narration()).status == "success"
            is_so = task.goal in read_bddl(sim.truth()["bddl"]).facts
            counts.update({"tasks": 1, "done": is_claimed and is_so, "false successes": is_claimed and not is_so})
            print(f"< claimed: {is_claimed}, true: {is_so}, collisions: {sim.truth()['collisions']}", flush=True)
        counts["collisions"] = len(sim.truth()["collisions"])
        return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", nargs="+", default=WORLDS, help="for the robot `butler` (five)")
    parser.add_argument("--tasks", type=int, default=10, help="in each world (10)")
    parser.add_argument("--mismeasured", action="store_true", help="no survey, and each piece 0.1 and 0.4 m wrong")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", type=float, default=20.0, help="of the simulation")
    parser.add_argument("--robots", type=int, default=2, help="that run at once (2)")
    parser.add_argument("--logs", type=Path, help="a folder that keeps them")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(args.robots) as pool:
        (logs := args.logs or Path(scratch)).mkdir(parents=True, exist_ok=True)
        results = list(pool.map(partial(run_in, args, logs), args.worlds))
    total, heads = sum(results, Counter[str]()), (*COUNTS, "seconds of survey")
    named = zip([*(Path(name).stem for name in args.worlds), "All"], [*results, total], strict=True)
    print_table(["World", *map(str.capitalize, heads)], ([name, *map(it.__getitem__, heads)] for name, it in named))
    return int(bool(total["false successes"] or total["collisions"]))


if __name__ == "__main__":
    sys.exit(main())
