"""`actions.json`: the tasks that may be given. Nothing else leaves the butler, whoever proposed it."""

from __future__ import annotations

import re
from typing import Any

from pydantic import BaseModel

from planbridge_butler.documents.loose import (
    DocumentError,
    Json,
    an_object,
    get,
    key_of,
    number_of,
    plain,
    text_of,
)
from planbridge_butler.documents.room import KINDS, kind_of, mode_of, switch_of

MAX_ARGUMENT_CHARS = 2000
_RANGE = re.compile(r"(?<!\d)(\d{1,4})\s*(?:°C?|℃|度)?\s*(?:to|and|-|–|~|～|到|至|\.\.)\s*(\d{1,4})(?!\d)")
_USUAL_TEMPERATURES = (16.0, 30.0)


class TaskEntry(BaseModel):
    """One task of a decision: its name in the action table, and its arguments."""

    task: str
    args: Json = {}


class ActionTable:
    """The allowed tasks with their arguments, against which every proposed task is checked."""

    def __init__(self, document: Json) -> None:
        self.document = document
        self._meanings: dict[str, dict[str, str]] = {}
        for name, entry in document.items():
            entry = {} if isinstance(entry, str) else an_object(entry, f"the task {name!r}")
            args = get(entry, "args", "arguments", "parameters")
            args = dict.fromkeys(map(str, args), "") if isinstance(args, list) else args
            meanings = an_object(args, f"the args of {name!r}")
            self._meanings[name.strip()] = {arg.strip(): text_of(meaning) for arg, meaning in meanings.items()}
        self._kinds = {name: _controlled_kind(name) for name in self._meanings}

    def has(self, name: str) -> bool:
        return key_of(self._meanings, name) is not None

    def kind_controlled_by(self, name: str) -> str | None:
        return self._kinds.get(key_of(self._meanings, name) or "")

    def control_of(self, kind: str) -> str | None:
        return next((name for name, its_kind in self._kinds.items() if its_kind == kind), None)

    @property
    def temperatures(self) -> tuple[float, float]:
        meanings = self._meanings.get(self.control_of("air_conditioner") or "", {})
        return _range_in(get(meanings, "temperature") or "") or _USUAL_TEMPERATURES

    def task(self, name: str, values: Json) -> TaskEntry | None:
        """One of our own tasks in the table's spelling, with the arguments that it lists. None if it is not there."""
        if (key := key_of(self._meanings, name)) is None:
            return None
        declared = list(self._meanings[key])
        if len(declared) == len(values) == 1:
            return TaskEntry(task=key, args=dict(zip(declared, values.values(), strict=True)))
        args = {arg: get(values, arg) for arg in declared if key_of(values, arg)}
        return TaskEntry(task=key, args=args if declared else values)

    def check(self, proposed: Any) -> TaskEntry:
        """Somebody else's task, with its values tidied. Raises DocumentError."""
        given = an_object(proposed, "a task")
        name = text_of(get(given, "task"))
        if (key := key_of(self._meanings, name)) is None:
            raise DocumentError(f"{name[:60]!r} is not in the action table, which has: {', '.join(self._meanings)}")
        args = {}
        for arg, value in an_object(get(given, "args"), f"the args of {key}").items():
            if (declared := key_of(self._meanings[key], arg)) is None:
                raise DocumentError(f"{key} has no argument {arg[:60]!r}")
            if value not in (None, ""):
                args[declared] = self._value(key, declared, value)
        optional = ("mode", "temperature", "action", "name")
        for arg in self._meanings[key]:
            if arg not in args and plain(arg) not in optional:
                raise DocumentError(f"{key} lacks its argument {arg!r}")
        return TaskEntry(task=key, args=args)

    def _value(self, name: str, arg: str, value: Any) -> Any:
        meaning, is_device = self._meanings[name][arg], self._kinds[name] is not None
        tidy: Any = value if plain(arg) == "action" or isinstance(value, str | int | float) else None
        if is_device and plain(arg) == "state":
            tidy, meaning = {True: "on", False: "off", None: None}[switch_of(value)], "on or off"
        elif self._kinds[name] == "air_conditioner" and plain(arg) == "mode":
            tidy, meaning = mode_of(value), "cold or hot"
        elif limits := self.temperatures if is_device and plain(arg) == "temperature" else _range_in(meaning):
            number, meaning = number_of(value), "from {:g} to {:g}".format(*limits)
            is_within = number is not None and limits[0] <= number <= limits[1]
            tidy = (int(number) if number.is_integer() else number) if number is not None and is_within else None
        if tidy is None or len(str(tidy)) > MAX_ARGUMENT_CHARS:
            raise DocumentError(f"{name}: {arg} must be {meaning or 'a short text'}, but is {str(value)[:60]!r}")
        return tidy


def _controlled_kind(name: str) -> str | None:
    stem = re.sub(r"(?i)^control[_ ]?|[_ ]?control$", "", name)
    return kind_of(stem) if stem != name or kind_of(name) in KINDS else None


def _range_in(meaning: str) -> tuple[float, float] | None:
    found = _RANGE.search(meaning)
    return (float(found[1]), float(found[2])) if found and int(found[1]) < int(found[2]) else None
