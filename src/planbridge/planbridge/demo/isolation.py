"""A demo is kept apart from any real robot nearby, and has a planner of its own."""

from __future__ import annotations

import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from planbridge.domain import private_domain
from planbridge.errors import CommandError
from planbridge.processes import ChildProcesses
from planbridge.simulation import quick_discovery


@contextmanager
def isolated() -> Iterator[Path]:
    """Gives a scratch folder, which stands in for the settings and state of a real planner and bridge."""
    with tempfile.TemporaryDirectory(prefix="planbridge-") as scratch, private_domain() as domain:
        os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
        os.environ.update(domain, **quick_discovery(), PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=scratch)
        yield Path(scratch)


def start_planner(children: ChildProcesses, scratch: Path, *flags: str) -> subprocess.Popen[str]:
    """Starts a planner on a free port, with its data in `scratch`. Its log is piped, for `address_of`."""
    arguments = ["planner", "--port", "0", "--data-dir", str(scratch), *flags]
    return children.start("planner", "planbridge", arguments, stderr=subprocess.PIPE)


def address_of(planner: subprocess.Popen[str]) -> str:
    """Waits until it listens."""
    assert planner.stderr
    for line in planner.stderr:
        if found := re.search(r"ws://\S+", line):
            threading.Thread(target=_pass_on_faults, args=(planner.stderr,), daemon=True).start()
            return found[0]
        sys.stderr.write(line)
    raise CommandError("the planner did not start")


def _pass_on_faults(log: Any) -> None:
    """The narration tells the rest already."""
    is_fault = False
    for line in log:
        is_fault |= line.startswith("Traceback")
        if is_fault:
            sys.stderr.write(line)
