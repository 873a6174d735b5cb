"""A program that runs beside a benchmark and writes to a log."""

from __future__ import annotations

import contextlib
import subprocess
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
