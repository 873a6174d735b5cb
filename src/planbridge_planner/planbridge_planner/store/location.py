"""Where the planner keeps its data."""

from __future__ import annotations

import os
from pathlib import Path

from planbridge_planner.store.database import Database, StoreError
from planbridge_planner.store.sqlite import Sqlite

URL_VARIABLE = "PLANBRIDGE_DATABASE_URL"


def open_database(data_dir: Path | None) -> Database:
    """PostgreSQL if the environment names one, otherwise SQLite in `data_dir` or the user's state folder."""
    if not (url := os.environ.get(URL_VARIABLE, "").strip()):
        return Sqlite(data_folder(data_dir) / "planner.sqlite")
    try:
        from planbridge_planner.store.postgres import Postgres
    except ImportError:
        raise StoreError("PostgreSQL needs psycopg: install planbridge with its 'postgres' extra") from None
    return Postgres(url)


def data_folder(data_dir: Path | None) -> Path:
    """`data_dir` if it is given, and else `planbridge` in the XDG state folder. It is not created."""
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return data_dir.expanduser() if data_dir else state / "planbridge"
