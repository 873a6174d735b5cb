"""Folders outside the checkout, each named after everything it is made from.

A finished folder never changes what it holds, so a new set-up cannot break a program that runs from an old one.
"""

import fcntl
import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

STAMP = ".ready"


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do."""


def report(text: str) -> None:
    """One line about the set-up, on standard error."""
    sys.stderr.write(f"planbridge: {text}\n")


def cache_root() -> Path:
    """PLANBRIDGE_CACHE, or else `planbridge` in the user's cache folder."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "planbridge"
    return Path(os.environ.get("PLANBRIDGE_CACHE") or default).absolute()


def digest(*parts: object) -> str:
    """Twelve hex digits that change when the text of any part does."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class CacheEntry:
    """One step of the set-up. It counts as done only once its stamp is there."""

    name: str

    @property
    def path(self) -> Path:
        return cache_root() / self.name

    @property
    def log(self) -> Path:
        return cache_root() / "logs" / f"{self.name.replace('/', '-')}.log"

    @property
    def ready(self) -> bool:
        return (self.path / STAMP).exists()

    @contextmanager
    def making(self) -> Iterator[None]:
        """Start from an empty folder, whatever an interrupted attempt left. The caller holds `setup_lock`."""
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir(parents=True)
        self.log.parent.mkdir(exist_ok=True)
        self.log.write_text("")
        yield
        (self.path / STAMP).touch()


@contextmanager
def setup_lock() -> Iterator[int]:
    """Wait until no other set-up runs. Children inherit the descriptor, so the lock outlasts a killed parent."""
    cache_root().mkdir(parents=True, exist_ok=True)
    with (cache_root() / "lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            report("waiting for another set-up to finish")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield file.fileno()
