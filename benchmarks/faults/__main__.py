"""Seeded tasks for simulator, bridge and planner, under mixed faults. 1,000 tasks take about an hour on one core."""

from __future__ import annotations

import argparse
import math
import multiprocessing
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.faults.campaign import run
from benchmarks.faults.mishaps import KINDS
from benchmarks.faults.verdict import BREACHES
from benchmarks.measuring.tables import print_table

NEEDED_SHARE = 0.98


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--robots", type=int, default=2, help="how many houses run at once, each with its planner")
    parser.add_argument("--speed", type=float, default=100.0, help="of the simulation")
    parser.add_argument("--faults", nargs="*", choices=KINDS, default=list(KINDS))
    parser.add_argument("--keep", action="store_true", help="keep the logs in any case")
    args = parser.parse_args()
    logs = Path(tempfile.mkdtemp(prefix="planbridge-faults-"))
    print(f"The logs are in {logs}, and are kept if a target is missed.", file=sys.stderr)
    seeds = range(args.first_seed, args.first_seed + args.tasks)
    shares = [seeds[first :: args.robots] for first in range(min(args.robots, args.tasks))]
    with ProcessPoolExecutor(args.robots, multiprocessing.get_context("spawn")) as pool:
        runs = pool.map(partial(run, faults=args.faults, speed=args.speed, logs=logs), shares)
        results = [result for share in runs for result in share]

    verdicts, struck = [verdict for verdict, _ in results], sum((struck for _, struck in results), Counter())
    print_table(["Fault", "Times it struck"], [(kind, struck[kind]) for kind in args.faults])
    breaches = Counter(breach for verdict in verdicts for breach in verdict.breaches)
    possible, succeeded = sum(v.stayed_possible for v in verdicts), sum(v.succeeded for v in verdicts)
    rows = [("tasks", len(verdicts)), ("with a fault that struck", sum(bool(struck) for _, struck in results))]
    rows += [("that stayed possible", possible), ("that succeeded", succeeded)]
    print_table(["Count", ""], [*rows, *((breach, breaches[breach]) for breach in BREACHES)])
    if is_missed := bool(breaches) or succeeded < math.floor(NEEDED_SHARE * possible):
        print(f"Missed: each of the last four must be 0, and {NEEDED_SHARE:.0%} of the possible tasks must succeed.")
    elif succeeded == possible and not args.keep:
        shutil.rmtree(logs)
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
