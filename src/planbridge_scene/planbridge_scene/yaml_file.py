"""YAML files that people write, read into pydantic models. A mistake is named with file, line and likely fix."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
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

from planbridge_scene.text_file import TextError, read_text
from planbridge_scene.yaml_text import YamlError, parse_yaml

MAX_BYTES = 2_000_000
MAX_MISTAKES_SHOWN = 10

Location = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)


class FileError(ValueError):
    """A file cannot be used. The message is meant for the person who wrote it."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A phrase that points from a wrong name to the nearest right one."""
    names = {name.lower(): name for name in valid}
    if close := difflib.get_close_matches(word[:100].lower(), names, n=1, cutoff=0.5):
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
            first = {_plain(key): key for key in reversed(given)}
            repeats = [key for key in given if first[_plain(key)] != key]
            raise mistake("this name is given twice", *repeats[:1])
        return value


def read_yaml(path: Path, model: type[Model]) -> Model:
    """Read a file and validate it as `model`. Raises FileError."""
    return validated(path, *parse_file(path), model)


def validated(path: Path, root: yaml.Node, content: Any, model: type[Model]) -> Model:
    """`root` is the tree of the file at `path`, which knows the lines."""
    try:
        return model.model_validate(content, context={"folder": path.parent})
    except ValidationError as invalid:
        raise FileError("\n".join(_located(path, root, *found) for found in mistakes_in(invalid))) from None


def mistakes_in(invalid: ValidationError) -> Iterator[tuple[Location, str]]:
    """The place and a plain message for each of pydantic's errors, up to MAX_MISTAKES_SHOWN."""
    for problem in invalid.errors()[:MAX_MISTAKES_SHOWN]:
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "missing":
            message = "this is required"
        elif isinstance(problem["input"], str | int | float):
            message += f", but found {problem['input']!r:.200}"
        yield (*problem["loc"], *problem.get("ctx", {}).get("location", ())), message


def error_at(path: Path, location: Location, message: str) -> FileError:
    """For a mistake that is found after the file was read."""
    return FileError(_located(path, parse_file(path)[0], location, message))


def parse_file(path: Path) -> tuple[yaml.Node, Any]:
    """A file's node tree, which knows the line numbers, and its plain values. Raises FileError."""
    try:
        return parse_yaml(read_text(path, MAX_BYTES))
    except TextError as error:
        raise FileError(f"{path}: {error}") from None
    except YamlError as error:
        raise FileError(f"{path}:{error.line}: {error}") from None


def _located(path: Path, root: yaml.Node, location: Location, message: str) -> str:
    return f"{path}:{_line_of(root, location)}: {'.'.join(map(str, location)) or 'file'}: {message}"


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
