"""The database, off the event loop. What piles up is done together, so that a fleet shares each wait for the disk."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from planbridge_planner.store.database import Database, Result, Rows

STALLED_SEC = 10.0
_MAX_JOBS = 500  # in one transaction


@dataclass(frozen=True)
class _Job:
    work: Callable[[Database], Any]
    writes_to: str | None
    result: asyncio.Future[Any]


class BatchedDatabase:
    """Runs reads and writes on one worker thread, in batches of all that have come meanwhile."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[_Job] = []
        self._working: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[Database], Result]) -> Result:
        result: Result = await self._submit(work, None)
        return result

    async def write(self, row: str, statement: str, *values: object) -> Rows:
        """`row` names what is written. Planners that all write in the order of these names cannot deadlock."""
        rows: Rows = await self._submit(lambda database: database.execute(statement, values), row)
        return rows

    def close(self) -> None:
        if self._working:
            self._working.cancel()
        self._database.cut()
        self._thread.shutdown()
        self._database.close()

    def _submit(self, work: Callable[[Database], Any], writes_to: str | None) -> asyncio.Future[Any]:
        job = _Job(work, writes_to, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work_off())
        return job.result

    async def _work_off(self) -> None:
        """After a failure, all that was waiting fails with it, rather than wait as long again."""
        while self._waiting:
            jobs, self._waiting = sorted(self._waiting, key=lambda job: job.writes_to or ""), []
            try:
                for start in range(0, len(jobs), _MAX_JOBS):
                    await self._finish(jobs[start : start + _MAX_JOBS])
            except Exception as error:
                for job in (job for job in jobs if not job.result.done()):
                    job.result.set_exception(error)

    async def _finish(self, jobs: list[_Job]) -> None:
        doing = asyncio.get_running_loop().run_in_executor(self._thread, self._do, jobs)
        while not (await asyncio.wait([doing], timeout=STALLED_SEC))[0]:
            self._database.cut()
        for job, result in zip(jobs, doing.result(), strict=True):
            if not job.result.done():
                job.result.set_result(result)

    def _do(self, jobs: list[_Job]) -> list[Any]:
        def work() -> list[Any]:
            return [job.work(self._database) for job in jobs]

        writes = sum(job.writes_to is not None for job in jobs)
        return self._database.atomically(work) if writes > 1 else work()
