"""The CPU time from a text to its task program, beside that of the rules alone.

    ./run bench understanding

Each text is new to the planner, and its scene is not. Loading the words and the weights is left out.
"""

from __future__ import annotations

import argparse
import asyncio
import statistics
import time
from pathlib import Path

from benchmarks.scores import OWN, add_shared_argument, available, file_of
from evaluation.cases import read_cases
from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl

SETS = (*OWN, "errands/crowd", "alfred", "knowno", "rearrangement")
TEXTS = 120


async def seconds(scene: str, text: str) -> tuple[float, float]:
    """For the rules, and for everything."""
    robot = ImaginedRobot(read_bddl(scene), usual_skills())
    strategy = Symbolic(robot)
    context = ExecutionContext(robot, strategy.memory, strategy.belief)
    await strategy._look(context)
    reader, began = Reader(context), time.process_time()
    first = await reader.read(text)
    by_rules = time.process_time() - began
    await reader.reconsider(text, first)
    return by_rules, time.process_time() - began


async def table(shared: Path) -> None:
    names = available(SETS, shared)
    print("| Texts | Rules alone, median | All, median | Ratio | All, p95 |\n| --- | --- | --- | --- | --- |")
    for name in names:
        cases = [(it.scene, it.text) for it in read_cases(file_of(name, shared)) if isinstance(it.text, str)]
        await seconds(cases[0][0], "yeet something to cut string with over here")
        rules, whole = zip(*[await seconds(*it) for it in cases[:: len(cases) // TEXTS or 1]], strict=True)
        one, other, p95 = statistics.median(rules), statistics.median(whole), statistics.quantiles(whole, n=20)[-1]
        cells = f"{one * 1e3:.0f} ms | {other * 1e3:.0f} ms | {other / one:.1f} | {p95 * 1e3:.0f} ms"
        print(f"| `{name}` | {cells} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_shared_argument(parser)
    asyncio.run(table(parser.parse_args().shared))
