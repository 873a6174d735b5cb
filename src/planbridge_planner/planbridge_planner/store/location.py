"""Where the planner keeps its data."""

from __future__ import annotations

import os
from pathlib import Path

from planbridge_planner.store.database import Database

URL_VARIABLE = "PLANBRIDGE_DATABASE_URL"


def open_database(data_dir: Path | None) -> Database:
    """PostgreSQL if the environment names one, otherwise SQLite in `data_dir` or the user's state folder."""
    return Database(os.environ.get(URL_VARIABLE, "").strip() or data_folder(data_dir) / "planner.sqlite")


def data_folder(data_dir: Path | None) -> Path:
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return data_dir.expanduser() if data_dir else state / "planbridge"
