"""A change to a YAML file that a person may also be editing. It is made whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from planbridge_bridge.store.state_files import flush_state
from planbridge_scene.names import scene_name
from planbridge_scene.text_file import FENCE, TextError, decode, encode_like
from planbridge_scene.yaml_file import MAX_BYTES, FileError, parse_file, validated
from planbridge_scene.yaml_text import parse_yaml

Model = TypeVar("Model", bound=BaseModel)
Content = dict[Any, Any]


class Draft:
    """A pending edit of a YAML file. Change `content`, or call `put`, and then `save`. All of it raises FileError."""

    def __init__(self, path: Path, blank: str | None = None) -> None:
        """`blank` stands for a file that is missing or says nothing."""
        self.path, self._data = path, _bytes_of(path)
        if len(self._data or b"") > MAX_BYTES:
            raise FileError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes")
        try:
            self._text = decode(self._data or b"")
        except TextError as error:
            raise FileError(f"{path}: {error}") from None
        if blank and _is_blank(self._text):
            self._text = f"{own}\n{blank}" if (own := self._text.rstrip()) else blank
            self._root, self._before = parse_yaml(self._text)
        else:
            self._root, self._before = parse_file(path)
        self.content: Content = _unshared(self._before)

    def read(self, model: type[Model]) -> Model:
        return validated(self.path, self._root, self.content, model)

    def section(self, *keys: str) -> Content:
        """However the owner spelt it. It is made if there is none."""
        section = self.content
        for word in keys:
            key = key_for(word, section)
            section[key] = section.get(key) or {}
            section = section[key]
        return section

    def put(self, keys: Sequence[str], name: str, new: BaseModel, old: BaseModel | None = None, was: str = "") -> None:
        """An entry. What it has in common with the `old` one, called `was`, stays as the owner wrote it."""
        section = self.section(*keys)
        key = key_for(was or name, section)
        entry = _as_written(section.get(key), old and written(old), written(new))
        items = [
            (name if each == key and was not in ("", name) else each, value)
            for each, value in (section | {key: entry}).items()
        ]
        section.clear()
        section.update(items)

    def remove(self, keys: Sequence[str], name: str) -> None:
        section = self.section(*keys)
        del section[key_for(name, section)]

    def _new_bytes(self) -> bytes:
        from planbridge_bridge.store.yaml_edits import rewritten  # ruamel takes long to import

        line_end = next((it for it in ("\r\n", "\r") if it in self._text), "\n")
        unfenced = FENCE.sub(lambda fence: f"#{fence[0]}", re.sub(r"\r\n?", "\n", self._text))
        if (text := rewritten(unfenced, self.content)) is None:
            raise FileError(f"{self.path}: its layout is too unusual to be edited; make the change by hand")
        text = re.sub(r"(?m)^#(?=```\w* *$)", "", text).replace("\n", line_end)
        if len(data := encode_like(self._data or b"", text)) > MAX_BYTES:
            raise FileError(f"{self.path}: it would be larger than the limit of {MAX_BYTES:,} bytes")
        return data

    @contextlib.contextmanager
    def _written_beside(self) -> Iterator[tuple[Path, Path]]:
        data, target = self._new_bytes(), self.path.resolve()
        beside = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            target.parent.mkdir(parents=True, exist_ok=True)
            beside.touch()
            if target.exists():
                shutil.copymode(target, beside)
            beside.write_bytes(data)
            flush_state(beside)
            yield beside, target
        except OSError as error:
            raise FileError(f"{self.path}: cannot be written: {error.strerror}") from None
        finally:
            with contextlib.suppress(OSError):
                beside.unlink()


def save(*drafts: Draft) -> None:
    """Those that were changed. None is replaced until all are ready."""
    changed = [draft for draft in drafts if draft.content != draft._before]
    with contextlib.ExitStack() as stack:
        ready = [stack.enter_context(draft._written_beside()) for draft in changed]
        for draft in changed:
            if _bytes_of(draft.path) != draft._data:
                raise FileError(f"{draft.path}: somebody else has just changed it; try again")
        for beside, target in ready:
            beside.replace(target)
            flush_state(target)


def _is_blank(text: str) -> bool:
    return all(line.strip()[:1] in ("", "#") for line in text.splitlines())


def written(entry: BaseModel) -> Content:
    """As a person would write it: without defaults, and 90 for 90.0."""
    text = entry.model_dump_json(exclude_defaults=True)
    return dict(json.loads(text, parse_float=lambda word: int(it) if (it := round(float(word), 4)) % 1 == 0 else it))


def key_for(name: str, section: Content) -> Any:
    """The section's own spelling of a name or a key."""
    spellings = [key for key in section if scene_name(str(key)) == name]
    return next(iter(spellings or [key for key in section if scene_name(str(key).replace("-", "_")) == name]), name)


def _as_written(raw: Any, old: Any, new: Any) -> Any:
    if old == new:
        return raw
    if not (isinstance(raw, dict) and isinstance(old, dict) and isinstance(new, dict)):
        return new
    dropped = [key_for(field, raw) for field in old if field not in new]
    entry = {key: value for key, value in raw.items() if key not in dropped}
    for field, value in new.items():
        key = key_for(field, raw)
        entry[key] = _as_written(raw.get(key), old.get(field), value)
    return entry


def _unshared(value: Any) -> Any:
    """A copy in which an alias is a value of its own."""
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return list(map(_unshared, value)) if isinstance(value, list) else value


def _bytes_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror}") from None
