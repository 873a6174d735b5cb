"""The CPU time from a text to its task program, beside that of the rules alone.

    ./run bench understanding ../shared

Each text is new to the planner, and its scene is not. Loading the words and the weights is left out.
"""

from __future__ import annotations

import argparse
import asyncio
import statistics
import time
from pathlib import Path

from benchmarks.scores import read_cases
from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl

SETS = ("errands/crowd.jsonl", "alfred/cases.jsonl", "knowno/cases.jsonl", "rearrangement/cases.jsonl")
TEXTS = 120


async def seconds(case: dict[str, str]) -> tuple[float, float]:
    """For the rules, and for everything."""
    robot = ImaginedRobot(read_bddl(case["scene"]), usual_skills())
    strategy = Symbolic(robot)
    context = ExecutionContext(robot, strategy.memory, strategy.belief)
    await strategy._look(context)
    reader, began = Reader(context), time.process_time()
    first = await reader.read(case["text"])
    by_rules = time.process_time() - began
    await reader.reconsider(case["text"], first)
    return by_rules, time.process_time() - began


async def table(shared: Path) -> None:
    print("| Texts | Rules alone, median | All, median | Ratio | All, p95 |\n| --- | --- | --- | --- | --- |")
    for name in SETS:
        cases = read_cases(shared / "data" / name)
        await seconds(cases[0] | {"text": "yeet something to cut string with over here"})
        rules, whole = zip(*[await seconds(it) for it in cases[:: len(cases) // TEXTS or 1]], strict=True)
        one, other, p95 = statistics.median(rules), statistics.median(whole), statistics.quantiles(whole, n=20)[-1]
        cells = f"{one * 1e3:.0f} ms | {other * 1e3:.0f} ms | {other / one:.1f} | {p95 * 1e3:.0f} ms"
        print(f"| `{Path(name).parts[0]}` | {cells} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with data/")
    asyncio.run(table(parser.parse_args().shared))
