"""Removes the folders of the cache that updates have left behind, and never one that a program runs from."""

import fcntl
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from planbridge.environment.cache import STAMP, CacheEntry, cache_root, report

KEPT_DAYS = 30
NAME = re.compile(r"(?P<kind>.+)-[0-9a-f]{12}")

_held: dict[Path, int] = {}


def hold(entry: CacheEntry) -> bool:
    """Whether it is ready. If so, it counts as in use until this process ends, whatever program that becomes."""
    stamp = entry.path / STAMP
    if stamp not in _held:
        try:
            descriptor = os.open(stamp, os.O_RDONLY)
        except FileNotFoundError:
            return False
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        if not entry.ready:  # it was being removed
            os.close(descriptor)
            return False
        os.set_inheritable(descriptor, True)
        _held[stamp] = descriptor
        with suppress(OSError):  # the cache may be another user's
            os.utime(descriptor)
    return entry.ready


def prune() -> None:
    """Of each kind, the one last used stays, however long ago that was. The caller holds `setup_lock`."""
    used_at = {stamp.parent: stamp.stat().st_mtime for stamp in cache_root().glob(f"*/{STAMP}")}
    kinds: set[str] = set()
    for folder in sorted(used_at, key=used_at.__getitem__, reverse=True):
        if name := NAME.fullmatch(folder.name):
            if name["kind"] in kinds and time.time() - used_at[folder] > KEPT_DAYS * 86400:
                _remove_unless_held(CacheEntry(folder.name))
            kinds.add(name["kind"])


def _remove_unless_held(entry: CacheEntry) -> None:
    with suppress(OSError), (entry.path / STAMP).open("r+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX | fcntl.LOCK_NB)
        (entry.path / STAMP).unlink()  # first, so that half a folder never counts as ready
        shutil.rmtree(entry.path)
        entry.log.unlink(missing_ok=True)
        report(f"removed {entry.path}, which has a successor and was not used for {KEPT_DAYS} days")
