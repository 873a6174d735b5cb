"""A journal as an MCAP file. Each entry is written through at once, so a file that a crash cuts off still reads."""

from __future__ import annotations

import os
import struct
from pathlib import Path
from typing import NamedTuple

from mcap import records
from mcap.exceptions import McapError
from mcap.stream_reader import StreamReader
from mcap.writer import Writer
from pydantic_core import from_json, to_json

from planbridge_protocol.journal import JournalEntry
from planbridge_protocol.session import MAX_FRAME_BYTES

FORMAT, VERSION = "planbridge", 1
MAX_BYTES = 2**30


class RecordingError(Exception):
    """The file is no recording that can be read."""


class Recording(NamedTuple):
    """The entries that were read from a file. Unless it `is_whole`, the file was cut off or damaged after them."""

    entries: list[JournalEntry]
    is_whole: bool


class RecordingWriter:
    """Raises OSError."""

    def __init__(self, path: Path) -> None:
        # Only for its owner, since it holds what people said and what the cameras saw.
        self._file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb")
        self._writer = Writer(self._file, use_chunking=False)
        self._writer.start(library=FORMAT)
        self._writer.add_metadata(FORMAT, {"version": str(VERSION)})
        self._schema = self._writer.register_schema("planbridge.Entry", "jsonschema", b'{"type": "object"}')
        self._channels: dict[str, int] = {}

    @property
    def size(self) -> int:
        return self._file.tell()

    def write(self, entry: JournalEntry) -> None:
        if entry.channel not in self._channels:
            self._channels[entry.channel] = self._writer.register_channel(f"/{entry.channel}", "json", self._schema)
        stamp = round(entry.time * 1e9)
        self._writer.add_message(self._channels[entry.channel], stamp, to_json(entry.data, inf_nan_mode="null"), stamp)
        self._file.flush()

    def close(self) -> None:
        with self._file:
            self._writer.finish()  # type: ignore[no-untyped-call]


def read_recording(path: Path) -> Recording:
    """As far as the file is sound."""
    entries, channels, version, is_whole = list[JournalEntry](), dict[int, str](), None, True
    try:
        if path.stat().st_size > MAX_BYTES:
            raise RecordingError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB")
        with path.open("rb") as file:
            for record in StreamReader(file, emit_chunks=True, record_size_limit=4 * MAX_FRAME_BYTES).records:
                if isinstance(record, records.Metadata) and record.name == FORMAT:
                    version = record.metadata.get("version")
                elif isinstance(record, records.Chunk):  # we write none, and one may unpack to any size
                    raise RecordingError(f"{path} has been rewritten in chunks or compressed; use the original")
                elif isinstance(record, records.Channel):
                    channels[record.id] = record.topic.lstrip("/")
                elif isinstance(record, records.Message) and isinstance(data := from_json(record.data), dict):
                    entries.append(JournalEntry(channels[record.channel_id], record.log_time / 1e9, data))
    except OSError as error:
        raise RecordingError(f"{path} cannot be read: {error.strerror}") from None
    except (McapError, struct.error, ValueError, KeyError, OverflowError, MemoryError):
        is_whole = False
    if version is None:
        raise RecordingError(f"{path} is not a recording of planbridge")
    if version != str(VERSION):
        raise RecordingError(f"{path} has the format version {version[:20]!r}; this planbridge reads {VERSION}")
    return Recording(entries, is_whole)
