"""The database as the server uses it: off the event loop, and with one writer for each robot."""

from __future__ import annotations

import asyncio
import logging
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pydantic import ValidationError

from planbridge_planner.store.database import Database, StoreError
from planbridge_planner.store.record import Record
from planbridge_protocol.messages import Init

MAX_ROBOTS_STORED = 100_000

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class SupersededError(StoreError):
    """The robot has connected again, here or to another planner."""


class Store:
    def __init__(self, database: Database) -> None:
        self.is_shared = database.is_shared
        self._database = database
        self._thread = ThreadPoolExecutor(1, "store")

    async def call(self, work: Callable[[Database], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database)

    async def execute(self, statement: str, *values: object) -> list[tuple[str | None, ...]]:
        return await self.call(lambda database: database.execute(statement, values))

    async def claim(self, robot_id: str) -> Claim:
        """Take a robot's row over. Whoever held it can no longer write to it."""
        claim = Claim(self, robot_id)
        ((init, record),) = await self.execute(
            "INSERT INTO robots (robot_id, owner, seen_at) VALUES (?, ?, ?) ON CONFLICT (robot_id) "
            "DO UPDATE SET owner = excluded.owner, seen_at = excluded.seen_at RETURNING init, record",
            robot_id,
            claim.owner,
            int(time.time()),
        )
        try:
            claim.init = Init.model_validate_json(init) if init else None
            claim.record = Record.model_validate_json(record) if record else Record()
        except ValidationError:
            log.warning("what is stored about %r is damaged or from a newer planner, and is ignored", robot_id)
        return claim

    async def forget_the_oldest(self) -> None:
        newest = "SELECT seen_at FROM robots ORDER BY seen_at DESC LIMIT 1 OFFSET ?"
        await self.execute(f"DELETE FROM robots WHERE seen_at < ({newest})", MAX_ROBOTS_STORED)

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()


class Claim:
    """One robot's stored `init` and `record`. Change them, then `save`."""

    def __init__(self, store: Store, robot_id: str) -> None:
        self.owner = uuid.uuid4().hex
        self.init: Init | None = None
        self.record = Record()
        self._store = store
        self._robot_id = robot_id
        self._stored_init: Init | None = None
        self._writing = asyncio.Lock()
        self._next_write: asyncio.Future[None] | None = None

    def save(self) -> asyncio.Future[None]:
        """Saves that pile up become one, so a robot has at most one write waiting, whatever it sends."""
        if self._next_write is None:
            self._next_write = asyncio.ensure_future(self._write())
            self._next_write.add_done_callback(self._report)
        waiter = asyncio.shield(self._next_write)
        waiter.add_done_callback(lambda done: done.cancelled() or done.exception())  # the caller need not wait
        return waiter

    async def _write(self) -> None:
        async with self._writing:
            self._next_write = None
            self.record.saved_at = time.time()
            init = self.init
            written = await self._store.execute(
                "UPDATE robots SET record = ?, init = coalesce(?, init) "
                "WHERE robot_id = ? AND owner = ? RETURNING owner",
                self.record.model_dump_json(),
                init.model_dump_json() if init and init is not self._stored_init else None,
                self._robot_id,
                self.owner,
            )
            if not written:
                raise SupersededError("the robot has connected again")
            self._stored_init = init

    def _report(self, write: asyncio.Future[None]) -> None:
        error = None if write.cancelled() else write.exception()
        if error and not isinstance(error, SupersededError):
            log.error("%s", error)
