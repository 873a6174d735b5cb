"""The planner as its users start it, with an empty database and no model."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_TOKEN = secrets.token_urlsafe()


@contextlib.contextmanager
def planner_process(database_url: str = "") -> Iterator[tuple[int, str]]:
    """Its process id and its address. Without a URL its database is SQLite."""
    os.environ.update(no_proxy="127.0.0.1", PLANBRIDGE_DATABASE_URL=database_url, PLANBRIDGE_MODEL_URL="")
    os.environ["PLANBRIDGE_TOKEN"] = _TOKEN  # as a fleet has one
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        command = [sys.executable, "-m", "planbridge", "planner", "--port", "0", "--data-dir", folder]
        with subprocess.Popen(command, stderr=log) as planner:
            try:
                while not (urls := re.findall(r"ws://\S+/keepalive", Path(log.name).read_text())):
                    if planner.poll() is not None:
                        sys.exit(Path(log.name).read_text())
                    time.sleep(0.05)
                yield planner.pid, urls[0]
            finally:
                planner.kill()
