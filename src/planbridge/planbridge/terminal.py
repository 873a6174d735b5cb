"""Standard input and output, be they a terminal or pipes."""

from __future__ import annotations

import contextlib
import os
import select
import shutil
import sys
from collections import deque
from collections.abc import Callable, Sequence

from planbridge.errors import CommandError

MAX_LINE_BYTES = 100_000
MAX_WAITING_LINES = 1000


def printable(text: str) -> str:
    """Other people's text must not reach a terminal as control sequences."""
    return "".join(character if character.isprintable() else " " for character in text)


class Screen:
    """Lines that scroll and, on a terminal, a few below them that are drawn anew."""

    def __init__(self) -> None:
        self._is_live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._footer: list[str] = []

    def leave_footer(self) -> None:
        """A line has been typed below it, so it can no longer be erased."""
        self._footer = []

    def write(self, lines: Sequence[str] = (), footer: Sequence[str] | None = None) -> None:
        """The footer stays as it is unless one is given."""
        from planbridge_scene.escapes import InertStream  # commands load before the other packages can be found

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
            raw = sys.stdout.raw if isinstance(sys.stdout, InertStream) else sys.stdout
            print(text.encode(encoding, "replace").decode(encoding), end="", file=raw, flush=True)


class Keyboard:
    """Lines of standard input, taken without waiting."""

    def __init__(self) -> None:
        self.has_ended = sys.stdin is None
        self._typed = b""
        self._lines: deque[str] = deque()

    def line(self) -> str | None:
        while not self._lines and self._read():
            pass
        return self._lines.popleft() if self._lines else None

    def waiting(self) -> int:
        """How many lines have been typed and not taken. A long script is read only so far ahead."""
        while len(self._lines) < MAX_WAITING_LINES and self._read():
            pass
        return len(self._lines)

    def skip_to(self, is_wanted: Callable[[str], bool], start: int) -> bool:
        """If a waiting line from number `start` on is wanted, drop all before it, so that it comes next."""
        self.waiting()
        found = next((n for n, line in enumerate(self._lines) if n >= start and is_wanted(line)), None)
        for _ in range(found or 0):
            self._lines.popleft()
        return found is not None

    def _read(self) -> bool:
        if self.has_ended or not select.select([sys.stdin], [], [], 0)[0]:
            return False
        more = os.read(sys.stdin.fileno(), 4096)
        *lines, self._typed = (self._typed + (more or b"\n" * bool(self._typed))).split(b"\n")
        self.has_ended = not more
        if max(map(len, [*lines, self._typed])) > MAX_LINE_BYTES:
            raise CommandError(f"a line of the input is longer than the limit of {MAX_LINE_BYTES} bytes")
        self._lines.extend(line.decode("utf-8-sig", "replace").strip() for line in lines)
        return True
