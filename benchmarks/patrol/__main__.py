"""A TurtleBot 3 on stock Nav2 patrols the AWS small house in Gazebo, from `init` to its report.

./run bench patrol FOLDER [--runs 10] [--first-seed 1] [--picture FILE]

FOLDER holds clones of nav2_minimal_turtlebot_simulation (branch jazzy) and aws-robomaker-small-house-world (branch
ros2). Nav2 must be sourced. docs/evaluation.md has the method.
"""

from __future__ import annotations

import argparse
import math
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, STDOUT

from ament_index_python import get_packages_with_prefixes

from benchmarks.measuring.tables import print_table
from benchmarks.patrol.house import DESCRIPTION, MAP, Floor
from benchmarks.patrol.turtlebot import Moment
from planbridge.processes import ros_arguments
from planbridge_scene.geometry import Pose

NAMES = ("front door", "window", "desk", "charger", "plant", "piano", "balcony", "bookshelf")
STOPS, APART_M, LEG_M = 3, 1.5, 3.5
ARRIVED_M = 0.5  # Nav2's stock tolerance of 0.25 m, and as much again for AMCL
IDLE_PACE = 0.2  # while the robot only stands, so that the commands get the CPU
TASK_SEC = 900
NEEDED_SHARE = 0.9


@dataclass(frozen=True)
class Run:
    seed: int
    route: list[Pose]
    history: list[Moment]
    claims_success: bool
    is_reported: bool  # and the report names the places in their order

    def misses(self) -> list[float]:
        """How near it came to each stop, in order, and how far from the last it ended. Infinite if it never came."""
        path, misses = [moment.pose.position[:2] for moment in self.history], []
        for stop in self.route[1:-1]:
            away = [math.dist(spot, stop.position[:2]) for spot in path]
            arrival = next((index for index, gap in enumerate(away) if gap < ARRIVED_M), len(path))
            misses.append(min(away[arrival:], default=math.inf))
            path = path[arrival:]
        return [*misses, math.dist(path[-1], self.route[-1].position[:2]) if path else math.inf]

    @property
    def is_confirmed(self) -> bool:
        return max(self.misses()) < ARRIVED_M

    @property
    def touched(self) -> set[str]:
        return {name for moment in self.history for name in moment.touched}

    def row(self) -> list[object]:
        path = [moment.pose.position[:2] for moment in self.history]
        metres, seconds = sum(map(math.dist, path, path[1:])), self.history[-1].time - self.history[0].time
        verdicts = ("yes" if it else "no" for it in (self.is_reported, self.is_confirmed))
        touched = ", ".join(sorted(self.touched)) or "nothing"
        return [self.seed, *verdicts, max(self.misses()), metres, seconds, touched]


def planbridge(*arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "planbridge", *map(str, arguments)]
    done = subprocess.run(command, stdout=PIPE, stderr=STDOUT, text=True, timeout=TASK_SEC, start_new_session=True)
    if check and done.returncode:
        raise RuntimeError(f"planbridge {arguments[0]} failed:\n{done.stdout}")
    return done


def patrols(folder: Path, work: Path, seeds: range, floor: Floor) -> Iterator[Run]:
    from benchmarks.patrol.stack import running  # which needs Nav2's own messages

    with running(folder, work) as stack:
        robot, live = stack.robot, ("--use-sim-time", "--wait", 20)
        planbridge("init", work / "first.yaml", *live)
        first = re.sub(r"ws://\S+/keepalive", stack.planner_url, (work / "first.yaml").read_text())  # a free port
        for seed in seeds:
            chance, file = random.Random(seed), work / f"robot-{seed}.yaml"
            route, names = floor.route(chance, STOPS, APART_M, LEG_M), chance.sample(NAMES, STOPS)
            file.write_text(first)
            robot.pace = IDLE_PACE
            for name, pose in zip(names, route[1:], strict=True):
                robot.carry_to(pose)
                planbridge("place", name, "--config", file, *live)
            robot.carry_to(route[0])
            stack.clear_costmaps()
            if seed == seeds[0]:
                planbridge("doctor", "--config", file, *live)
            settings = ros_arguments({"config": str(file), "use_sim_time": True})
            with stack.process(f"bridge-{seed}", [sys.executable, "-m", "planbridge_bridge", *settings]):
                stack.logged(f"bridge-{seed}", "connected to the planner")
                began, words = len(robot.history), "Patrol the {}, the {} and the {}, then report back".format(*names)
                robot.pace = 1.0
                said = planbridge("say", words, check=False)
                robot.wait(1)
            (work / f"say-{seed}.log").write_text(f"{words}\n{said.stdout}")
            is_reported = said.returncode == 0 and bool(re.search("Robot: .*" + ".*".join(names), said.stdout))
            yield Run(seed, route, robot.history[began:], said.returncode == 0, is_reported)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--picture", type=Path, metavar="FILE", help="draw the driven paths on the map")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if missing := [name for name in (MAP, DESCRIPTION) if not (args.folder / name).exists()]:
        parser.error(f"{args.folder} has no {missing[0]}")
    if "nav2_bringup" not in get_packages_with_prefixes():
        parser.error("nav2_bringup was not found; source a ROS install that has Nav2")
    floor, work = Floor(args.folder), Path(tempfile.mkdtemp(prefix="planbridge-patrol-"))
    print(f"The robot's files and the logs are in {work}\n", flush=True)
    runs: list[Run] = []

    def rows() -> Iterator[list[object]]:
        for run in patrols(args.folder.resolve(), work, range(args.first_seed, args.first_seed + args.runs), floor):
            runs.append(run)
            if args.picture:
                floor.draw(args.picture, [(it.route, [moment.pose for moment in it.history]) for it in runs])
            yield run.row()

    heads = ["Seed", "Reported", "Confirmed", "Worst stop, m off", "Driven, m", "Simulated s", "Touched"]
    print_table(heads, rows())
    succeeded = sum(run.is_reported and run.is_confirmed for run in runs)
    denied = sum(run.claims_success and not run.is_confirmed for run in runs)
    print(f"{succeeded} of {args.runs} runs succeeded; {denied} reported a success that Gazebo's poses deny")
    return int(succeeded < NEEDED_SHARE * args.runs or denied > 0)


if __name__ == "__main__":
    sys.exit(main())
