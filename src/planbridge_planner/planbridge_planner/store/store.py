"""The robots' rows, each with one writer. What could not be written is kept, and written as soon as it can be."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
import uuid

from pydantic import ValidationError

from planbridge_planner.store.batches import BatchedDatabase
from planbridge_planner.store.database import Database, StoreError
from planbridge_planner.store.record import RobotRecord
from planbridge_protocol.messages import Init

MAX_ROBOTS_STORED = 1_000_000

log = logging.getLogger(__name__)


class SupersededError(StoreError):
    """The robot has connected again, here or to another planner."""


class Store:
    """Hands out the claim to each robot's row, and keeps the claims that still have to be written."""

    def __init__(self, database: Database) -> None:
        self.is_shared = database.is_shared
        self.batches = BatchedDatabase(database)
        self.unsaved: dict[str, Claim] = {}
        self._fault = ""

    async def claim(self, robot_id: str) -> Claim:
        """Take a robot's row over. Whoever held it can no longer write to it."""
        if earlier := self.unsaved.get(robot_id):  # or a task that has ended would come back
            with contextlib.suppress(SupersededError):
                await earlier.flush()
        owner = uuid.uuid4().hex
        ((init, record),) = await self.batches.write(
            robot_id,
            "INSERT INTO robots (robot_id, owner, seen_at) VALUES (?, ?, ?) ON CONFLICT (robot_id) "
            "DO UPDATE SET owner = excluded.owner, seen_at = excluded.seen_at RETURNING init, record",
            *(robot_id, owner, int(time.time())),
        )
        try:
            stored = RobotRecord.model_validate_json(record) if record else RobotRecord()
            return Claim(self, robot_id, owner, Init.model_validate_json(init) if init else None, stored)
        except ValidationError:
            log.warning("what is stored about %r is damaged or from a newer planner, and is ignored", robot_id)
            return Claim(self, robot_id, owner, None, RobotRecord())

    async def catch_up(self) -> None:
        """Raises StoreError if something is still unsaved."""
        for outcome in await asyncio.gather(*(it.flush() for it in self.unsaved.values()), return_exceptions=True):
            if isinstance(outcome, StoreError) and not isinstance(outcome, SupersededError):
                raise outcome

    async def check(self) -> None:
        """Raises StoreError unless the database can be written to."""
        await self.catch_up()
        await self.claim("")  # no robot has this id

    async def forget_the_oldest(self) -> None:
        """Delete the rows of the robots that were seen longest ago, beyond MAX_ROBOTS_STORED."""
        newest = "SELECT seen_at FROM robots ORDER BY seen_at DESC LIMIT 1 OFFSET ?"
        await self.batches.write("", f"DELETE FROM robots WHERE seen_at < ({newest})", MAX_ROBOTS_STORED)

    def note(self, fault: StoreError | None) -> None:
        """Logs a fault once, however many robots meet it, and its end."""
        if fault and str(fault) != self._fault:
            log.error("%s", fault)
            self._fault = str(fault)
        elif not fault and self._fault and not self.unsaved:
            log.info("the database can be used again")
            self._fault = ""

    def close(self) -> None:
        if self.unsaved:
            log.error("the latest state of %d robots could not be stored", len(self.unsaved))
        self.batches.close()


class Claim:
    """One robot's stored `init` and `record`. Change them, then `save`."""

    def __init__(self, store: Store, robot_id: str, owner: str, init: Init | None, record: RobotRecord) -> None:
        self.init = self._stored_init = init
        self.record = record
        self._store = store
        self._robot_id = robot_id
        self._owner = owner
        self._writing = asyncio.Lock()
        self._next_write: asyncio.Future[None] | None = None

    def save(self) -> asyncio.Future[None]:
        """Stamp the record with the time, and write it as `flush` does."""
        self.record.saved_at = time.time()
        return self.flush()

    def flush(self) -> asyncio.Future[None]:
        """Writes that pile up become one, so a robot has at most one waiting, whatever it sends."""
        if self._next_write is None:
            self._next_write = asyncio.ensure_future(self._write())
            self._next_write.add_done_callback(self._note)
        waiter = asyncio.shield(self._next_write)
        waiter.add_done_callback(lambda done: done.cancelled() or done.exception())  # the caller need not wait
        return waiter

    async def _write(self) -> None:
        async with self._writing:
            self._next_write = None
            init = self.init
            written = await self._store.batches.write(
                self._robot_id,
                "UPDATE robots SET record = ?, init = coalesce(?, init) "
                "WHERE robot_id = ? AND owner = ? RETURNING owner",
                self.record.model_dump_json(),
                init.model_dump_json() if init and init is not self._stored_init else None,
                self._robot_id,
                self._owner,
            )
            if not written:
                raise SupersededError("the robot has connected again")
            self._stored_init = init

    def _note(self, write: asyncio.Future[None]) -> None:
        if write.cancelled():
            return
        error, unsaved = write.exception(), self._store.unsaved
        if isinstance(error, StoreError) and not isinstance(error, SupersededError):
            unsaved[self._robot_id] = self
            self._store.note(error)
        elif unsaved.get(self._robot_id) is self:
            del unsaved[self._robot_id]
        if not error:
            self._store.note(None)
