"""A run of tasks in one house."""

from __future__ import annotations

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.system import START_SEC, running
from benchmarks.faults.tasks import Tasks, in_the_open
from benchmarks.faults.trial import carry_out
from benchmarks.faults.verdict import Verdict, judge
from planbridge_scene.bddl import read_bddl

FEWEST_THINGS = 4


def run(seeds: range, args: argparse.Namespace, logs: Path) -> list[tuple[Verdict, Counter[str]]]:
    """The house stays as each task leaves it, until one fails or few things are left."""
    (folder := logs / f"from-{seeds[0]}").mkdir()
    results = []
    with running(folder, args.speed) as system:
        tasks = Tasks()
        for seed in seeds:
            system.instructor.find_bridge(START_SEC)
            dice = random.Random(seed)
            task, story = tasks.draw(dice, system.sim.truth()), system.witness.begin()
            mishaps = Mishaps(dice, system, task, story, args.faults)
            system.on_tick = mishaps.strike
            status = carry_out(system, task, story)
            verdict = judge(task, story, status, truth := system.sim.truth())
            results.append((verdict, mishaps.struck))
            account = f"seed {seed}: {task.text} {verdict}; unmet: {task.unmet(truth)}\n{story}\n"
            with (folder / "tasks.txt").open("a") as file:
                print(account, file=file)
            if verdict.breaches or (verdict.stayed_possible and not verdict.succeeded):
                print(account, file=sys.stderr, flush=True)
            if not verdict.succeeded or len(in_the_open(read_bddl(truth["bddl"]))) < FEWEST_THINGS:
                system.afresh()
                tasks = Tasks()
    return results
