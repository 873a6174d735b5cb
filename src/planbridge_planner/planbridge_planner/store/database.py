"""One connection to SQLite or PostgreSQL, with its schema brought up to date."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# Append only: a database records how many of these it has had.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE robots (robot_id TEXT PRIMARY KEY, owner TEXT NOT NULL, init TEXT, record TEXT, "
        "seen_at BIGINT NOT NULL)",
        "CREATE INDEX robots_by_age ON robots (seen_at)",
        "CREATE TABLE tokens (robot_id TEXT PRIMARY KEY, digest TEXT, issued_at BIGINT NOT NULL)",
    ),
)
_WAIT_SEC = 3
_MIGRATION_LOCK = 0x706C616E  # any number that every planner agrees on


class StoreError(Exception):
    """The database cannot be used."""


class Database:
    """`location` is an SQLite file or a PostgreSQL URL. Use it from one thread at a time."""

    def __init__(self, location: Path | str) -> None:
        self.is_shared = not isinstance(location, Path)
        self._location = location
        self._name = "the PostgreSQL database" if self.is_shared else str(location)  # a URL may hold a password
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error, OSError)
        self._connection: Any = None
        self.execute("SELECT 1")

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Run one statement, with `?` for each value."""
        was_connected = self._connection is not None
        try:
            if not was_connected:
                self._connect()
            return self._run(statement, values)
        except self._errors as error:
            was_cut = was_connected and getattr(self._connection, "broken", False)
            self.close()
            if was_cut:  # the server restarted. Each of our statements may safely run twice.
                return self.execute(statement, values)
            raise StoreError(f"cannot use {self._name}: {self._explain(error)}") from None

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _explain(self, error: Exception) -> str:
        if self.is_shared and type(error).__name__ == "ProgrammingError":  # its text would quote the URL
            return "its URL is not of the form postgresql://user:password@host/name"
        return " ".join(str(error).split())

    def _run(self, statement: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        cursor = self._connection.execute(statement.replace("?", "%s") if self.is_shared else statement, values)
        return list(cursor.fetchall()) if cursor.description else []

    def _connect(self) -> None:
        if isinstance(self._location, Path):
            self._connect_sqlite(self._location)
            self._run("BEGIN IMMEDIATE")
        else:
            self._connect_postgres(self._location)
            self._run("BEGIN")
            self._run(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        self._run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
        applied = self._run("SELECT count(*) FROM migrations")[0][0]
        if applied > len(MIGRATIONS):
            self.close()
            raise StoreError(
                f"{self._name} has schema version {applied}; this planner knows {len(MIGRATIONS)}: upgrade"
            )
        for version, statements in enumerate(MIGRATIONS[applied:], applied + 1):
            for statement in statements:
                self._run(statement)
            self._run("INSERT INTO migrations VALUES (?)", [version])
        self._run("COMMIT")

    def _connect_sqlite(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._connection = sqlite3.connect(file, _WAIT_SEC, isolation_level=None, check_same_thread=False)
        deadline = time.monotonic() + _WAIT_SEC
        while True:
            try:
                self._run("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:  # this one statement does not wait for another starting planner
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        self._run("PRAGMA synchronous = NORMAL")

    def _connect_postgres(self, url: str) -> None:
        try:
            import psycopg
        except ImportError:
            raise StoreError("PostgreSQL needs psycopg: install planbridge with its 'postgres' extra") from None
        self._errors = (psycopg.Error, OSError)
        self._connection = psycopg.connect(url, autocommit=True, connect_timeout=_WAIT_SEC, tcp_user_timeout=10_000)
        self._run(f"SET statement_timeout = '{_WAIT_SEC}s'")
