"""Text as editors save it: UTF-8, with or without a byte order mark, or UTF-16 with one."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

FENCE = re.compile(r"^```\w*(?= *\r?$)", re.M)


class TextError(ValueError):
    """The message says what is wrong, and leaves it to the caller to name the file."""


def read_text(path: Path, max_bytes: int) -> str:
    """Without the code fence that comes along when a text is copied from a manual. Lines keep their numbers."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise TextError(f"cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise TextError(f"larger than the limit of {max_bytes:,} bytes")
    return FENCE.sub("", decode(data))


def is_wide(data: bytes) -> bool:
    """Whether it is UTF-16, which PowerShell writes and Notepad calls Unicode."""
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode(data: bytes) -> str:
    """A file's bytes as text, without the byte order mark. Raises TextError, which names the faulty line."""
    try:
        return data.decode("utf-16" if is_wide(data) else "utf-8-sig").removesuffix("\x1a")  # `copy a+b` ends so
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TextError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
