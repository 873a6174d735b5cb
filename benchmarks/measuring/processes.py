"""What Linux knows of another process."""

from __future__ import annotations

import contextlib
import os
import re
import time
from pathlib import Path

LISTENING = "0A"  # a state in /proc/net/tcp


def cpu_sec(pid: int) -> float:
    """Of all its threads, to the nanosecond."""
    return time.clock_gettime(~pid << 3 | 2)  # Linux's id of a process's CPU clock


def family_cpu_sec(pid: int) -> float:
    """Together with that of its living children."""
    seconds = cpu_sec(pid)
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with contextlib.suppress(OSError):
            seconds += cpu_sec(int(child))
    return seconds


def peak_memory_mb(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def listener_of(port: int) -> int | None:
    """The id of the process that listens on a TCP port of this machine, if it is ours to see."""
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [row.split() for table in tables if table.exists() for row in table.read_text().splitlines()]
    sockets = {f"socket:[{row[9]}]" for row in rows if row[1].endswith(f":{port:04X}") and row[3] == LISTENING}
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if any(os.readlink(file) in sockets for file in (process / "fd").iterdir()):
                return int(process.name)
    return None
