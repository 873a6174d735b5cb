"""Names and texts come from outside, and must not reach a terminal as control sequences."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO

# All controls but tab and newline, the marks that reorder a line, and the raw bytes of a file name.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\udc80-\udc9f]")


def inert(text: str) -> str:
    """With each control character spelled out as JSON does it, so that JSON keeps its meaning."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class InertStream:
    """Writes `inert` text. Whoever draws on the terminal on purpose uses `raw`."""

    def __init__(self, raw: TextIO) -> None:
        self.raw = raw

    def write(self, text: str) -> int:
        """As a text file's."""
        self.raw.write(inert(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        """As a text file's."""
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.raw, name)


def make_output_inert() -> None:
    """For all that this process prints or logs through Python from now on."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is not None and not isinstance(stream, InertStream):
            setattr(sys, name, InertStream(stream))
