"""The planner as a process of its own."""

from __future__ import annotations

import asyncio
import gc
import logging
import resource
import signal
import sys
import time
from dataclasses import replace

from planbridge_planner.planning.hazards import rules
from planbridge_planner.server.server import Planner
from planbridge_planner.server.settings import PlannerSettings

_OTHER_FILES = 100  # the database, handshakes, requests to a model
_COLLECT_SEC = 30.0
_REST_PER_PAUSE = 1000  # a collection stops all robots, and takes longer the more there are

log = logging.getLogger(__name__)


async def serve_until_signalled(settings: PlannerSettings) -> None:
    """Raises SetupError or StoreError if the planner cannot start."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    gc.set_threshold(50_000)  # a scene is many small objects, so frequent collections cost much time
    sys.setswitchinterval(0.001)  # each hand-over to a thread waits this long for a busy event loop
    settings.check()
    rules()  # a faulty file of hazard rules shows now, and not at the first task
    robots = _make_room_for(settings.max_robots)
    async with Planner(replace(settings, max_robots=robots)).listening() as url:
        log.info("planner listening at %s", url)
        if robots < settings.max_robots:
            log.warning("the limit on open files leaves room for %d robots; raise it with `ulimit -Hn`", robots)
        collecting = asyncio.create_task(_collect_garbage())
        await stop.wait()
        collecting.cancel()
    log.info("planner stopped")


async def _collect_garbage() -> None:
    """Ended tasks and connections leave cycles, and a quiet planner would take hours to reach the threshold."""
    pause = 0.0
    while True:
        await asyncio.sleep(max(_COLLECT_SEC, _REST_PER_PAUSE * pause))
        began = time.thread_time()
        gc.collect()
        pause = time.thread_time() - began


def _make_room_for(robots: int) -> int:
    """How many can be served. Each is an open file, of which a process is usually given 1,024 unless it asks."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = robots + _OTHER_FILES if most == resource.RLIM_INFINITY else min(robots + _OTHER_FILES, most)
    if 0 <= usual < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return max(files - _OTHER_FILES, 1)
