"""The database that several planners share."""

from __future__ import annotations

import contextlib
import math
import os
import socket
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from planbridge_planner.store import database
from planbridge_planner.store.database import Database, Rows, StoreError

_MIGRATION_LOCK = 0x706C616E  # any number that every planner agrees on
# The URL's own settings come first. Left to itself, libpq waits two hours for a server that has vanished.
_DEFAULTS = {
    "application_name": "planbridge",
    "target_session_attrs": "read-write",  # of several hosts, the primary
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}


class Postgres(Database):
    """A connection through psycopg. A malformed URL raises StoreError, which never quotes the password."""

    is_shared = True
    _BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"  # whatever the server's default
    _BEGIN_ALONE = (_BEGIN, f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    _FIND_MIGRATIONS = "SELECT 1 FROM pg_class WHERE relname = 'migrations' AND pg_table_is_visible(oid)"

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.ProgrammingError:  # its text would quote the password
            given = None
        if given is None or "@" in str(given.get("host")):
            raise StoreError(
                "the database's URL must look like postgresql://user:password@host/name, with %40 for an @"
            )
        self._settings: dict[str, Any] = {**_DEFAULTS, "connect_timeout": math.ceil(database.WAIT_SEC), **given}
        self._settings["client_encoding"] = "UTF8"  # or an SQL_ASCII database gives bytes for text
        self._line: socket.socket | None = None
        super().__init__("the PostgreSQL database", psycopg.Error)

    def cut(self) -> None:
        with contextlib.suppress(OSError):
            if line := self._line:
                line.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        super().close()
        if self._line:
            self._line.close()

    def _connect(self) -> None:
        self._connection = psycopg.connect(autocommit=True, **self._settings)
        self._line = socket.socket(fileno=os.dup(self._connection.fileno()))
        self._run(f"SET statement_timeout = {database.WAIT_SEC * 1000:.0f}")
        self._run("SET idle_in_transaction_session_timeout = '10s'")  # a planner that vanishes leaves no row locked

    def _was_cut(self) -> bool:
        return bool(self._connection.broken)

    def _run(self, statement: str, values: Sequence[object] = ()) -> Rows:
        return super()._run(statement.replace("?", "%s"), values)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, psycopg.errors.QueryCanceled):
            return f"no answer within {database.WAIT_SEC:g} s; it is locked or overloaded"
        return str(error)
