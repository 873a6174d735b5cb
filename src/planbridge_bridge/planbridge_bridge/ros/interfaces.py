"""ROS interfaces by name, and their messages as plain data."""

from __future__ import annotations

import functools
import importlib
import re
from typing import Any

from planbridge_scene.yaml_file import suggest

_CONTAINER = re.compile(r"sequence<([^,>]+).*>|(.+)\[\d+\]")


class FieldError(ValueError):
    """A field that a message lacks, or a value that does not fit it. `path` leads to the field."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


@functools.cache
def interface(name: str, kind: str) -> Any:
    """The class for `package/Name` or `package/kind/Name`, where kind is msg, srv or action."""
    package, *middle, last = name.split("/")
    if middle not in ([], [kind]):
        raise ValueError(f"expected {package}/{kind}/{last}")
    try:
        module = importlib.import_module(f"{package}.{kind}")
    except ImportError:
        raise ValueError(f"{package} has no {kind} interfaces here; is its workspace sourced?") from None
    if not hasattr(module, last):
        known = [entry for entry in dir(module) if entry[0].isupper() and "_" not in entry]
        raise ValueError(f"{package} has no {kind} '{last}'; {suggest(last, known)}")
    return getattr(module, last)


def filled(kind: Any, values: Any, *path: str | int) -> Any:
    """A message of this class from nested dictionaries and lists. A value of None leaves the default."""
    return _fill(kind(), values, *path)


def _fill(message: Any, values: Any, *path: str | int) -> Any:
    if not isinstance(values, dict):
        raise FieldError(f"expected the fields of a {type(message).__name__}, found {values!r}", *path)
    for name, value in values.items():
        field_type = _type_of(message, name, *path)
        if value is None:
            continue
        if container := _CONTAINER.fullmatch(field_type):
            if not isinstance(value, list):
                raise FieldError(f"expected a list, found {value!r}", *path, name)
            value = [_value(container[1] or container[2], item, *path, name, n) for n, item in enumerate(value)]
        elif "/" in field_type:
            _fill(getattr(message, name), value, *path, name)  # the part exists already, and making one is slow
            continue
        else:
            value = _value(field_type, value, *path, name)
        try:
            setattr(message, name, value)
        except (AssertionError, TypeError, ValueError, OverflowError) as error:
            raise FieldError(str(error), *path, name) from None
    return message


def ros_text(text: str) -> str:
    """A ROS string ends at a NUL, and cannot carry half a surrogate pair."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def field_at(message: Any, dotted: str) -> Any:
    """The value at a path such as `pose.position.x`. Raises FieldError if there is no such field."""
    for name in dotted.split("."):
        _type_of(message, name)
        message = getattr(message, name)
    return message


def element_type(field_type: str) -> str | None:
    """None unless it is a list or an array."""
    container = _CONTAINER.fullmatch(field_type)
    return container[1] or container[2] if container else None


def type_at(field_type: str, dotted: str) -> str:
    """The type of the field that a path of names and list indices leads to."""
    for step in dotted.split("."):
        if element := element_type(field_type):
            if not step.isdecimal():
                raise FieldError(f"a {field_type} is a list: write an index, such as 0, before '{step}'")
            field_type = element
        elif "/" in field_type:
            field_type = _type_of(interface(field_type, "msg")(), step)
        else:
            raise FieldError(f"a {field_type} has no field '{step}'")
    return field_type


def plain(value: Any) -> Any:
    """A message or one of its fields as dictionaries, lists and plain values."""
    if hasattr(value, "get_fields_and_field_types"):
        return {name: plain(getattr(value, name)) for name in value.get_fields_and_field_types()}
    if hasattr(value, "tolist"):  # arrays of numbers, and NumPy's numbers
        return value.tolist()
    if isinstance(value, bytes):  # an octet
        return value[0]
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def _type_of(message: Any, name: str, *path: str | int) -> str:
    fields: dict[str, str] = getattr(message, "get_fields_and_field_types", dict)()
    if name not in fields:
        raise FieldError(f"{type(message).__name__} has no field '{name}'; {suggest(name, fields)}", *path, name)
    return fields[name]


def _value(field_type: str, value: Any, *path: str | int) -> Any:
    """Newer rclpy does not check fields, and aborts the process on a wrong one, so they are checked here."""
    if "/" in field_type:
        return filled(interface(field_type, "msg"), {} if value is None else value, *path)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if "string" in field_type and not isinstance(value, dict | list):
        return ros_text(str(value))
    if value is None:
        return _value(field_type, False if field_type == "boolean" else 0, *path)
    if field_type == "boolean" and isinstance(value, bool):
        return value
    if field_type in ("float", "double") and is_number:
        return float(value)
    if (whole := re.fullmatch(r"(u?)int(\d+)|octet", field_type)) and is_number and value == int(value):
        span = 2 ** int(whole[2] or 8)
        least = -span // 2 if whole[1] == "" else 0
        if least <= value < least + span:
            return bytes([int(value)]) if field_type == "octet" else int(value)
    raise FieldError(f"expected a value of type {field_type}, found {value!r}", *path)
