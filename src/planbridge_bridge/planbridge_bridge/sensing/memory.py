"""Keeps the belief in a file, so that a bridge that has crashed can go on with its task. An orderly end forgets it."""

from __future__ import annotations

import contextlib
import hashlib
import logging
import math
import time
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.snapshot import Snapshot, restore, snapshot_of
from planbridge_bridge.sensing.watch import Watch
from planbridge_bridge.store.kept import kept_path, read_kept, write_kept
from planbridge_scene.scene import Scene

RECALL_WITHIN_SEC = 600
RENEW_SEC = 120
WRITING_SHARE = 0.02  # of the time at most, however large and restless the scene

log = logging.getLogger(__name__)


class Memory:
    def __init__(self, node: Any, config: Config, watch: Watch, description: Description) -> None:
        self._path, self._watch, self._description = kept_path(node, "scene"), watch, description
        settings = config.model_dump_json(include={"robot", "frames", "arms", "rooms", "furniture", "places"})
        self._home = hashlib.sha256(settings.encode()).hexdigest()
        self._kept, self._kept_at, self._rests_until = Scene(), -math.inf, -math.inf
        self._has_complained = False

    def recall(self) -> None:
        snapshot = read_kept(self._path, Snapshot)
        if snapshot and snapshot.home == self._home and time.time() - self._path.stat().st_mtime < RECALL_WITHIN_SEC:
            log.warning("the last bridge ended suddenly; going on from what it knew")
            restore(snapshot, self._watch.belief, self._description)

    def keep(self, scene: Scene) -> None:
        """Writes when a fact has changed. Positions alone change all the time."""
        began, cpu_sec, kept = time.monotonic(), time.thread_time(), self._kept
        is_known = scene is kept or (scene.things, scene.facts, scene.denied) == (kept.things, kept.facts, kept.denied)
        if began < self._rests_until or (is_known and began < self._kept_at + RENEW_SEC):
            return
        with self._watch.lock:
            snapshot = snapshot_of(self._home, self._watch.belief, self._description)
        try:
            write_kept(self._path, snapshot)
        except OSError as error:
            if not self._has_complained:
                log.warning("after a crash, the bridge will not know what it knows now: %s", error)
            self._has_complained = True
        self._kept, self._kept_at = scene, began
        self._rests_until = began + (time.thread_time() - cpu_sec) / WRITING_SHARE

    def forget(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
