"""Metres driven to tidy ten things and to search a home, beside the best order by distances on the map.

The real planner is given the scene by the bridge's own perception. A judge with code of its own measures the paths, and
finds the best order of the same stops by Held-Karp.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

from benchmarks.measuring.tables import NOT_MEASURED, print_table
from benchmarks.routes import homes
from benchmarks.routes.judge import Paths
from benchmarks.routes.tasks import ABSENT, COUNTING, PRESENT, TIDYING, Trial, counting, searches, tidying

TARGET, TIDYINGS = 1.1, 2


def trials_in(some: Iterable[homes.Home], seed: int, has_map: bool) -> Iterator[Trial]:
    for home in some:
        paths, dice = Paths(home.floor_map), random.Random(f"{seed} {home.name}")
        yield from (tidying(home, paths, dice, has_map) for _ in range(TIDYINGS))
        yield from searches(home, paths, dice, has_map)
        yield counting(home, paths, dice, has_map)


def row(task: str, where: str, trials: list[Trial]) -> list[object]:
    ratios = [trial.metres / trial.best for trial in trials]
    metres = mean(trial.metres for trial in trials), mean(trial.best for trial in trials)
    return [task, where, len(trials), *metres, mean(ratios), max(ratios), f"{mean(it <= TARGET for it in ratios):.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=200, help="the planner was tuned on 0 and 100 (200)")
    parser.add_argument("--plans", type=int, default=10, help="generated floor plans (10)")
    parser.add_argument("--maps", type=Path, default=Path("../shared/data/maps"), help="a folder of Nav2 maps")
    parser.add_argument("--no-map", action="store_true", help="the robot gives positions, and no distances")
    parser.add_argument("--whole-robot", action="store_true", help="three tasks in the built-in simulator instead")
    args = parser.parse_args()
    if args.whole_robot:
        from benchmarks.routes.whole_robot import TASKS, driven  # only this needs ROS

        return print_table(["Task", "Ended as", "Metres", "Simulated seconds"], [driven(*task) for task in TASKS])
    groups = {
        "Simulator's worlds": homes.simulated(),
        "Generated plans": map(homes.generated, range(args.seed, args.seed + args.plans)),
        "Real maps": homes.mapped(args.maps, args.seed),
    }
    found = {where: list(trials_in(some, args.seed, not args.no_map)) for where, some in groups.items()}
    if not found["Real maps"]:
        print(f"Real maps are {NOT_MEASURED}: there are none in {args.maps}.\n")
    found["All"] = [trial for trials in found.values() for trial in trials]
    cells = {
        (task, where): [it for it in found[where] if it.task == task]
        for task in (TIDYING, COUNTING, ABSENT, PRESENT)
        for where in found
    }
    heads = ["Task", "Homes", "Trials", "Metres", "Best", "Ratio, mean", "Worst", "Within 10%"]
    print_table(heads, (row(*key, trials) for key, trials in cells.items() if trials))
    notes = dict.fromkeys((trial.task, name) for trial in found["All"] for name in trial.notes)
    groups_run = [where for where in found if found[where]]
    means = (
        [task, name, *(mean(it.notes[name] for it in cells[task, where]) for where in groups_run)]
        for task, name in notes
    )
    print_table(["Task", "Also, on average", *groups_run], means)


if __name__ == "__main__":
    main()
