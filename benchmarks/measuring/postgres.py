"""A PostgreSQL server of the benchmark's own, with its default settings, so that each commit waits for the disk."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path


def postgres_control() -> str | None:
    """The path of `pg_ctl`, if both the server and the planner's driver are installed."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which("pg_ctl", path=os.pathsep.join(folders)) if importlib.util.find_spec("psycopg") else None


@contextlib.contextmanager
def postgres_server(control: str) -> Iterator[tuple[int, str]]:
    """Its process id and its URL, which names a Unix socket."""
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str) -> None:
            command = [control, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run("initdb", "-o", "--no-sync -U planner -A trust -E UTF8 --locale C")
        run("start", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses=")
        try:
            pid = int(Path(folder, "data/postmaster.pid").read_text().split()[0])
            yield pid, f"postgresql://planner@/postgres?host={folder}"
        finally:
            run("stop", "-m", "immediate")
