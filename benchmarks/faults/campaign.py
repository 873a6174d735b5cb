"""A run of tasks in one house."""

from __future__ import annotations

import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks.faults.system import running
from benchmarks.faults.tasks import Tasks, in_the_open
from benchmarks.faults.trial import Trial, run_trial
from benchmarks.faults.verdict import Verdict
from planbridge_scene.bddl import read_bddl

FEWEST_THINGS = 4


def run(seeds: range, faults: list[str], speed: float, logs: Path) -> list[tuple[Verdict, Counter[str]]]:
    """The house stays as each task leaves it, until it is used up."""
    (folder := logs / f"from-{seeds[0]}").mkdir()
    results, tasks = [], Tasks()
    with running(folder, speed) as system, (folder / "tasks.txt").open("w") as log:
        for seed in seeds:
            trial = run_trial(system, tasks, random.Random(seed), faults)
            results.append((trial.verdict, trial.struck))
            for file in (log, *[sys.stderr] * trial.is_a_miss):
                print(f"seed {seed}: {trial}\n", file=file, flush=True)
            if is_used_up(trial):
                system.afresh()
                tasks = Tasks()
    return results


def is_used_up(trial: Trial) -> bool:
    return not trial.verdict.succeeded or len(in_the_open(read_bddl(trial.truth["bddl"]))) < FEWEST_THINGS
