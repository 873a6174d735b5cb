"""Memory, threads and file handles of bridge and planner, over half an hour of tasks and faults."""

from __future__ import annotations

import argparse
import itertools
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.faults.campaign import is_used_up
from benchmarks.faults.fault_injection import KINDS
from benchmarks.faults.house import DRAWER, FRIDGE
from benchmarks.faults.system import System, running
from benchmarks.faults.trial import run_trial
from benchmarks.faults.verdict import STOPPED
from benchmarks.measuring.tables import print_table

FAULTS = [kind for kind in KINDS if "killed" not in kind and kind != STOPPED]  # a new process would hide a leak
WATCHED = ("bridge", "planner")
PARTS = 6  # of the run, each with its median
SEEING_SEC = 2
# By how much the last part may exceed the third. Caches and pools fill before that.
ALLOWED_GROWTH = {"memory (MB)": 2.0, "threads": 1, "file handles": 1}


def use_of(pid: int) -> dict[str, float]:
    status = dict(re.findall(r"(VmRSS|Threads):\s*(\d+)", Path(f"/proc/{pid}/status").read_text()))
    figures = int(status["VmRSS"]) / 1024, int(status["Threads"]), len(os.listdir(f"/proc/{pid}/fd"))
    return dict(zip(ALLOWED_GROWTH, figures, strict=True))


def tidy_up(system: System) -> None:
    """A person puts everything back, where the robot can see it happen."""
    for _ in range(2):
        for door in (FRIDGE, DRAWER):
            system.sim.do("set_door", name=door, opening=1)
        time.sleep(SEEING_SEC)
        system.sim.do("reset")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--speed", type=float, default=40.0, help="of the simulation")
    args = parser.parse_args()
    samples: dict[tuple[str, str], list[list[float]]] = {
        (name, measure): [[] for _ in range(PARTS)] for name in WATCHED for measure in ALLOWED_GROWTH
    }
    outcomes = Counter[str]()
    with tempfile.TemporaryDirectory(prefix="planbridge-soak-") as folder, running(Path(folder), args.speed) as system:
        began = time.monotonic()
        for seed in itertools.count(1):
            trial = run_trial(system, random.Random(seed), ["plain"], FAULTS)
            if (part := int((time.monotonic() - began) / (60 * args.minutes) * PARTS)) >= PARTS:
                break
            outcomes.update(["tasks", *["succeeded"] * trial.verdict.succeeded, *trial.verdict.breaches])
            if trial.is_a_miss:
                print(f"seed {seed}: {trial}\n", file=sys.stderr, flush=True)
            for name in WATCHED:
                for measure, figure in use_of(system.processes[name].pid).items():
                    samples[name, measure][part].append(figure)
            if is_used_up(trial):
                tidy_up(system)

    if not all(part for parts in samples.values() for part in parts):
        parser.error("the run was too short for a task to end in each of its parts")
    medians = {key: [median(part) for part in parts] for key, parts in samples.items()}
    ends = [f"to {args.minutes * (part + 1) / PARTS:g} min" for part in range(PARTS)]
    print_table(["Median", *ends], ([" ".join(key), *(f"{m:.4g}" for m in parts)] for key, parts in medians.items()))
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    grown = [" ".join(key) for key, parts in medians.items() if parts[-1] - parts[2] > ALLOWED_GROWTH[key[1]]]
    if grown:
        print(f"Not flat: {', '.join(grown)}")
    return int(bool(grown))


if __name__ == "__main__":
    sys.exit(main())
