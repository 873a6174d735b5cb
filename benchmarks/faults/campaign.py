"""A run of tasks in one house."""

from __future__ import annotations

import random
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from benchmarks.faults.house import in_the_open
from benchmarks.faults.system import running
from benchmarks.faults.trial import Trial, run_trial
from benchmarks.faults.verdict import Verdict

FEWEST_THINGS = 4


@dataclass(frozen=True)
class Result:
    """What the tables need of a trial."""

    kind: str
    sensing: str
    verdict: Verdict
    struck: Counter[str]


def run(seeds: range, sensing: str, kinds: list[str], faults: list[str], speed: float, logs: Path) -> list[Result]:
    """The house stays as each task leaves it, until it is used up."""
    (folder := logs / f"from-{seeds[0]}-{sensing}").mkdir()
    results = []
    with running(folder, speed, sensing) as system:
        for seed in seeds:
            trial = run_trial(system, random.Random(seed), kinds, faults)
            results.append(Result(trial.kind, sensing, trial.verdict, trial.struck))
            print(f"seed {seed}: {trial.verdict}\n", file=system.log)
            if trial.is_a_miss:
                print(f"seed {seed}, {sensing}: {trial}", file=sys.stderr, flush=True)
            if is_used_up(trial) and seed != seeds[-1]:
                system.afresh()
    return results


def is_used_up(trial: Trial) -> bool:
    return trial.is_a_miss or bool(trial.truth["held"]) or len(in_the_open(trial.truth)) < FEWEST_THINGS
