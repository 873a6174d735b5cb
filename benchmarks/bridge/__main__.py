"""The bridge's delays and CPU, beside the least script that does the same and beside rosbridge.

To measure rosbridge too, start it on this machine, in a ROS domain that no robot uses:

    export ROS_DOMAIN_ID=77 ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
    ros2 launch rosbridge_server rosbridge_websocket_launch.xml address:=127.0.0.1 send_action_goals_in_new_thread:=true
    ROSBRIDGE_URL=ws://127.0.0.1:9090 ./run bench bridge
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import os
import random
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from statistics import median
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from benchmarks.bridge.contenders import PATIENCE_SEC, Rosbridge, Skill
from benchmarks.bridge.loads import LOADS
from benchmarks.bridge.stage import Stage, shows_everything, staged
from benchmarks.measuring.processes import cpu_sec, listener_of
from benchmarks.measuring.tables import percentile, print_table, ratio
from planbridge.domain import loopback_only, private_domain

WARM_UP_TRIALS = 3
PAUSE_SEC = (0.004, 0.009)  # before each frame; random, so that no contender keeps step with TF or the camera
PICTURE_EVERY_SEC = 10  # as the bridge sends its scene unasked
LOST_SEC = 0.1
CPU_SEC = 3
SCENES = 30

Row = list[object]


@dataclass
class Rows:
    goal: list[Row] = field(default_factory=list)
    cancel: list[Row] = field(default_factory=list)
    cpu: list[Row] = field(default_factory=list)
    scene: list[Row] = field(default_factory=list)


async def drive(stage: Stage, contender: Skill | Rosbridge) -> tuple[float, float]:
    """The seconds from a frame to its goal at the server, and from an interrupt to its cancel there."""
    await asyncio.sleep(random.uniform(*PAUSE_SEC))
    sent = await contender.start()
    to_goal = await stage.arrival("goal") - sent
    await asyncio.sleep(random.uniform(*PAUSE_SEC))
    sent, cancel = await contender.interrupt(), asyncio.create_task(stage.arrival("cancel"))
    # rosbridge drops a cancel that comes before it has seen the acceptance. That is not held against it.
    while isinstance(contender, Rosbridge) and not (await asyncio.wait([cancel], timeout=LOST_SEC))[0]:
        sent = await contender.interrupt()
    to_cancel = await cancel - sent
    await contender.stopped()
    return to_goal, to_cancel


async def measure_delays(stage: Stage, peer: Rosbridge | None, trials: int, rows: Rows) -> None:
    contenders: dict[str, Skill | Rosbridge] = {
        "action": Skill(stage.bridge, "drive(3)", stage.load.list_length, "action_feedback"),
        "navigate": Skill(stage.bridge, "navigate(door)", stage.load.list_length, "action_feedback"),
        "floor": Skill(stage.floor, "drive(3)", stage.load.list_length, None),
        **({"peer": peer} if peer else {}),
    }
    seconds = defaultdict(list)
    async with peer.subscribed(bool(stage.load.camera), PICTURE_EVERY_SEC) if peer else contextlib.nullcontext():
        for _ in range(WARM_UP_TRIALS + trials):
            for name in random.sample(list(contenders), len(contenders)):
                seconds[name].append(await asyncio.wait_for(drive(stage, contenders[name]), PATIENCE_SEC))

    def row(skill: str, leg: int) -> Row:
        cells: Row = [stage.load.name, skill]
        for percent in (50, 99):
            ms = {
                name: 1000 * percentile([s[leg] for s in seconds[name][WARM_UP_TRIALS:]], percent) for name in seconds
            }
            cells += [ms[skill], ratio(ms[skill], ms["floor"]), ratio(ms[skill], ms.get("peer"))]
        return cells

    rows.goal += [row("action", 0), row("navigate", 0)]
    rows.cancel += [row("action", 1), row("navigate", 1)]


async def shares_of_a_core(pids: list[int]) -> list[float]:
    began, before = time.monotonic(), [cpu_sec(pid) for pid in pids]
    await asyncio.sleep(CPU_SEC)
    return [100 * (cpu_sec(pid) - then) / (time.monotonic() - began) for pid, then in zip(pids, before, strict=True)]


async def measure_cpu(stage: Stage, peer: Rosbridge | None, rows: Rows) -> None:
    """All subscribe to the same messages at the same time."""
    assert stage.bridge.pid and stage.floor.pid
    pids = [stage.bridge.pid, stage.floor.pid, *([peer.pid] if peer and peer.pid else [])]
    for forwarded, every_sec in (("every picture", 0), (f"one in {PICTURE_EVERY_SEC} s", PICTURE_EVERY_SEC)):
        async with peer.subscribed(True, every_sec) if peer else contextlib.nullcontext():
            await asyncio.sleep(1)
            frames = -(await stage.floor.ask("count"))[1]["frames"]
            ours, floor, *theirs = await shares_of_a_core(pids)
            frames += (await stage.floor.ask("count"))[1]["frames"]
        against_peer = ratio(ours, theirs[0] if theirs else None)
        rows.cpu.append([stage.load.name, round(frames / CPU_SEC), forwarded, ours, ours / floor, against_peer])


async def measure_scenes(stage: Stage, picture: str, rows: Rows) -> None:
    """As in real use, each request finds the middleware's queue full of pictures that have not been read."""
    ours, floor, jpeg = [], [], []
    for _ in range(SCENES):
        await asyncio.sleep(random.uniform(0.1, 0.13))
        seconds, scene = await stage.bridge.ask("get_env")
        if not shows_everything(scene, stage.load):
            raise RuntimeError("the bridge's scene lacks the picture or some of the things")
        ours.append(seconds)
        await asyncio.sleep(random.uniform(*PAUSE_SEC))
        seconds, scene = await stage.floor.ask("get_env")
        floor.append(seconds)
        jpeg.append(scene["jpeg_sec"])
    usual = median(ours)
    rows.scene.append(
        [stage.load.name, picture, 1000 * usual, usual / median(jpeg), usual / median(floor), 1000 * max(ours)]
    )


