import asyncio
import gc
import weakref

from planbridge_planner.server import process


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_quiet_planner_collects_what_ended_tasks_leave(monkeypatch):
    monkeypatch.setattr(process, "_COLLECT_SEC", 0.001)

    async def leave_a_cycle():
        collected = asyncio.Event()
        weakref.finalize(Cycle(), collected.set)
        collecting = asyncio.create_task(process._collect_garbage())
        await asyncio.wait_for(collected.wait(), 30)
        collecting.cancel()

    gc.disable()  # as below the threshold
    try:
        asyncio.run(leave_a_cycle())
    finally:
        gc.enable()
