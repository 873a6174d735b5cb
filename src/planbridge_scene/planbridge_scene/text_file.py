"""Text as editors save it: UTF-8, with or without a byte order mark, or UTF-16 with one."""

from __future__ import annotations

import re
from pathlib import Path

import webencodings

FENCE = re.compile(r"^```\w*(?= *\r?$)", re.M)
HAS_NUL = "it has NUL bytes, as UTF-32 or UTF-16 without a byte order mark does; save the file as UTF-8"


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


def decode(data: bytes) -> str:
    """A file's bytes as text, without the byte order mark. Raises TextError, which names the faulty line."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise TextError(f"line {line} is not {error.encoding.upper()} text; save the file as UTF-8") from None
    if "\0" in text:
        raise TextError(HAS_NUL)
    return text.removesuffix("\x1a")  # `copy a+b` ends so


def encode_like(original: bytes, text: str) -> bytes:
    """The text in the encoding of the bytes that it replaces, with a byte order mark if they had one."""
    _, encoding = webencodings.decode(original, "utf-8")
    mark = webencodings.encode("\ufeff", encoding)
    return (mark if original.startswith(mark) else b"") + webencodings.encode(text, encoding)
