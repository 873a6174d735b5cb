"""YAML files that people write, read into pydantic models. A mistake is named with file, line and likely fix."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

MAX_BYTES = 2_000_000
MAX_NODES = 200_000  # counted with aliases expanded
MAX_DEPTH = 40
MAX_MISTAKES_SHOWN = 10

Location = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)


class FileError(ValueError):
    """A file cannot be used. The message is meant for the person who wrote it."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A phrase that points from a wrong name to the nearest right one."""
    names = {name.lower(): name for name in valid}
    if close := difflib.get_close_matches(word.lower(), names, n=1, cutoff=0.5):
        return f"did you mean '{names[close[0]]}'?"
    shown = sorted(names.values())
    return f"known: {', '.join(shown[:15])}{', ...' if len(shown) > 15 else ''}" if shown else "none is known"


def mistake(message: str, *location: str | int) -> PydanticCustomError:
    """For a model's validator to raise about one of its fields, so that the error gets that field's line."""
    return PydanticCustomError("mistake", "{message}", {"message": message, "location": location})


class Settings(BaseModel):
    """A section of a file. Keys and fixed choices are read in any letter case, and an empty value is a missing one."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        tidy = {}
        for key, value in given.items():
            name = _plain(key)
            if name not in cls.model_fields:
                raise mistake(f"unknown key; {suggest(name, cls.model_fields)}", key)
            if name in tidy:
                raise mistake("this key is given twice", key)
            annotation = cls.model_fields[name].annotation
            if get_origin(annotation) is Literal and isinstance(value, str):
                choices = {str(choice).lower(): choice for choice in get_args(annotation)}
                if value.lower() not in choices:
                    raise mistake(f"unknown choice '{value}'; {suggest(value, map(str, choices.values()))}", key)
                value = choices[value.lower()]
            if value is not None:
                tidy[name] = value
        return tidy

    @field_validator("*", mode="wrap")
    @classmethod
    def _loses_no_name(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Two spellings of one name would become one key."""
        value = validate(given)
        if isinstance(given, dict) and isinstance(value, dict) and len(value) < len(given):
            plain = [_plain(key) for key in given]
            repeats = [key for index, key in enumerate(given) if plain[index] in plain[:index]]
            raise mistake("this name is given twice", *repeats[:1])
        return value


def read_yaml(path: Path, model: type[Model]) -> Model:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise FileError(f"{path}: larger than the limit of {MAX_BYTES} bytes")
    root, content = _parse(path, data)
    try:
        return model.model_validate(content, context={"folder": path.parent})
    except ValidationError as invalid:
        lines = []
        for problem in invalid.errors()[:MAX_MISTAKES_SHOWN]:
            location: Location = (*problem["loc"], *problem.get("ctx", {}).get("location", ()))
            message = problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "missing":
                message = "this is required"
            elif isinstance(problem["input"], str | int | float):
                message += f", but found {problem['input']!r}"
            lines.append(_located(path, root, location, message))
        raise FileError("\n".join(lines)) from None


def error_at(path: Path, location: Location, message: str) -> FileError:
    """For a mistake that is found after the file was read."""
    return FileError(_located(path, _parse(path, path.read_bytes())[0], location, message))


def _located(path: Path, root: yaml.Node, location: Location, message: str) -> str:
    return f"{path}:{_line_of(root, location)}: {'.'.join(map(str, location)) or 'file'}: {message}"


class _Loader(yaml.SafeLoader):
    """Reads `on`, `off`, `yes` and `no` as words, as YAML 1.2 does. A field that wants a boolean still takes them."""

    def construct_boolean(self, node: yaml.ScalarNode) -> bool | str:
        return {"true": True, "false": False}.get(node.value.lower(), str(node.value))


_Loader.add_constructor("tag:yaml.org,2002:bool", _Loader.construct_boolean)


def _parse(path: Path, data: bytes) -> tuple[yaml.Node, Any]:
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
    one_level = min(re.findall(r"(?m)^( {2,})[^\s#]", text), default="    ")
    hint = "; the file is indented with both tabs and spaces" if "\n\t" in text and "\n " in text else ""
    try:
        loader = _Loader(text.replace("\t", one_level).replace("\u00a0", " "))
        root = loader.get_single_node()
        if root is None:
            raise FileError(f"{path}: the file is empty")
        _check_shape(path, root)
        return root, loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise FileError(f"{path}:{line}: not valid YAML: {error.problem}{hint}") from None
    except RecursionError:
        raise FileError(f"{path}: nested deeper than the limit of {MAX_DEPTH}") from None
    except FileError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise FileError(f"{path}: not valid YAML: {error}") from None


def _check_shape(path: Path, root: yaml.Node) -> None:
    """Refuse repeated keys, which YAML drops in silence, and aliases that explode."""
    pending = [(root, 0)]
    for _ in range(MAX_NODES):
        if not pending:
            return
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise FileError(f"{path}:{node.start_mark.line + 1}: nested deeper than the limit of {MAX_DEPTH}")
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    raise FileError(f"{path}:{key.start_mark.line + 1}: '{key.value}' is given twice")
                seen.add(str(key.value))
                pending.append((value, depth + 1))
        elif isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]
    raise FileError(f"{path}: more than the limit of {MAX_NODES} values")


def _plain(key: object) -> str:
    return re.sub(r"[\s-]", "_", str(key).strip().lower())


def _line_of(node: yaml.Node, location: Sequence[str | int]) -> int:
    line = node.start_mark.line
    for step in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in sorted(node.value, key=lambda pair: pair[0].value != step):
                if _plain(key.value) == _plain(step):
                    line, node = key.start_mark.line, value
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line
    return int(line) + 1
