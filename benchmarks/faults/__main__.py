"""Seeded tasks and questions for simulator, bridge and planner, under mixed faults."""

from __future__ import annotations

import argparse
import itertools
import math
import multiprocessing
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.faults import fault_injection, tasks
from benchmarks.faults.campaign import Result, run
from benchmarks.faults.verdict import BREACHES
from benchmarks.measuring.tables import print_table

NEEDED_SHARE = 0.98
SENSING = ["room", "camera"]
LONGEST_RUN = 25  # tasks in one house, so that the slower runs are shared out among the cores


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--robots", type=int, default=5, help="how many houses run at once, each with its planner")
    parser.add_argument("--speed", type=float, default=100.0, help="of the simulation")
    parser.add_argument("--sensing", nargs="+", choices=SENSING, default=SENSING, help="the runs take turns")
    parser.add_argument("--kinds", nargs="+", choices=tasks.KINDS, default=list(tasks.KINDS), help="of task")
    parser.add_argument("--faults", nargs="*", choices=fault_injection.KINDS, default=list(fault_injection.KINDS))
    parser.add_argument("--keep", action="store_true", help="keep the logs in any case")
    args = parser.parse_args()
    logs = Path(tempfile.mkdtemp(prefix="planbridge-faults-"))
    print(f"The logs are in {logs}, and are kept if a target is missed.", file=sys.stderr)
    seeds = range(args.first_seed, args.first_seed + args.tasks)
    length = min(math.ceil(args.tasks / args.robots), LONGEST_RUN)
    shares = [seeds[first : first + length] for first in range(0, args.tasks, length)]
    one_run = partial(run, kinds=args.kinds, faults=args.faults, speed=args.speed, logs=logs)
    with ProcessPoolExecutor(args.robots, multiprocessing.get_context("spawn")) as pool:
        results = [result for share in pool.map(one_run, shares, itertools.cycle(args.sensing)) for result in share]

    struck = sum((result.struck for result in results), Counter[str]())
    print_table(["Fault", "Times it struck"], [(kind, struck[kind]) for kind in args.faults])
    groups = {kind: [r for r in results if r.kind == kind] for kind in tasks.KINDS}
    groups |= {f"{sensing} sensing": [r for r in results if r.sensing == sensing] for sensing in args.sensing}
    rows = [(name, *_counts(group)) for name, group in (groups | {"all together": results}).items() if group]
    print_table(["Kind", "Tasks", "With a fault that struck", "Stayed possible", "Succeeded"], rows)
    breaches = Counter(breach for result in results for breach in result.verdict.breaches)
    print_table(["Breach", "Count"], [(breach, breaches[breach]) for breach in BREACHES])
    _, _, possible, succeeded = _counts(results)
    if is_missed := bool(breaches) or succeeded < math.floor(NEEDED_SHARE * possible):
        print(f"Missed: each breach must count 0, and {NEEDED_SHARE:.0%} of the possible tasks must succeed.")
    elif succeeded == possible and not args.keep:
        shutil.rmtree(logs)
    return int(is_missed)


def _counts(results: list[Result]) -> tuple[int, int, int, int]:
    verdicts = [result.verdict for result in results]
    possible, succeeded = sum(v.stayed_possible for v in verdicts), sum(v.succeeded for v in verdicts)
    return len(results), sum(bool(result.struck) for result in results), possible, succeeded


if __name__ == "__main__":
    sys.exit(main())
