"""A robot with the built-in detector surveys the AWS small house as Gazebo shows it, and then goes to a piece by name.

./run bench aws_survey FOLDER [--start hall]

FOLDER is a clone of aws-robomaker-small-house-world (branch ros2). docs/evaluation.md has the method.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from benchmarks.aws_survey.house import MAP, STARTS, WORLD, TruePiece, true_pieces
from benchmarks.aws_survey.scoring import kind_of, matched
from benchmarks.aws_survey.stack import PLANBRIDGE, Stack, running
from benchmarks.measuring.tables import print_table
from planbridge.installing import prepare_detector
from planbridge_bridge.config.sight import DEFAULT_MODEL
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_scene.furniture import Furniture

NEEDED_SHARE = 0.8
ARRIVED_M = 1.0  # from the true footprint
TASK_SEC = 3600
ONE_OF_A_KIND = ("bed", "sofa")  # it is sent to the farther one


def planbridge(*arguments: str) -> bool:
    print(f"$ planbridge {' '.join(arguments)}", flush=True)
    return subprocess.run([*PLANBRIDGE, *arguments], stdin=subprocess.DEVNULL, timeout=TASK_SEC).returncode == 0


def distance(stack: Stack, piece: TruePiece) -> float:
    robot = stack.sim.truth()["robot"]
    return piece.box.floor_distance((robot["x"], robot["y"]))


def report(truth: list[TruePiece], found: Mapping[str, Furniture]) -> int:
    """Returns how many were found, and named as what they are."""
    names = matched(truth, found)
    right = {true for true, name in names.items() if kind_of(found[name]) == true.kind}
    rows = ([it.name, it.kind, names.get(it, "not found"), "yes" if it in right else "no"] for it in truth)
    print_table(["Model", "Kind", "Surveyed as", "Right"], rows)
    extra = sorted(name for name, piece in found.items() if kind_of(piece) and name not in names.values())
    print(f"{len(right)} of {len(truth)} found and named. Further tables, seats and beds: {', '.join(extra) or 'none'}")
    return len(right)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--start", choices=STARTS, default="hall", help="where the robot stands at first")
    args = parser.parse_args()
    if missing := [name for name in (WORLD, MAP) if not (args.folder / name).exists()]:
        parser.error(f"{args.folder} has no {missing[0]}")
    folder, work = args.folder.resolve(), Path(tempfile.mkdtemp(prefix="planbridge-aws-"))
    print(f"The robot's files and the logs are in {work}\n", flush=True)
    prepare_detector(DEFAULT_MODEL)
    truth = true_pieces(folder)
    with running(folder, work, STARTS[args.start]) as stack:
        began, has_surveyed = time.monotonic(), planbridge("survey")
        print(f"\nThe survey took {time.monotonic() - began:.0f} s and {stack.camera.views} views\n")
        right = report(truth, HomeFiles(stack.config).read().furniture)
        goals = {word: it for word in ONE_OF_A_KIND for it in truth if it.name.lower().startswith(word)}
        word, goal = max(goals.items(), key=lambda it: distance(stack, it[1]))
        claims_arrival, away = planbridge("say", f"Go to the {word}"), distance(stack, goal)
    print(f"It reported {'success' if claims_arrival else 'failure'}, and stands {away:.2f} m from {goal.name}")
    return int(not (has_surveyed and right >= NEEDED_SHARE * len(truth) and claims_arrival and away <= ARRIVED_M))


if __name__ == "__main__":
    sys.exit(main())
