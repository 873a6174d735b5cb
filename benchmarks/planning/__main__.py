"""Planning time and plan length, beside Fast Downward and pymimir.

The peers are GPL, so they live in an environment of their own:

    python3 -m venv PEERS && PEERS/bin/pip install up-fast-downward==1.0.0 pymimir==0.13.63
    ./run bench planning --peers PEERS/bin/python
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
from pathlib import Path

from benchmarks.measuring.houses import APPLES_IN_THE_FRIDGE, house
from benchmarks.measuring.tables import NOT_MEASURED, print_table
from benchmarks.planning.solvers import PEERS, Case, Peers, Result, ours, peers_in

SIZES = ((10, 2), (100, 10), (1000, 10), (1000, 100), (10_000, 1000))  # things, and how many of them are to be moved
_HEADS = ["planbridge, ms", "Steps", *(head for peer in PEERS for head in (f"{peer}, ms", "Times ours", "Steps"))]


def beside(own: Result, peer: Result | None) -> list[object]:
    if peer is None:
        return [None] * 3
    figures = peer.cpu_sec * 1000, peer.cpu_sec / own.cpu_sec
    return [*figures, peer.length] if peer.length is not None else [*(f"over {it:,.0f}" for it in figures), "no plan"]


def house_row(things: int, moved: int, peers: Peers, limit_sec: int) -> list[object]:
    case = Case(f"{things} things", house(things, moved), APPLES_IN_THE_FRIDGE)
    own, theirs = ours(case), peers.solve(case, limit_sec)
    cells = [cell for name in PEERS for cell in beside(own, theirs.get(name))]
    return [things, moved, own.cpu_sec * 1000, own.length, *cells]


def behavior_row(name: str, own: list[Result], theirs: list[Result]) -> list[object]:
    """Steps are compared on the cases that both solve."""
    ratios = [peer.cpu_sec / we.cpu_sec for we, peer in zip(own, theirs, strict=True)]
    both = [(we.length, peer.length) for we, peer in zip(own, theirs, strict=True) if we.length and peer.length]
    solved = sum(result.length is not None for result in theirs)
    row: list[object] = [name, solved, 1000 * statistics.median(result.cpu_sec for result in theirs)]
    row += [statistics.median(ratios), min(ratios), sum(b for _, b in both) / sum(a for a, _ in both)]
    return [*row, sum(a < b for a, b in both), sum(a > b for a, b in both)]


def behavior(file: Path, peers: Peers, limit_sec: int) -> None:
    cases = [Case(case["id"], case["scene"], case["goal"]) for case in map(json.loads, file.read_text().splitlines())]
    results = [{"planbridge": ours(case), **peers.solve(case, limit_sec)} for case in cases]
    by_name = {name: [result[name] for result in results] for name in results[0]}
    heads = [f"{len(cases)} BEHAVIOR cases", "Solved", "Median, ms", "Times ours, median", "Times ours, least"]
    heads += ["Steps, times ours", "Ours is shorter", "Ours is longer"]
    print_table(heads, (behavior_row(name, by_name["planbridge"], theirs) for name, theirs in by_name.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--peers", metavar="PYTHON", default=os.environ.get("BENCH_PLANNERS"), help="or $BENCH_PLANNERS"
    )
    parser.add_argument("--behavior", metavar="FILE", type=Path, default=Path("../shared/data/behavior/cases.jsonl"))
    parser.add_argument("--limit-sec", type=int, default=5, help="a peer's processor time for one problem")
    options = parser.parse_args()
    if options.peers and not os.access(options.peers, os.X_OK):
        parser.error(f"{options.peers} is not a Python that can be run")
    with peers_in(options.peers) as peers:
        for name in (name for name in PEERS if name not in peers.installed):
            print(f"{name} is {NOT_MEASURED}: name a Python that has it in --peers; see --help.\n")
        print_table(["Things", "Moved", *_HEADS], (house_row(*size, peers, options.limit_sec) for size in SIZES))
        if PEERS[0] in peers.installed:
            start_up_sec = peers.start_up_sec(Case("start-up", house(*SIZES[0]), APPLES_IN_THE_FRIDGE))
            print(f"Run by its own command, {PEERS[0]} takes {1000 * start_up_sec:.0f} ms more for each problem.\n")
        if options.behavior.exists():
            behavior(options.behavior, peers, options.limit_sec)
        else:
            print(f"The BEHAVIOR cases are {NOT_MEASURED}: there is no {options.behavior}.")


if __name__ == "__main__":
    main()
