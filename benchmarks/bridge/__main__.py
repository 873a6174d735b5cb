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
import signal
import sys
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from benchmarks.bridge import cpu, delays, scenes
from benchmarks.bridge.contenders import Rosbridge
from benchmarks.bridge.loads import LOADS
from benchmarks.bridge.stage import staged
from benchmarks.measuring.processes import listener_of
from benchmarks.measuring.tables import print_table
from planbridge.domain import loopback_only, private_domain

PARTS = ["delays", "cpu", "get_env", "get_env-whole"]


@contextlib.asynccontextmanager
async def rosbridge_at(url: str | None) -> AsyncIterator[Rosbridge | None]:
    if not url:
        yield None
        return
    if (pid := listener_of(urlsplit(url).port or 80)) is None:
        sys.exit(f"no process of yours on this machine listens on the port of ROSBRIDGE_URL, {url}")
    async with connect(url, max_size=None, compression=None, ping_interval=None) as socket:
        yield Rosbridge(socket, pid)


async def measure(loads: list[str], parts: list[str], url: str | None, trials: int) -> None:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)  # so that the stage is taken down
    goals, cancels, shares, replies = [], [], [], []
    for name in loads:
        load = LOADS[name]
        print(f"measuring with {load.name}", file=sys.stderr)
        async with rosbridge_at(url) as peer, staged(name) as stage:
            if load.things and "get_env" in parts:
                replies.append(await scenes.scene_row(stage, "shrunk, as by default"))
            if load.camera and not load.things and "cpu" in parts:
                shares += await cpu.cpu_rows(stage, peer)
            if load.list_length and "delays" in parts:
                to_goal, to_cancel = await delays.delay_rows(stage, peer, trials)
                goals += to_goal
                cancels += to_cancel
        if load.things and load.camera and "get_env-whole" in parts:
            async with staged(name, image_size=load.camera[0]) as stage:
                replies.append(await scenes.scene_row(stage, "whole"))
    for title, heads, rows in (
        ("From an `actions` frame to the goal at the server", delays.HEADS, goals),
        ("From an interrupt to the cancel at the server", delays.HEADS, cancels),
        ("CPU of the bridge's process", cpu.HEADS, shares),
        ("From `get_env` to its reply", scenes.HEADS, replies),
    ):
        if rows:
            print(f"{title}:\n")
            print_table(heads, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=150, help="of each contender under each load (default: 150)")
    parser.add_argument("--loads", nargs="+", choices=LOADS, default=list(LOADS), help="only these")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="only these")
    args, url = parser.parse_args(), os.environ.get("ROSBRIDGE_URL")
    if args.trials < 1:
        parser.error("--trials must be at least 1")
    with contextlib.nullcontext(loopback_only()) if url else private_domain() as domain:
        os.environ.update(domain, no_proxy="127.0.0.1,localhost", PLANBRIDGE_TOKEN="")
        asyncio.run(measure(args.loads, args.parts, url, args.trials))
    if not url:
        print("rosbridge was not measured: `./run bench bridge --help` says how to start it and give its address.")


if __name__ == "__main__":
    main()
