"""Recordings in a folder that never outgrows its cap."""

from __future__ import annotations

import contextlib
import logging
import re
from datetime import datetime, timezone

from planbridge_bridge.config.record import RecordConfig
from planbridge_protocol.journal import STATES, JournalEntry, frame_of
from planbridge_protocol.recording import RecordingWriter

PARTS = 4
RETRY_SEC = 30

log = logging.getLogger(__name__)


class Recorder:
    """Writes the journal to files. A full disk stops the recording for a while, and never the robot."""

    def __init__(self, settings: RecordConfig, robot_id: str) -> None:
        self.trouble: str | None = None
        self._folder, self._cap = settings.folder, settings.max_mb * 1e6
        self._name = re.sub(r"[^\w-]", "_", robot_id)
        self._writer: RecordingWriter | None = None
        self._opening: dict[str, JournalEntry] = {}  # what each file begins with, so that it can be replayed alone
        self._retry_at = 0.0

    def write(self, entry: JournalEntry) -> None:
        try:
            if self._writer and self._writer.size > self._cap / PARTS:
                self.close()
            if not self._writer and entry.time >= self._retry_at:
                self._begin(entry.time)
            if self._writer:
                self._writer.write(entry)
                self.trouble = None
        except OSError as error:
            self.close()
            self.trouble, self._retry_at = f"{self._folder}: {error.strerror}", entry.time + RETRY_SEC
            log.error("the recording is interrupted: %s", self.trouble)
        if entry.channel in STATES or frame_of(entry).get("msg_type") == "init":
            self._opening[entry.channel] = entry

    def close(self) -> None:
        if writer := self._writer:
            self._writer = None
            with contextlib.suppress(OSError):  # it reads without its index too
                writer.close()

    def _begin(self, now: float) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        pattern = rf"{self._name}-\d{{8}}T\d{{6}}\.\d{{6}}Z\.mcap"
        earlier = sorted(path for path in self._folder.iterdir() if re.fullmatch(pattern, path.name))
        while sum(path.stat().st_size for path in earlier) > self._cap * (PARTS - 1) / PARTS:
            earlier.pop(0).unlink()
        stamp = datetime.now(timezone.utc).strftime("%Y%m%dT%H%M%S.%fZ")
        self._writer = RecordingWriter(self._folder / f"{self._name}-{stamp}.mcap")
        for entry in self._opening.values():
            self._writer.write(entry._replace(time=now))