@contextlib.asynccontextmanager
async def rosbridge_at(url: str | None) -> AsyncIterator[Rosbridge | None]:
    if not url:
        yield None
        return
    async with connect(url, max_size=None, compression=None, ping_interval=None) as socket:
        yield Rosbridge(socket, listener_of(urlsplit(url).port or 80))


async def measure(loads: list[str], url: str | None, trials: int) -> Rows:
    rows = Rows()
    for name in loads:
        load = LOADS[name]
        print(f"measuring with {load.name}", file=sys.stderr)
        async with staged(name) as stage, rosbridge_at(url) as peer:
            if load.things:
                await measure_scenes(stage, "shrunk, as by default", rows)
            elif load.camera:
                await measure_cpu(stage, peer, rows)
            if load.things <= LOADS["things"].things:
                await measure_delays(stage, peer, trials, rows)
        if load.things and load.camera:
            async with staged(name, image_size=load.camera[0]) as stage:
                await measure_scenes(stage, "whole", rows)
    return rows


def report(rows: Rows) -> None:
    delays = ["Load", "Skill", "Median, ms", "× floor", "× rosbridge", "p99, ms", "× floor", "× rosbridge"]
    cpu = ["Load", "Pictures a second", "rosbridge forwards", "% of a core", "× floor", "× rosbridge"]
    scenes = ["Load", "Picture", "Median, ms", "× JPEG alone", "× floor", "Longest, ms"]
    for title, heads, table in (
        ("From an `actions` frame to the goal at the server", delays, rows.goal),
        ("From an interrupt to the cancel at the server", delays, rows.cancel),
        ("CPU of the bridge's process", cpu, rows.cpu),
        ("From `get_env` to its reply", scenes, rows.scene),
    ):
        if table:
            print(f"{title}:\n")
            print_table(heads, table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=200, help="of each contender under each load (default: 200)")
    parser.add_argument("--loads", nargs="+", choices=LOADS, default=list(LOADS), help="only these")
    args, url = parser.parse_args(), os.environ.get("ROSBRIDGE_URL")
    with contextlib.nullcontext(loopback_only()) if url else private_domain() as domain:
        os.environ.update(domain, no_proxy="127.0.0.1,localhost", PLANBRIDGE_TOKEN="")
        report(asyncio.run(measure(args.loads, url, args.trials)))
    if not url:
        print("rosbridge was not measured: `./run bench bridge --help` says how to start it and give its address.")


if __name__ == "__main__":
    main()
