"""A stream of events, one a line, or a file that holds them as one JSON document."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import Any

from planbridge_butler.documents.event import MAX_EVENT_BYTES, Event, read_event
from planbridge_butler.documents.loose import DocumentError, parse
from planbridge_scene.text_file import TextError, decode, is_wide

MAX_DOCUMENT_BYTES = 8 * 2**20
_BEGINS_A_DOCUMENT = re.compile(r"[\s\ufeff]*(?:\[\s*(?:$|[{\]/#])|\{\s*$)")


def read_events(source: int) -> Iterator[Event | DocumentError]:
    """From a file descriptor. Only the first line can begin a document, so a bad line later holds nothing up."""
    with open(source, "rb", closefd=False) as file:
        wide = is_wide(file.peek(2))
        text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8", "replace" if wide else "surrogateescape")
        is_first = True
        for number, line in enumerate(iter(lambda: text.readline(MAX_EVENT_BYTES + 1), ""), 1):
            try:
                if is_first and _BEGINS_A_DOCUMENT.match(line):
                    yield from _in_document(line, text)
                elif (document := _in_line(line, text)) is None:
                    continue
                else:
                    yield read_event(document)
            except (DocumentError, TextError) as error:
                yield DocumentError(f"line {number}: {error}")
            is_first = False


def _in_line(line: str, text: io.TextIOWrapper) -> Any:
    if len(data := line.encode(errors="surrogateescape")) > MAX_EVENT_BYTES:
        while not line.endswith("\n") and (line := text.readline(MAX_EVENT_BYTES)):
            pass
        raise DocumentError(f"longer than the limit of {MAX_EVENT_BYTES:,} bytes")
    return parse(decode(data))


def _in_document(line: str, text: io.TextIOWrapper) -> Iterator[Event | DocumentError]:
    is_whole = line.rstrip().endswith("]") and line.count("[") == line.count("]")
    data = (line if is_whole else line + text.read(MAX_DOCUMENT_BYTES + 1)).encode(errors="surrogateescape")
    if len(data) > MAX_DOCUMENT_BYTES:
        while text.read(MAX_DOCUMENT_BYTES):
            pass
        raise DocumentError(f"events as one document have at most {MAX_DOCUMENT_BYTES:,} bytes; give one a line")
    document = parse(decode(data))
    for number, entry in enumerate(document if isinstance(document, list) else [document], 1):
        try:
            yield read_event(entry)
        except DocumentError as error:
            yield DocumentError(f"event {number}: {error}")
