"""The database of a single planner: one file."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from pathlib import Path

from planbridge_planner.store import database
from planbridge_planner.store.database import Database, StoreError

_DAMAGED = "it is damaged. Restore a backup, or move it away and issue the tokens again"
_OWN_FOLDERS = ("butler", "lost+found")
_ADVICE = {
    "not permitted": "other users can read it, and only its owner can change that",
    "locked": "another program is writing to it",
    "full": "make room on its disk",
    "disk I/O": "its disk is full or failing",
    "malformed": _DAMAGED,
    "not a database": _DAMAGED,
    "readonly": "the planner must be able to write to it and to its folder",
    "unable to open": "the planner must be able to write to it and to its folder",
}


class Sqlite(Database):
    """A connection to a file, which is created for its owner alone. Raises StoreError with SQLite before 3.35."""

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
        _make_private(self._file)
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


def _make_private(file: Path) -> None:
    """Before SQLite opens it, since the files that it makes beside a database get the database's mode."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):  # to open and close one that exists would drop this process's locks
        os.close(os.open(file, os.O_CREAT | os.O_EXCL, 0o600))
    for ending in ("", "-wal", "-shm", "-journal"):
        with contextlib.suppress(FileNotFoundError):
            _keep_others_out(Path(f"{file.resolve()}{ending}"))
    # A folder with other things in it, such as a home or /tmp, is not the planner's to lock.
    if all(it.name.startswith(file.name) or it.name in _OWN_FOLDERS for it in file.parent.iterdir()):
        with contextlib.suppress(PermissionError):  # a mounted volume is often somebody else's
            _keep_others_out(file.parent)


def _keep_others_out(path: Path) -> None:
    if (mode := path.stat().st_mode) & 0o077:
        path.chmod(mode & 0o700)
