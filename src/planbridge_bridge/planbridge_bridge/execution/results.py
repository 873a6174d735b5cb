"""What a skill has returned, in a form that fits in a report."""

from __future__ import annotations

import logging

from pydantic import JsonValue
from pydantic_core import from_json, to_json

MAX_RESULT_BYTES = 1_000_000  # for a whole list
log = logging.getLogger(__name__)


class Results:
    """The return values of a list of actions: one entry for each action that has succeeded."""

    def __init__(self) -> None:
        self._values: list[JsonValue] = []
        self._bytes_left = MAX_RESULT_BYTES

    def add(self, action: str, value: object) -> None:
        """A value that cannot be sent becomes null. To fail the action instead would have it done again."""
        try:
            text = to_json(value, inf_nan_mode="null")
            if len(text) > self._bytes_left:
                raise ValueError(f"a list's results may have {MAX_RESULT_BYTES:,} bytes")
            self._values.append(from_json(b"[[[%s]]]" % text)[0][0][0])  # as deep as it will lie in the frame
            self._bytes_left -= len(text)
        except ValueError as error:
            log.error("the result of %s is left out: %s", action, error)
            self._values.append(None)

    def as_json(self) -> list[JsonValue] | None:
        """None if no action has returned anything."""
        return self._values if any(value is not None for value in self._values) else None
