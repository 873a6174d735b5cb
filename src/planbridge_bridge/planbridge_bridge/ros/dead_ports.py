"""Keeps a restarted process off the shared-memory port of a killed one.

Fast DDS makes such a port anew for its next user, while the killed process's peers may go on writing to the old one.
The newcomer then finds them all, and hears none.
"""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

SHARED_MEMORY = Path("/dev/shm")
FIRST_PORT, PORTS_PER_DOMAIN = 7400, 250
MOST_AVOIDED = 16  # Fast DDS gives up after 100 ports that are taken


@contextmanager
def dead_ports_held() -> Iterator[None]:
    """A node that is made meanwhile takes them for ports in use."""
    with ExitStack() as held:
        dead = (lock for lock in _locks_of_this_domain() if _take(lock, held))
        list(islice(dead, MOST_AVOIDED))
        yield


def _take(lock: Path, held: ExitStack) -> bool:
    try:
        fcntl.flock(held.enter_context(lock.open()), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:  # its owner lives
        return False
    return True


def _locks_of_this_domain() -> list[Path]:
    """The newest first. A port's owner locks this file, and deletes it when it ends in order."""
    domain, made = os.environ.get("ROS_DOMAIN_ID") or "0", {}
    for lock in SHARED_MEMORY.glob("fast*_port*_el"):
        with suppress(OSError, ValueError):
            if (int(lock.name.split("_")[1].removeprefix("port")) - FIRST_PORT) // PORTS_PER_DOMAIN == int(domain):
                made[lock] = lock.stat().st_mtime
    return sorted(made, key=made.__getitem__, reverse=True)
