"""What it costs to be subscribed to a camera and to TF."""

from __future__ import annotations

import asyncio
import contextlib
import time

from benchmarks.bridge.contenders import PICTURE_EVERY_SEC, Rosbridge
from benchmarks.bridge.stage import Stage
from benchmarks.measuring.processes import cpu_sec
from benchmarks.measuring.tables import ratio

HEADS = ["Load", "rosbridge forwards", "Pictures a second", "% of a core", "× floor", "× rosbridge"]
FORWARDED = {"every picture": 0, f"one in {PICTURE_EVERY_SEC} s": PICTURE_EVERY_SEC}
SETTLE_SEC, WINDOW_SEC = 1, 3


async def cpu_rows(stage: Stage, peer: Rosbridge | None) -> list[list[object]]:
    """All are subscribed to the same messages at the same time. The pictures are those that reach the floor."""
    pids = [contender.pid for contender in (stage.bridge, stage.floor, peer) if contender]

    async def counters() -> list[float]:
        return [(await stage.floor.ask("count"))[1]["frames"], *(100 * cpu_sec(pid) for pid in pids)]

    rows: list[list[object]] = []
    for forwarded, every_sec in FORWARDED.items():
        async with peer.subscribed(True, every_sec) if peer else contextlib.nullcontext():
            await asyncio.sleep(SETTLE_SEC)
            before, began = await counters(), time.monotonic()
            await asyncio.sleep(WINDOW_SEC)
            after, seconds = await counters(), time.monotonic() - began
        pictures, ours, floor, *theirs = ((new - old) / seconds for old, new in zip(before, after, strict=True))
        rows.append([stage.load.name, forwarded, round(pictures), ours, ours / floor, ratio(ours, sum(theirs))])
    return rows
