"""Keeps a restarted process off the shared-memory port of a killed one.

Fast DDS makes such a port anew for its next user, while the killed process's peers may go on writing to the old one.
The newcomer then finds them all, and hears none.

A port's owner locks a file, and deletes it when it ends in order. But so does a peer that finds the owner dead, so the
bridge also notes its own port, by an empty file of the same name.
"""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

SHARED_MEMORY, OPEN_FILES = Path("/dev/shm"), Path("/proc/self/fd")
LOCKS = "fast*_port*_el"
FIRST_PORT, PORTS_PER_DOMAIN = 7400, 250
MOST_AVOIDED = 16  # Fast DDS gives up after 100 ports that are taken


class DeadPorts:
    """The ports of killed processes in this ROS domain. `notes` is the folder in which ours are noted."""

    def __init__(self, notes: Path) -> None:
        self._notes = notes
        self._names: list[str] = []

    @contextmanager
    def held(self) -> Iterator[None]:
        """A node that is made meanwhile takes them for ports in use."""
        with ExitStack() as held:
            known = _of_this_domain([*SHARED_MEMORY.glob(LOCKS), *self._notes.glob(LOCKS)])
            self._names = list(islice((name for name in known if _take(SHARED_MEMORY / name, held)), MOST_AVOIDED))
            yield
        with suppress(OSError):
            self._notes.mkdir(parents=True, exist_ok=True)
            for name in _of_this_domain(file.resolve() for file in OPEN_FILES.iterdir()):
                (self._notes / name).touch()
                self._names.append(name)

    def forget(self) -> None:
        """At an orderly end."""
        for name in self._names:
            with suppress(OSError):
                (self._notes / name).unlink()


def _take(lock: Path, held: ExitStack) -> bool:
    was_there = lock.exists()
    try:
        fcntl.flock(held.enter_context(lock.open("r" if was_there else "x")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:  # its owner lives
        return False
    if not was_there:
        held.callback(lock.unlink, missing_ok=True)
    return True


def _of_this_domain(files: Iterable[Path]) -> list[str]:
    """The names of those that are a port's lock, the newest first."""
    domain, made = os.environ.get("ROS_DOMAIN_ID") or "0", {}
    for file in filter(lambda file: file.match(LOCKS), files):
        with suppress(OSError, ValueError):
            if (int(file.name.split("_")[1].removeprefix("port")) - FIRST_PORT) // PORTS_PER_DOMAIN == int(domain):
                made[file.name] = file.stat().st_mtime
    return sorted(made, key=made.__getitem__, reverse=True)
