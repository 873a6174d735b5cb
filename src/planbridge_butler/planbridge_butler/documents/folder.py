"""The butler's folder. A change is on the disk before it is acknowledged, and no file is ever half written."""

from __future__ import annotations

import contextlib
import fcntl
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from planbridge_butler.documents.action_table import ActionTable
from planbridge_butler.documents.comments import Comments, comments_in, with_comments
from planbridge_butler.documents.history import History
from planbridge_butler.documents.loose import DocumentError, Json, an_object, parse, plain
from planbridge_butler.documents.room import RoomDocument
from planbridge_butler.role import DEFAULT, Role, read_role
from planbridge_butler.state import State
from planbridge_scene.text_file import TextError, read_text
from planbridge_scene.yaml_file import FileError

ROOM, HISTORY, ACTIONS = "static_environment.json", "history.json", "actions.json"
ROLE, STATE = "role.yaml", "butler_state.json"
MAX_FILE_BYTES = 8 * 2**20
_UNWRITTEN = "."  # the fault of the folder itself, such as a full disk

Document = TypeVar("Document")


@dataclass
class Household:
    """All of the folder's documents as they were read, and what is wrong with any of them."""

    role: Role
    table: ActionTable
    room: RoomDocument
    history: History
    state: State
    faults: dict[str, str]  # by file
    comments: dict[str, Comments] = field(default_factory=dict)  # by file

    @property
    def fault(self) -> str:
        return "; ".join(self.faults.values())

    def content(self, name: str) -> str:
        if name == STATE:
            return self.state.model_dump_json()
        document = self.history.document if name == HISTORY else self.room.document
        return with_comments(to_json(document, indent=2).decode(), self.comments.get(name, {}))

    def essence(self) -> dict[str, object]:
        """The mere passing of time is written once a minute, not for every frame.

        The state comes last: once it is replaced, the event counts as handled.
        """
        minute = self.state.now and self.state.now.seconds // 60
        state = self.state.model_dump_json(exclude={"now", "now_was_at"})
        return {HISTORY: self.history.revision, ROOM: repr(self.room.document), STATE: (state, minute)}


class Folder:
    """`role` is a built-in role or a file, in place of the folder's own.

    A file that cannot be read or written must not hide a fall. It is named in `Household.faults`, and is left as it is.
    What it last held, or else nothing, stands in for it.
    """

    def __init__(self, path: Path, role: str | None = None) -> None:
        self.path = path
        self._role = role
        self._home: Household | None = None
        self._stamps: list[object] = []
        self._stored: dict[str, object] = {}

    @contextlib.contextmanager
    def open(self) -> Iterator[Household]:
        """One change, under a lock. Files that somebody else has changed are read again. Raises DocumentError."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                home, self._home = self._home, None  # a change that fails half-way is forgotten
                if home is None or self._stamps != self._stamp():
                    self._stamps = self._stamp()
                    home = self._read(home or _empty_home())
                if _UNWRITTEN in home.faults:
                    self._write(home)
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
        return [(status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size) for status in found]

    def _read(self, last: Household) -> Household:
        faults: dict[str, str] = {}
        comments: dict[str, Comments] = {}

        def document(name: str, read: Callable[[Json], Document], stand_in: Document) -> Document:
            path = self.path / name
            try:
                text = read_text(path, MAX_FILE_BYTES) if path.exists() else "{}"
                # It may have been cut off, or an editor is just saving it. Writing over it would lose what it held.
                if (content := parse(text)) is None and name != ACTIONS:
                    raise DocumentError("it is empty; delete it, or write {} in it, if that is meant")
                comments[name] = comments_in(text)
                return read(an_object(content, "the file"))
            except (DocumentError, TextError) as error:
                faults[name] = f"{path}: {error}"
                return stand_in

        try:
            role = read_role(self._role or (self.path / ROLE if (self.path / ROLE).exists() else DEFAULT))
        except FileError as error:
            role, faults[ROLE] = last.role, str(error)
        home = Household(
            role,
            document(ACTIONS, lambda actions: ActionTable(actions or role.actions), last.table),
            document(ROOM, RoomDocument, last.room),
            document(HISTORY, History, last.history),
            document(STATE, _state, last.state),
            faults,
            comments,
        )
        self._stored = home.essence()
        if _UNWRITTEN in last.faults or STATE in last.faults:  # somebody who lies on the floor is not forgotten
            known = {plain(person.name) for person in last.state.people if person.fall}
            home.state.people = [person for person in last.state.people if person.fall] + [
                person for person in home.state.people if plain(person.name) not in known
            ]
        return home

    def _write(self, home: Household) -> None:
        essence = home.essence()
        changed = [name for name in essence if essence[name] != self._stored[name] and name not in home.faults]
        try:
            if changed:
                self._replace({name: home.content(name) for name in changed})
                self._stored, self._stamps = essence, self._stamp()
            home.faults.pop(_UNWRITTEN, None)
        except OSError as error:
            home.faults[_UNWRITTEN] = f"{self.path}: cannot be written: {error.strerror}"

    def _replace(self, contents: dict[str, str]) -> None:
        for name, text in contents.items():
            with open(self.path / f".{name}.new", "w", encoding="utf-8", opener=_private) as file:
                file.write(f"{text}\n")
                file.flush()
                os.fsync(file.fileno())
        for name in contents:
            os.replace(self.path / f".{name}.new", self.path / name)


@cache
def _usual_role() -> Role:
    return read_role(DEFAULT)


def _empty_home() -> Household:
    return Household(_usual_role(), ActionTable(_usual_role().actions), RoomDocument({}), History({}), State(), {})


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _state(document: Json) -> State:
    try:
        return State.model_validate(document).model_copy(update={"version": State().version})
    except ValidationError:
        raise DocumentError("it is damaged, or from a newer planbridge; without it only reminders are lost") from None
