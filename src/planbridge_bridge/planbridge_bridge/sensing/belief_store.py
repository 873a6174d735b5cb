"""Keeps the belief in a file. Where things were seen outlasts any restart, and the rest a crash, for some minutes."""

from __future__ import annotations

import hashlib
import logging
import math
import time
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.snapshot import Snapshot, restore, restore_things, snapshot_of
from planbridge_bridge.sensing.sensor_thread import SensorThread
from planbridge_bridge.store.state_files import read_state, state_path, write_state
from planbridge_scene.scene import Scene

RESUME_WITHIN_SEC = 600
RENEW_SEC = 120
WRITING_SHARE = 0.02  # of the time at most, however large and restless the scene
DAY_SEC = 86_400

log = logging.getLogger(__name__)


class BeliefStore:
    """Saves and restores snapshots of the belief.

    The file is of one robot on one map frame, whatever becomes of the furniture.
    """

    def __init__(self, node: Any, config: Config, watch: SensorThread, description: Description) -> None:
        self._path, self._watch, self._description = state_path(node, "scene"), watch, description
        self._config, self._home = config, _digest(f"{config.robot.id} {config.frames.map}")
        self._kept, self._kept_at, self._rests_until = Scene(), -math.inf, -math.inf
        self._has_complained = False

    def recall(self) -> None:
        if not (snapshot := read_state(self._path, Snapshot)):
            return
        written, now = self._path.stat().st_mtime, time.time()
        for known in snapshot.things:
            known.last_seen = known.last_seen or written
        is_ours = snapshot.home == (self._home if snapshot.version > 1 else self._home_in_version_1())
        # A file from the future was written before the clock was set back, and so is of any age.
        if is_ours and not snapshot.has_ended and -1 < now - written < RESUME_WITHIN_SEC:
            log.warning("the last bridge ended suddenly; going on from what it knew")
            restore(snapshot, self._watch.belief, self._description)
        elif is_ours or snapshot.version == 1:  # whose digest changes with any piece of furniture
            restore_things(snapshot, self._watch.belief, now - self._config.perception.memory_days * DAY_SEC)

    def keep(self, scene: Scene) -> None:
        """Writes when a fact has changed. Positions alone change all the time."""
        began, cpu_sec, kept = time.monotonic(), time.thread_time(), self._kept
        is_known = scene is kept or (scene.things, scene.facts, scene.denied) == (kept.things, kept.facts, kept.denied)
        if began < self._rests_until or (is_known and began < self._kept_at + RENEW_SEC):
            return
        self._write(has_ended=False)
        self._kept, self._kept_at = scene, began
        self._rests_until = began + (time.thread_time() - cpu_sec) / WRITING_SHARE

    def close(self) -> None:
        self._write(has_ended=True)

    def _write(self, has_ended: bool) -> None:
        with self._watch.lock:
            snapshot = snapshot_of(self._home, self._watch.belief, self._description)
        snapshot.has_ended = has_ended
        if has_ended:  # what will not be read again is not left lying about
            keeps_things = self._config.perception.memory_days > 0
            snapshot.things = [it for it in snapshot.things if keeps_things and it.is_lasting]
            snapshot.assumed = []
        try:
            write_state(self._path, snapshot)
        except OSError as error:
            if not self._has_complained:
                log.warning("after a restart, the bridge will not know what it knows now: %s", error)
            self._has_complained = True

    def _home_in_version_1(self) -> str:
        sections = {"robot", "frames", "arms", "rooms", "furniture", "places"}
        return _digest(self._config.model_dump_json(include=sections))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
