"""One planner process with 1, 1,000 and 10,000 robots: the wait for the first action, processor time and memory.

Every robot reports a changed scene every 10 s. Meanwhile one robot after another is given an instruction in words.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import itertools
import json
import random
import resource
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.fleet.robot import REPORT_EVERY_SEC, Robot
from benchmarks.measuring.houses import house
from benchmarks.measuring.planner import planner_process
from benchmarks.measuring.processes import cpu_sec, peak_memory_mb
from benchmarks.measuring.tables import percentile, print_table
from planbridge_protocol.session import REMEMBERED_REQUESTS

FLEETS = ("1x100x0", "1000x100x0", "10000x100x0", "1x1000x150", "1000x1000x150")
_INSTRUCTIONS_PER_SEC = 20
_CONNECTING_AT_ONCE = 100
_OLD_ROBOTS = 10


@dataclass(frozen=True)
class Figures:
    waits_sec: list[float]
    scenes_per_sec: float
    cores: float
    memory_mb: float


def scenes_of(things: int, picture_kb: int) -> list[str]:
    image = ["A" * 1000 * picture_kb] if picture_kb else []  # without a detector, the planner does not decode it
    return [json.dumps({"bddl": house(things, 10, seed), "image": image}) for seed in range(50)]


@asynccontextmanager
async def fleet(size: int, scenes: list[str]) -> AsyncIterator[tuple[int, list[Robot]]]:
    """The planner's process id and its robots."""
    robots: list[Robot] = []

    async def join(number: int) -> None:
        own: Iterator[str] = itertools.islice(itertools.cycle(scenes), number % len(scenes), None)
        robots.append(await Robot.connect(url, own))

    with planner_process() as (pid, url):
        try:
            for first in range(0, size, _CONNECTING_AT_ONCE):
                await asyncio.gather(*map(join, range(first, min(first + _CONNECTING_AT_ONCE, size))))
            await robots[0].first_action_sec()  # waits for the planner to load its vocabulary
            yield pid, robots
        finally:
            for robot in robots:
                robot.leave()


async def keep_reporting(robots: list[Robot], acknowledged: list[float]) -> None:
    """At random moments, as robots that do not know of each other do, and whether or not the planner keeps up."""

    async def report(robot: Robot) -> None:
        await robot.report()
        acknowledged.append(time.monotonic())

    chance, began, reports = random.Random(0), time.monotonic(), set[asyncio.Task[None]]()
    phases = sorted(chance.uniform(0, REPORT_EVERY_SEC) for _ in robots)
    for turn in itertools.count():
        for phase, robot in zip(phases, robots, strict=True):
            await asyncio.sleep(began + turn * REPORT_EVERY_SEC + phase - time.monotonic())
            reports.add(task := asyncio.create_task(report(robot)))
            task.add_done_callback(reports.discard)


async def measure(size: int, scenes: list[str], seconds: float) -> Figures:
    async with fleet(size, scenes) as (pid, robots):
        gc.collect()
        gc.disable()  # a pause of this process would count as the planner's
        chance, waits, acknowledged = random.Random(1), list[float](), list[float]()
        reporting = asyncio.create_task(keep_reporting(robots, acknowledged))
        began, spent = time.monotonic(), cpu_sec(pid)
        while time.monotonic() < began + seconds:
            waits.append(await chance.choice(robots).first_action_sec())
            await asyncio.sleep(began + len(waits) / _INSTRUCTIONS_PER_SEC - time.monotonic())
        reporting.cancel()
        gc.enable()
        seconds = time.monotonic() - began
        return Figures(waits, len(acknowledged) / seconds, (cpu_sec(pid) - spent) / seconds, peak_memory_mb(pid))


async def growth_kb() -> float:
    """What a robot adds once the planner remembers as many of its requests as it ever will."""

    async def age(robot: Robot) -> None:
        for _ in range(REMEMBERED_REQUESTS // 50):
            await asyncio.gather(*(robot.ask("action_feedback", '{"status": "success"}') for _ in range(50)))

    async with fleet(_OLD_ROBOTS + 3, scenes_of(100, 0)) as (pid, robots):
        await asyncio.gather(*map(age, robots[_OLD_ROBOTS:]))  # these fill the memory that is free already
        before = peak_memory_mb(pid)
        await asyncio.gather(*map(age, robots[:_OLD_ROBOTS]))
        return (peak_memory_mb(pid) - before) * 1024 / _OLD_ROBOTS


def rows(fleets: list[str], seconds: float) -> Iterator[list[object]]:
    alone: dict[tuple[int, int], Figures] = {}
    for size, things, picture_kb in (map(int, name.split("x")) for name in fleets):
        figures = asyncio.run(measure(size, scenes_of(things, picture_kb), seconds))
        one = alone.setdefault((things, picture_kb), figures) if size == 1 else alone.get((things, picture_kb))
        median, p99 = (1000 * percentile(figures.waits_sec, percent) for percent in (50, 99))
        slowdown = one and p99 / 1000 / percentile(one.waits_sec, 99)
        each_kb = (one and (figures.memory_mb - one.memory_mb) * 1024 / (size - 1)) if size > 1 else ""
        load = [size, things, picture_kb, figures.scenes_per_sec, len(figures.waits_sec)]
        yield [*load, median, p99, slowdown, 100 * figures.cores, figures.memory_mb, each_kb]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fleets", nargs="+", default=FLEETS, metavar="ROBOTSxTHINGSxPICTURE_KB")
    parser.add_argument("--seconds", type=float, default=15, help="for each fleet")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    heads = ["Robots", "Things", "Picture, kB", "Scenes/s", "Instructions", "First action, median ms", "p99, ms"]
    heads += ["p99, times one robot's", "CPU, % of a core", "Memory, MB", "Each robot, kB"]
    print_table(heads, rows(options.fleets, options.seconds))
    print(f"A robot that has sent {REMEMBERED_REQUESTS:,} requests or more adds {asyncio.run(growth_kb()):.0f} kB.")


if __name__ == "__main__":
    main()
