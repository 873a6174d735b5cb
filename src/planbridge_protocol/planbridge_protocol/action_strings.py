"""Actions as text: `name(argument, argument)`. Values are converted by the skill's schema, and never evaluated."""

from __future__ import annotations

import difflib
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from planbridge_protocol.messages import Function, Json

_CALL = re.compile(r"([^\s(（]+)\s*(?:[(（](.*)[)）])?", re.S)
_KEY = re.compile(r"\s*(\w+)\s*=\s*")
_QUOTED = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”|‘[^’]*’|「[^」]*」)\s*(?:[,，]|\Z)""", re.S)
_TYPES_OF = {str: ("string",), bool: ("boolean",), int: ("integer", "number"), float: ("number",)}
_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False, "1": True, "0": False}


class ActionError(ValueError):
    """The text is not a valid call of a declared skill."""


@dataclass(frozen=True)
class ActionCall:
    """A parsed action: the skill's declared name, and typed arguments with the defaults filled in."""

    name: str
    arguments: Json


def read_action(text: str, skills: Iterable[Function]) -> ActionCall:
    """Parse an action, and check it against its skill's schema. Raises ActionError, which names the cause."""
    parts = _CALL.fullmatch(text.strip())
    if not parts:
        raise ActionError(f"{text[:100]!r} is not of the form name(argument, ...)")
    skill = _skill_named(parts[1], list(skills))
    given = _split((parts[2] or "").strip(), skill)
    arguments = {name: _convert(value, skill.properties.get(name, {})) for name, value in given.items()}
    _check(arguments, skill)
    defaults = {name: schema["default"] for name, schema in skill.properties.items() if "default" in schema}
    return ActionCall(skill.name, defaults | arguments)


def write_action(skill: Function, arguments: Mapping[str, Any]) -> str:
    """The plainest text that reads back as these arguments."""
    names = [name for name in skill.properties if name in arguments]
    if names == list(skill.properties)[: len(names)]:
        for quoted in (False, True):
            words = {
                name: value if isinstance(value := arguments[name], str) and not quoted else _json(value)
                for name in names
            }
            text = ", ".join(words.values())
            if quoted or _splits_into(text, skill, words):
                return f"{skill.name}({text})"
    return f"{skill.name}({_json({name: arguments[name] for name in names})})"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _splits_into(text: str, skill: Function, words: Json) -> bool:
    try:
        return _split(text.strip(), skill) == words
    except ActionError:
        return False


def _skill_named(name: str, skills: list[Function]) -> Function:
    for same in (str.__eq__, lambda a, b: a.lower() == b.lower()):
        if found := [skill for skill in skills if same(skill.name, name)]:
            return found[0]
    names = [skill.name for skill in skills]
    close = difflib.get_close_matches(name[:100], names, n=1)
    hint = f"did you mean '{close[0]}'?" if close else f"the skills are: {', '.join(names)}"
    raise ActionError(f"{name[:100]!r} is not a declared skill; {hint}")


def _split(text: str, skill: Function) -> Json:
    """Each argument by name, still as text unless all came as one JSON object."""
    properties = skill.properties
    whole = _from_json(text) if text.startswith("{") else None
    if isinstance(whole, dict) and (not whole or whole.keys() & properties.keys()):
        return {name: value for name, value in whole.items() if value is not None}
    given: Json = {}
    while text.strip():
        unfilled = [name for name in properties if name not in given]
        if not unfilled:
            raise ActionError(f"{skill.name} takes {len(properties)} argument(s), but more follow: {text[:100]!r}")
        name = unfilled[0]
        if (key := _KEY.match(text)) and key[1] in unfilled:
            name, text = key[1], text[key.end() :]
        takes_the_rest = name == list(properties)[-1] and "string" in _types(properties[name])
        given[name], text = _rest(text, set(unfilled) - {name}) if takes_the_rest else _next(text)
    return given


def _rest(text: str, other_keys: set[str]) -> tuple[str, str]:
    """All of the text, up to a `key=` that names another parameter."""
    quoted = _QUOTED.match(text)
    if quoted and (quoted.end() == len(text) or ((key := _KEY.match(text, quoted.end())) and key[1] in other_keys)):
        return _unquote(quoted[1]), text[quoted.end() :]
    for comma in re.finditer("[,，]", text):
        if (key := _KEY.match(text, comma.end())) and key[1] in other_keys:
            return text[: comma.start()].strip(), text[comma.end() :]
    return text.strip(), ""


def _next(text: str) -> tuple[str, str]:
    """The text up to the first comma outside quotes and brackets."""
    if quoted := _QUOTED.match(text):
        return _unquote(quoted[1]), text[quoted.end() :]
    depth = 0
    for mark in re.finditer(r"[,，(（\[{)）\]}]", text):
        if mark[0] in ",，" and depth <= 0:
            return text[: mark.start()].strip(), text[mark.end() :]
        depth += (mark[0] in "(（[{") - (mark[0] in ")）]}")
    return text.strip(), ""


def _unquote(quoted: str) -> str:
    if quoted[0] == '"' and isinstance(decoded := _from_json(quoted), str):
        return decoded
    return re.sub(r"""\\(["'\\])""", r"\1", quoted[1:-1])


def _from_json(text: str) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        return None


def _types(schema: Json) -> list[str]:
    declared = schema.get("type", "string")
    return declared if isinstance(declared, list) else [declared]


def _convert(value: Any, schema: Json) -> Any:
    """The value in its declared type. What does not convert is left for the check to name."""
    if not isinstance(value, str):
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value
    for choice in schema.get("enum", ()):
        if value not in schema["enum"] and str(choice).lower() == value.lower():
            return choice
    for kind in _types(schema):
        if kind == "boolean" and value.lower() in _BOOLEANS:
            return _BOOLEANS[value.lower()]
        if kind in ("integer", "number") and re.fullmatch(r"[+-]?(\d{1,30}(\.\d*)?|\.\d+)([eE][+-]?\d\d?)?", value):
            if re.fullmatch(r"[+-]?\d+", value):
                return int(value)
            return int(float(value)) if kind == "integer" and float(value).is_integer() else float(value)
        if kind in ("array", "object") and (parsed := _from_json(value)) is not None:
            return parsed
    return value


def _is_plainly_valid(arguments: Json, schema: Json) -> bool:
    """Most skills ask only for types. jsonschema, which judges all else, would take a tenth of the time to a goal."""
    properties, required = schema.get("properties"), schema.get("required", [])
    if not (schema.keys() <= {"type", "properties", "required"} and schema.get("type") == "object"):
        return False
    if not (isinstance(properties, dict) and isinstance(required, list)):
        return False
    return all(isinstance(name, str) and name in arguments for name in required) and all(
        isinstance(wanted := properties.get(name), dict)
        and wanted.keys() <= {"type", "description", "default"}
        and wanted.get("type") in _TYPES_OF.get(type(value), ())
        for name, value in arguments.items()
    )


def _check(arguments: Json, skill: Function) -> None:
    import jsonschema  # slow to import, and only the robot's end reads actions

    if unknown := arguments.keys() - skill.properties.keys():
        raise ActionError(
            f"{skill.name} has no parameter {min(unknown)[:100]!r}; it has: {', '.join(skill.properties)}"
        )
    if _is_plainly_valid(arguments, skill.parameters):
        return
    for fault in jsonschema.Draft7Validator(skill.parameters).iter_errors(arguments):
        raise ActionError(": ".join([skill.name, *map(str, fault.path), fault.message[:300]]))
