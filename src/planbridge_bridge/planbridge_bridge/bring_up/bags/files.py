"""A ROS 2 bag's serialized messages, from MCAP or SQLite files."""

from __future__ import annotations

import contextlib
import re
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from mcap import records
from mcap.reader import SeekingReader
from mcap.stream_reader import StreamReader

from planbridge_scene.yaml_file import suggest

LARGEST_RECORD = 1 << 30
UNPACK = "unpack it with `ros2 bag convert`"


class BagError(Exception):
    """A bag cannot be read, or lacks what is needed."""


class Message(NamedTuple):
    """One recorded message, still serialized as CDR."""

    topic: str
    recorded_ns: int
    data: bytes


class Bag:
    """A bag's folder, or one of its files. One that a crash cut off is read as far as it goes."""

    def __init__(self, path: Path) -> None:
        self.path, self._files = path, _files_of(path)
        self.cut_short: set[Path] = set()
        self.types: dict[str, str] = {}  # by topic
        for file in self._files:
            with _reading(file):
                self.types |= _mcap_types(file) if file.suffix == ".mcap" else _sqlite_types(file)

    def topic_for(self, name: str) -> str | None:
        """The robot's file does not say in which namespace the bag was recorded."""
        ending = f"/{name.lstrip('/')}"
        if ending in self.types:
            return ending
        found = sorted(topic for topic in self.types if f"/{topic}".endswith(ending))
        if len(found) > 1:
            raise BagError(f"'{name}' could be {' or '.join(found)} in {self.path}: give its full name in the file")
        return found[0] if found else None

    def lack_of(self, name: str) -> str:
        return f"{self.path} has no topic '{name}'; {suggest(name, self.types)}"

    def messages(self, topics: Collection[str]) -> Iterator[Message]:
        """In the order in which they were recorded."""
        for file in self._files:
            with _reading(file):
                yield from self._mcap_messages(file, topics) if file.suffix == ".mcap" else _rows(file, topics)

    def _mcap_messages(self, file: Path, topics: Collection[str]) -> Iterator[Message]:
        channels, record = {}, None
        for record in _records(file):
            if isinstance(record, records.Channel) and record.topic in topics:
                channels[record.id] = record.topic
            elif isinstance(record, records.Message) and record.channel_id in channels:
                yield Message(channels[record.channel_id], record.log_time, record.data)
        if not isinstance(record, records.Footer):
            self.cut_short.add(file)


def _files_of(path: Path) -> list[Path]:
    if not path.exists():
        raise BagError(f"there is no bag at {path}")
    with _reading(path):
        files = list(path.iterdir()) if path.is_dir() else [path]
        metadata = (path if path.is_dir() else path.parent) / "metadata.yaml"
        text = metadata.read_text(errors="replace") if metadata.is_file() else ""
    if re.search(r"compression_mode: *['\"]?message", text, re.IGNORECASE):
        raise BagError(f"each message of {path} is compressed: {UNPACK}")
    if not (usable := [file for file in files if file.suffix in (".mcap", ".db3")]):
        is_packed = any(file.suffix == ".zstd" for file in files)
        raise BagError(f"{path} is compressed: {UNPACK}" if is_packed else f"{path} is no ROS 2 bag: no .mcap or .db3")
    return sorted(usable, key=lambda file: (len(file.name), file.name))  # so that _10 follows _9


@contextlib.contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BagError(f"{file} cannot be read: {error}") from None


def _records(file: Path) -> Iterator[records.McapRecord]:
    with file.open("rb") as stream:
        is_sound = False
        try:
            for record in StreamReader(stream, record_size_limit=LARGEST_RECORD).records:
                is_sound = True
                yield record
        except Exception as error:  # each decompressor has errors of its own
            if not is_sound:
                raise BagError(f"{file} is no MCAP file: {error}") from None


def _mcap_types(file: Path) -> dict[str, str]:
    known: list[object] = []
    with file.open("rb") as stream, contextlib.suppress(Exception):  # the summary comes last, and may be cut off
        if summary := SeekingReader(stream).get_summary():
            known = [*summary.schemas.values(), *summary.channels.values()]
    known = known or [record for record in _records(file) if isinstance(record, records.Schema | records.Channel)]
    names = {record.id: record.name for record in known if isinstance(record, records.Schema)}
    return {record.topic: names.get(record.schema_id, "") for record in known if isinstance(record, records.Channel)}


def _database(file: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def _sqlite_types(file: Path) -> dict[str, str]:
    with _database(file) as database:
        return dict(database.execute("SELECT name, type FROM topics"))


def _rows(file: Path, topics: Collection[str]) -> Iterator[Message]:
    with _database(file) as database:
        query = (
            "SELECT name, timestamp, data FROM messages CROSS JOIN topics ON topic_id = topics.id "
            f"WHERE name IN ({', '.join('?' * len(topics))}) ORDER BY messages.id"
        )
        yield from map(Message._make, database.execute(query, list(topics)))
