"""The checkers' verdicts on each set of cases, with the third that is set aside reported apart.

    ./run bench scores                      our own sets, and the public ones if ../shared is there
    ./run bench scores --cases FILE         a file of your own, with the reason for each failure

A case is set aside if the SHA-256 of its id is divisible by three. Its failures are not shown.
"""

from __future__ import annotations

import argparse
import asyncio
import hashlib
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from websockets.exceptions import WebSocketException

from benchmarks.measuring.planner import planner_process
from evaluation.cases import OWN_SETS, read_cases
from evaluation.playing import judge
from evaluation.trial import Judgement

OWN = ("instructions", "errands/base")
PUBLIC = ("behavior", "behavior --slip 0.2", "alfred", "huric", "saycan", "rearrangement", "knowno", "tidybot")
PUBLIC += ("home_assistant", "errands/league", "errands/crowd")
SHARED = Path(__file__).resolve().parents[2] / "shared"


def file_of(name: str, shared: Path) -> Path:
    return (OWN_SETS if name in OWN else shared / "data") / (f"{name}.jsonl" if "/" in name else f"{name}/cases.jsonl")


def add_shared_argument(parser: argparse.ArgumentParser) -> None:
    def folder(name: str) -> Path:
        return Path(name) if Path(name, "data").is_dir() else parser.error(f"{name} has no folder data/")

    parser.add_argument(
        "shared", type=folder, nargs="?", default=SHARED, help="the folder with the public sets in data/"
    )


def available(names: Iterable[str], shared: Path) -> list[str]:
    """Says which sets are left out."""
    missing = [] if shared.is_dir() else [name for name in names if name not in OWN]
    if missing:
        print(f"There is no {shared}, so these public sets are left out: {', '.join(missing)}\n")
    return [name for name in names if name not in missing]


def is_set_aside(case_id: str) -> bool:
    return int(hashlib.sha256(case_id.encode()).hexdigest(), 16) % 3 == 0


def cell(judgements: Iterable[Judgement]) -> str:
    grades = [judgement.grade for judgement in judgements]
    passed, wrong, count = grades.count("passed"), grades.count("wrong"), len(grades)
    return f"{passed}/{count} ({passed / count:.1%}), {wrong} wrong ({wrong / count:.1%})"


def table(shared: Path, url: str) -> None:
    names = available(OWN + PUBLIC, shared)
    print("| Set | All | Worked with | Set aside |\n| --- | --- | --- | --- |")
    for row in names:
        name, _, slip = row.partition(" --slip ")
        judged = asyncio.run(judge(read_cases(file_of(name, shared)), url, slip=float(slip or 0)))
        seen, aside = ([it for key, it in judged.items() if is_set_aside(key) == part] for part in (False, True))
        print(f"| `{row}` | {cell(judged.values())} | {cell(seen)} | {cell(aside)} |", flush=True)


def failures(file: Path, url: str) -> None:
    judged = asyncio.run(judge(read_cases(file), url))
    for case_id, judgement in judged.items():
        if judgement.grade != "passed":
            print(f"{judgement.grade} {case_id}: {judgement.reason}")
    print(f"{file}: {cell(judged.values())}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_shared_argument(parser)
    parser.add_argument("--cases", metavar="FILE", type=Path, help="play only this file; see evaluation/cases.py")
    parser.add_argument("--url", help="judge this planner, with the token in PLANBRIDGE_TOKEN, and start none")
    options = parser.parse_args()
    try:
        with nullcontext((0, options.url)) if options.url else planner_process() as (_, url):
            failures(options.cases, url) if options.cases else table(options.shared, url)
    except (OSError, ValueError, LookupError, WebSocketException) as error:
        parser.exit(2, f"{error}\n")
