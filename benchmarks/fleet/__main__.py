"""One planner or two, with up to 10,000 robots: the wait for the first action, processor time and memory.

Every robot reports a changed scene every 10 s. Meanwhile one robot after another is given an instruction in words.
Several planners share a PostgreSQL server, which this starts if it is installed: sudo apt install postgresql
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
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from benchmarks.fleet.robot import REPORT_EVERY_SEC, Robot
from benchmarks.measuring.houses import house
from benchmarks.measuring.planner import planner_process
from benchmarks.measuring.postgres import postgres_control, postgres_server
from benchmarks.measuring.processes import cpu_sec, family_cpu_sec, peak_memory_mb
from benchmarks.measuring.tables import percentile, print_table
from planbridge_protocol.session import REMEMBERED_REQUESTS

FLEETS = ("1x100x0", "1000x100x0", "10000x100x0", "1x1000x150", "1000x1000x150", "1x100x0x2", "10000x100x0x2")
HEADS = ["Robots", "Things", "Picture, kB", "Planners", "Scenes/s", "Instructions", "First action, median ms"]
HEADS += ["p99, ms", "p99, times one robot's", "Longest, ms", "CPU, % of a core", "PostgreSQL's", "Memory, MB"]
HEADS += ["Each robot, kB"]
_INSTRUCTIONS_PER_SEC = 20
_CONNECTING_AT_ONCE = 100
_OLD_ROBOTS = 10


class Shape(NamedTuple):
    robots: int
    things: int
    picture_kb: int
    planners: int = 1


class RunningFleet(NamedTuple):
    planner_pids: list[int]
    database_pids: list[int]
    robots: list[Robot]

    def cpu_sec(self) -> tuple[float, float]:
        """Of the planners, and of the database's server."""
        return sum(map(cpu_sec, self.planner_pids)), sum(map(family_cpu_sec, self.database_pids))

    def memory_mb(self) -> float:
        return sum(map(peak_memory_mb, self.planner_pids))


@dataclass(frozen=True)
class Figures:
    waits_sec: list[float]
    scenes_per_sec: float
    cores: float
    database_cores: float
    memory_mb: float


def scenes_of(things: int, picture_kb: int) -> list[str]:
    image = ["A" * 1000 * picture_kb] if picture_kb else []  # without a detector, the planner does not decode it
    return [json.dumps({"bddl": house(things, 10, seed), "image": image}) for seed in range(50)]


@asynccontextmanager
async def fleet(shape: Shape) -> AsyncIterator[RunningFleet]:
    """The robots are dealt out among the planners, as a proxy would."""
    size, scenes = shape.robots, scenes_of(shape.things, shape.picture_kb)
    robots: list[Robot] = []
    one_of_each: dict[int, Robot] = {}

    async def join(number: int) -> None:
        own: Iterator[str] = itertools.islice(itertools.cycle(scenes), number % len(scenes), None)
        robots.append(await Robot.connect(urls[planner := number % len(urls)], own))
        one_of_each[planner] = robots[-1]

    with ExitStack() as processes:
        control = postgres_control() if shape.planners > 1 else None
        database, url = processes.enter_context(postgres_server(control)) if control else (0, "")
        pids, urls = zip(*(processes.enter_context(planner_process(url)) for _ in range(shape.planners)), strict=True)
        try:
            for first in range(0, size, _CONNECTING_AT_ONCE):
                await asyncio.gather(*map(join, range(first, min(first + _CONNECTING_AT_ONCE, size))))
            for robot in one_of_each.values():
                await robot.first_action_sec()  # waits for its planner to load its vocabulary
            yield RunningFleet(list(pids), [database] if database else [], robots)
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


async def measure(shape: Shape, seconds: float) -> Figures:
    async with fleet(shape) as running:
        robots = running.robots
        gc.collect()
        gc.disable()  # a pause of this process would count as the planner's
        chance, waits, acknowledged = random.Random(1), list[float](), list[float]()
        reporting = asyncio.create_task(keep_reporting(robots, acknowledged))
        began, spent = time.monotonic(), running.cpu_sec()
        while time.monotonic() < began + seconds:
            waits.append(await chance.choice(robots).first_action_sec())
            await asyncio.sleep(began + len(waits) / _INSTRUCTIONS_PER_SEC - time.monotonic())
        reporting.cancel()
        gc.enable()
        seconds = time.monotonic() - began
        cores, database_cores = ((now - then) / seconds for then, now in zip(spent, running.cpu_sec(), strict=True))
        return Figures(waits, len(acknowledged) / seconds, cores, database_cores, running.memory_mb())


async def growth_kb() -> float:
    """What a robot adds once the planner remembers as many of its requests as it ever will."""

    async def age(robot: Robot) -> None:
        for _ in range(REMEMBERED_REQUESTS // 50):
            await asyncio.gather(*(robot.ask("action_feedback", '{"status": "success"}') for _ in range(50)))

    async with fleet(Shape(_OLD_ROBOTS + 3, 100, 0)) as running:
        robots = running.robots
        await asyncio.gather(*map(age, robots[_OLD_ROBOTS:]))  # these fill the memory that is free already
        before = running.memory_mb()
        await asyncio.gather(*map(age, robots[:_OLD_ROBOTS]))
        return (running.memory_mb() - before) * 1024 / _OLD_ROBOTS


def rows(shapes: list[Shape], seconds: float) -> Iterator[list[object]]:
    alone: dict[Shape, Figures] = {}
    for shape in shapes:
        size, things, picture_kb, planners = shape
        where = "1, SQLite" if planners == 1 else f"{planners}, PostgreSQL"
        if planners > 1 and not postgres_control():
            yield [size, things, picture_kb, where, *[None] * (len(HEADS) - 4)]
            continue
        figures = asyncio.run(measure(shape, seconds))
        one = alone.setdefault(shape, figures) if size == 1 else alone.get(shape._replace(robots=1))
        median, p99, longest = (1000 * percentile(figures.waits_sec, percent) for percent in (50, 99, 100))
        slowdown = one and p99 / 1000 / percentile(one.waits_sec, 99)
        each_kb = (one and (figures.memory_mb - one.memory_mb) * 1024 / (size - 1)) if size > 1 else ""
        load = [size, things, picture_kb, where, figures.scenes_per_sec, len(figures.waits_sec)]
        shares = [100 * figures.cores, 100 * figures.database_cores if planners > 1 else ""]
        yield [*load, median, p99, slowdown, longest, *shares, figures.memory_mb, each_kb]


def shape(text: str) -> Shape:
    return Shape(*map(int, text.split("x")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fleets", nargs="+", type=shape, metavar="ROBOTSxTHINGSxPICTURE_KB[xPLANNERS]")
    parser.add_argument("--seconds", type=float, default=15, help="for each fleet")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print_table(HEADS, rows(options.fleets or list(map(shape, FLEETS)), options.seconds))
    if not options.fleets:
        print(f"A robot that has sent {REMEMBERED_REQUESTS:,} requests or more adds {asyncio.run(growth_kb()):.0f} kB.")


if __name__ == "__main__":
    main()
