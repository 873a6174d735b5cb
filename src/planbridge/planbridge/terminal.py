"""Standard input and output, be they a terminal or pipes."""

from __future__ import annotations

import contextlib
import os
import select
import shutil
import sys
from collections.abc import Sequence

from planbridge.errors import CommandError

MAX_LINE_BYTES = 100_000


def printable(text: str) -> str:
    """Other people's text must not reach a terminal as control sequences."""
    return "".join(character if character.isprintable() else " " for character in text)


class Screen:
    """Lines that scroll and, on a terminal, a few below them that are drawn anew."""

    def __init__(self) -> None:
        self._is_live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._footer: list[str] = []

    def write(self, lines: Sequence[str] = (), footer: Sequence[str] | None = None) -> None:
        """The footer stays as it is unless one is given."""
        text = f"\x1b[{len(self._footer)}F\x1b[J" if self._footer else ""
        if self._is_live and footer is not None:
            # A line that wrapped, or scrolled off, could not be erased. Wide letters take two columns.
            columns, rows = shutil.get_terminal_size()
            self._footer = [
                line[: (columns - 1) // (1 if line.isascii() else 2)] for line in footer[: max(rows - 2, 0)]
            ]
        text += "".join(f"{printable(line)}\n" for line in (*lines, *self._footer))
        with contextlib.suppress(OSError):  # a closed pipe must not abandon a moving robot
            encoding = sys.stdout.encoding or "utf-8"
            print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)


class Keyboard:
    """Lines of standard input, taken without waiting."""

    def __init__(self) -> None:
        self.has_ended = sys.stdin is None
        self._typed = b""

    def line(self) -> str | None:
        while b"\n" not in self._typed and not self.has_ended and select.select([sys.stdin], [], [], 0)[0]:
            more = os.read(sys.stdin.fileno(), 4096)
            self._typed += more or b"\n" * bool(self._typed)
            self.has_ended = not more
            if len(self._typed) > MAX_LINE_BYTES:
                raise CommandError(f"a line of the input is longer than the limit of {MAX_LINE_BYTES} bytes")
        if b"\n" not in self._typed:
            return None
        line, _, self._typed = self._typed.partition(b"\n")
        return line.decode("utf-8-sig", "replace").strip()
