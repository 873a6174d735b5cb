import asyncio
import gc
import sys
import weakref

import pytest

from planbridge_planner.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_our_collections(monkeypatch):
    monkeypatch.setattr(garbage, "_YOUNG_SEC", 0.001)
    monkeypatch.setattr(garbage, "_CHECK_SEC", 0)
    thresholds = gc.get_threshold()
    gc.disable()
    yield
    gc.set_threshold(*thresholds)
    gc.enable()


async def collected(cycles):
    gone = asyncio.Event()
    weakref.finalize(cycles.pop(), gone.set)
    await asyncio.wait_for(gone.wait(), 30)


async def an_old_cycle():
    """It has outlived a collection."""
    old = [Cycle()]
    await collected([Cycle()])
    return old


def while_collecting(story, robots):
    async def run():
        collecting = asyncio.create_task(garbage.collect_garbage(lambda: robots))
        await asyncio.sleep(0)
        await story()
        collecting.cancel()

    asyncio.run(run())


def test_a_quiet_planner_collects_what_ended_tasks_leave(monkeypatch):
    monkeypatch.setattr(garbage, "_REST_PER_PAUSE", 0)

    async def story():
        await collected(await an_old_cycle())

    while_collecting(story, robots=1)


def test_a_fleets_old_objects_are_left_alone_until_its_memory_has_doubled(monkeypatch):
    async def story():
        old = weakref.ref((await an_old_cycle())[0])
        await collected([Cycle()])
        assert old()
        blocks = sys.getallocatedblocks()
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: 3 * blocks)
        await collected([old()])

    while_collecting(story, robots=10_000)
