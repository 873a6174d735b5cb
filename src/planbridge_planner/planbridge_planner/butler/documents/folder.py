"""The butler's folder. A change is on the disk before it is acknowledged, and no file is ever half written."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from planbridge_planner.butler.documents.action_table import ActionTable
from planbridge_planner.butler.documents.history import History
from planbridge_planner.butler.documents.loose import DocumentError, Json, an_object, decode, parse
from planbridge_planner.butler.documents.room import Room
from planbridge_planner.butler.role import DEFAULT, Role, read_role
from planbridge_planner.butler.state import State
from planbridge_scene.yaml_file import FileError

ROOM, HISTORY, ACTIONS = "static_environment.json", "history.json", "actions.json"
ROLE, STATE = "role.yaml", "butler_state.json"
MAX_FILE_BYTES = 8 * 2**20

Document = TypeVar("Document")


@dataclass
class Home:
    role: Role
    table: ActionTable
    room: Room
    history: History
    state: State

    def contents(self) -> dict[str, str]:
        """The state comes last: once it is replaced, the event counts as handled."""
        return {
            HISTORY: json.dumps(self.history.document, ensure_ascii=False, indent=2),
            ROOM: json.dumps(self.room.document, ensure_ascii=False, indent=2),
            STATE: self.state.model_dump_json(),
        }

    def essence(self) -> dict[str, object]:
        """The mere passing of time is written once a minute, not for every frame."""
        minute = self.state.now and self.state.now.seconds // 60
        state = self.state.model_dump_json(exclude={"now", "now_was_at"})
        return {HISTORY: repr(self.history.document), ROOM: repr(self.room.document), STATE: (state, minute)}


class Folder:
    """`role` is a built-in role or a file, in place of the folder's own."""

    def __init__(self, path: Path, role: str | None = None) -> None:
        self.path = path
        self._role = role
        self._home: Home | None = None
        self._stamps: list[object] = []
        self._stored: dict[str, object] = {}

    @contextlib.contextmanager
    def open(self) -> Iterator[Home]:
        """One change, under a lock. Files that somebody else has changed are read again. Raises DocumentError."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                home, self._home = self._home, None  # a change that fails half-way is forgotten
                if home is None or self._stamps != self._stamp():
                    self._stamps = self._stamp()
                    home = self._read()
                    self._stored = home.essence()
                yield home
                self._write(home)
                self._home = home
            finally:
                os.close(descriptor)
        except OSError as error:
            raise DocumentError(f"{error.filename or self.path}: {error.strerror}") from None

    def _stamp(self) -> list[object]:
        paths = [self.path / name for name in (ROOM, HISTORY, ACTIONS, ROLE, STATE)]
        found = [path.stat() for path in paths if path.exists()]
        return [(status.st_ino, status.st_mtime_ns, status.st_size) for status in found]

    def _read(self) -> Home:
        try:
            role = read_role(self._role or (self.path / ROLE if (self.path / ROLE).exists() else DEFAULT))
        except FileError as error:
            raise DocumentError(str(error)) from None
        return Home(
            role,
            self._document(ACTIONS, lambda actions: ActionTable(actions or role.actions)),
            self._document(ROOM, Room),
            self._document(HISTORY, History),
            self._document(STATE, _state),
        )

    def _document(self, name: str, read: Callable[[Json], Document]) -> Document:
        path = self.path / name
        try:
            if not path.exists():
                return read({})
            if path.stat().st_size > MAX_FILE_BYTES:
                raise DocumentError(f"larger than the limit of {MAX_FILE_BYTES:,} bytes")
            return read(an_object(parse(decode(path.read_bytes())), "the file"))
        except DocumentError as error:
            raise DocumentError(f"{path}: {error}") from None

    def _write(self, home: Home) -> None:
        essence = home.essence()
        if not (changed := [name for name in essence if essence[name] != self._stored[name]]):
            return
        contents = home.contents()
        for name in changed:
            with open(self.path / f".{name}.new", "w", encoding="utf-8", opener=_private) as file:
                file.write(f"{contents[name]}\n")
                file.flush()
                os.fsync(file.fileno())
        for name in changed:
            os.replace(self.path / f".{name}.new", self.path / name)
        self._stored, self._stamps = essence, self._stamp()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _state(document: Json) -> State:
    try:
        return State.model_validate(document)
    except ValidationError:
        raise DocumentError("it is damaged, or from a newer planbridge; without it only reminders are lost") from None
