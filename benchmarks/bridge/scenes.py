"""From `get_env` to its reply."""

from __future__ import annotations

import asyncio
from statistics import median

from benchmarks.bridge.stage import Stage, pause, shows_everything

HEADS = ["Load", "Picture", "Median, ms", "× JPEG alone", "× floor", "Longest, ms"]
REQUESTS = 30
APART_SEC = 0.1  # so that, as in real use, each finds the middleware's queue full of unread pictures


async def scene_row(stage: Stage, picture: str) -> list[object]:
    ours, floor, jpeg = [], [], []
    for _ in range(REQUESTS):
        await asyncio.sleep(APART_SEC)
        await pause()
        seconds, scene = await stage.bridge.ask("get_env")
        if not shows_everything(scene, stage.load):
            raise RuntimeError("the bridge's scene lacks the picture or some of the things")
        ours.append(seconds)
        await pause()
        seconds, scene = await stage.floor.ask("get_env")
        floor.append(seconds)
        jpeg.append(scene["jpeg_sec"])
    usual = median(ours)
    return [stage.load.name, picture, 1000 * usual, usual / median(jpeg), usual / median(floor), 1000 * max(ours)]
