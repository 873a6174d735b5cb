"""Whole tasks at real speed: the share of each in which nothing of the robot moves.

The clock runs from the instruction to its result. The simulator counts the time in which a wheel or a joint moved, and
the rest is standing. With --real, source an install of Nav2 and MoveIt first.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring.tables import print_table
from benchmarks.tasks.stack import Stack, running
from planbridge_scene.bddl import read_bddl

TASKS = {
    "Put the bread in the fridge": ("inside", "bread.n.01_1", "fridge.n.01_1"),
    "Put the orange on the desk": ("ontop", "orange.n.01_1", "desk.n.01_1"),
    "Turn on the lamp": ("toggled_on", "lamp.n.02_1"),
    "Throw the sponge in the bin": ("inside", "sponge.n.01_1", "garbagecan.n.01_1"),
}


def timed(stack: Stack, text: str) -> tuple[bool, float, float]:
    """Whether the goal came about, the task's seconds, and those in which the robot stood."""
    before, began = stack.sim.truth(), time.monotonic()
    instruction = stack.instructor.begin(text, "", None)
    ended: list[float] = []
    instruction.ending.add_done_callback(lambda _: ended.append(time.monotonic()))
    while not instruction.result:
        stack.instructor.follow()
    after, seconds = stack.sim.truth(), ended[0] - began
    is_done = instruction.result.status == "success" and TASKS[text] in read_bddl(after["bddl"]).facts
    return is_done, seconds, seconds - (after["moved_sec"] - before["moved_sec"])


def rows(stack: Stack, texts: list[str], failed: list[str]) -> Iterator[list[object]]:
    total_sec = standing_sec = 0.0
    for text in texts:
        is_done, seconds, standing = timed(stack, text)
        total_sec, standing_sec = total_sec + seconds, standing_sec + standing
        failed += [] if is_done else [text]
        yield [text, "yes" if is_done else "no", seconds, standing, 100 * standing / seconds]
    yield [
        "All",
        f"{len(texts) - len(failed)} of {len(texts)}",
        total_sec,
        standing_sec,
        100 * standing_sec / total_sec,
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench tasks", description=__doc__)
    parser.add_argument("--real", action="store_true", help="with the real Nav2 and move_group, not the stand-ins")
    parser.add_argument("--tasks", type=int, default=len(TASKS), help="only the first so many")
    parser.add_argument("--logs", type=Path, help="a folder in which to keep each program's log")
    args = parser.parse_args()
    failed: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        (folder := args.logs or Path(scratch)).mkdir(parents=True, exist_ok=True)
        with running(folder, args.real) as stack:
            heads = ["Task", "Done", "Seconds", "Standing, s", "Standing, %"]
            print_table(heads, rows(stack, list(TASKS)[: args.tasks], failed))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
