"""The database of a single planner: one file."""

from __future__ import annotations

import sqlite3
import time
from pathlib import Path

from planbridge_planner.store import database
from planbridge_planner.store.database import Database, StoreError

_DAMAGED = "it is damaged. Restore a backup, or move it away and issue the tokens again"
_ADVICE = {
    "locked": "another program is writing to it",
    "full": "make room on its disk",
    "disk I/O": "its disk is full or failing",
    "malformed": _DAMAGED,
    "not a database": _DAMAGED,
    "readonly": "the planner must be able to write to it and to its folder",
    "unable to open": "the planner must be able to write to it and to its folder",
}


class Sqlite(Database):
    is_shared = False
    _BEGIN = "BEGIN IMMEDIATE"  # a transaction that reads first and then writes would not wait for the lock
    _BEGIN_ALONE = (_BEGIN,)
    _FIND_MIGRATIONS = "SELECT 1 FROM sqlite_master WHERE name = 'migrations'"

    def __init__(self, file: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            raise StoreError(f"this Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed")
        self._file = file
        super().__init__(str(file), sqlite3.Error)

    def check(self) -> None:
        if self.execute("PRAGMA quick_check(1)") != [("ok",)]:
            raise StoreError(f"cannot use {self._name}: {_DAMAGED}")

    def _connect(self) -> None:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        wait_sec = database.WAIT_SEC
        self._connection = sqlite3.connect(self._file, timeout=wait_sec, isolation_level=None, check_same_thread=False)
        deadline = time.monotonic() + wait_sec
        while True:
            try:
                self._run("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:  # this one statement does not wait for another starting planner
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        self._run("PRAGMA synchronous = FULL")  # with less, a power cut can undo a cancel or a revocation

    def _explain(self, error: Exception) -> str:
        return "; ".join([str(error), *(advice for cause, advice in _ADVICE.items() if cause in str(error))])
