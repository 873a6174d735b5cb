"""What Linux knows of another process."""

from __future__ import annotations

import re
import time
from pathlib import Path


def cpu_sec(pid: int) -> float:
    """Of all its threads, to the nanosecond."""
    return time.clock_gettime(~pid << 3 | 2)  # Linux's id of a process's CPU clock


def peak_memory_mb(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
