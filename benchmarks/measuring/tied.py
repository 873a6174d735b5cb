"""A program that runs beside a benchmark and writes to a log."""

from __future__ import annotations

import contextlib
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path


@contextlib.contextmanager
def tied_process(log: Path, command: Sequence[str], end_sec: float) -> Iterator[None]:
    with log.open("w") as output:
        # In a session of its own, so that Ctrl-C leaves the order of their ends to us, but never outliving us.
        tied = ["setpriv", "--pdeathsig", "KILL", *command]
        child = subprocess.Popen(tied, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True)
    try:
        yield
    finally:
        child.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(end_sec)
        child.kill()
        child.wait()


def logged(log: Path, pattern: str, patience_sec: float) -> str:
    """The first match in a program's log, once there is one."""
    deadline = time.monotonic() + patience_sec
    while not (found := re.search(pattern, log.read_text())):
        if time.monotonic() > deadline:
            raise RuntimeError(f"{log} never says '{pattern}'")
        time.sleep(0.2)
    return found[0]
