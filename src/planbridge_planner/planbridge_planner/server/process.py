"""The planner as a process of its own."""

from __future__ import annotations

import asyncio
import logging
import resource
import signal
import sys
from dataclasses import replace

from planbridge_planner.planning.hazards import rules
from planbridge_planner.server.garbage import collect_garbage
from planbridge_planner.server.server import Planner
from planbridge_planner.server.settings import PlannerSettings

_OTHER_FILES = 100  # the database, handshakes, requests to a model

log = logging.getLogger(__name__)


async def serve_until_signalled(settings: PlannerSettings) -> None:
    """Raises SetupError or StoreError if the planner cannot start."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    sys.setswitchinterval(0.001)  # each hand-over to a thread waits this long for a busy event loop
    settings.check()
    rules()  # a faulty file of hazard rules shows now, and not at the first task
    robots = _make_room_for(settings.max_robots)
    planner = Planner(replace(settings, max_robots=robots))
    async with planner.listening() as url:
        log.info("planner listening at %s", url)
        if robots < settings.max_robots:
            log.warning("the limit on open files leaves room for %d robots; raise it with `ulimit -Hn`", robots)
        collecting = asyncio.create_task(collect_garbage(planner.count_robots))
        await stop.wait()
        collecting.cancel()
    log.info("planner stopped")


def _make_room_for(robots: int) -> int:
    """How many can be served. Each is an open file, of which a process is usually given 1,024 unless it asks."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = robots + _OTHER_FILES if most == resource.RLIM_INFINITY else min(robots + _OTHER_FILES, most)
    if 0 <= usual < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return max(files - _OTHER_FILES, 1)
