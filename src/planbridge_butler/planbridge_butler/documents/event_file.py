"""A stream of events, one a line, or a file that holds them as one JSON document."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Iterator
from typing import Any

import webencodings

from planbridge_butler.documents.event import MAX_EVENT_BYTES, Event, read_event
from planbridge_butler.documents.loose import DocumentError, parse
from planbridge_scene.text_file import HAS_NUL

MAX_DOCUMENT_BYTES = 8 * 2**20
_BEGINS_A_DOCUMENT = re.compile(r"[\s\ufeff]*(?:\[\s*(?:$|[{\]/#])|\{\s*$)")
# Stands for bytes that are not text, so that they spoil their own line and not the stream. No text decodes to it.
_UNREADABLE = "\udcff"
codecs.register_error("planbridge.unreadable", lambda error: (_UNREADABLE, error.end))


def read_events(source: int) -> Iterator[Event | DocumentError]:
    """From a file descriptor. Only the first line can begin a document, so a bad line later holds nothing up."""
    lines, is_first = _lines(source), True
    for number, line in enumerate(lines, 1):
        try:
            if is_first and _BEGINS_A_DOCUMENT.match(line):
                yield from _in_document(line, lines)
            elif (document := _parsed(line, MAX_EVENT_BYTES)) is None:
                continue
            else:
                yield read_event(document)
        except DocumentError as error:
            yield DocumentError(f"line {number}: {error}")
        is_first = False


def _lines(source: int) -> Iterator[str]:
    """Each as soon as it has come, without its end. One that is over every limit is cut just beyond it."""
    decoder = webencodings.IncrementalDecoder("utf-8", errors="planbridge.unreadable")
    newlines, begun, is_over = io.IncrementalNewlineDecoder(None, translate=True), "", False
    while not is_over:
        is_over = not (data := os.read(source, 2**16))
        *lines, begun = (begun + newlines.decode(decoder.decode(data, is_over), is_over)).split("\n")
        begun = begun[: MAX_DOCUMENT_BYTES + 1]
        yield from lines
    yield begun


def _parsed(text: str, max_bytes: int, advice: str = "") -> Any:
    if len(text.encode(errors="replace")) > max_bytes:
        raise DocumentError(f"longer than the limit of {max_bytes:,} bytes{advice}")
    if "\0" in text:
        raise DocumentError(HAS_NUL)
    if (at := text.find(_UNREADABLE)) >= 0:
        raise DocumentError(f"what follows {text[:at][-20:]!r} is not UTF-8 text; send or save it as UTF-8")
    return parse(text)


def _in_document(first: str, lines: Iterator[str]) -> Iterator[Event | DocumentError]:
    is_whole = first.rstrip().endswith("]") and first.count("[") == first.count("]")
    text = io.StringIO()
    text.write(first)
    for line in () if is_whole else lines:
        if text.tell() <= MAX_DOCUMENT_BYTES:
            text.write(f"\n{line}")
    document = _parsed(text.getvalue(), MAX_DOCUMENT_BYTES, " for one document; give one event a line")
    for number, entry in enumerate(document if isinstance(document, list) else [document], 1):
        try:
            yield read_event(entry)
        except DocumentError as error:
            yield DocumentError(f"event {number}: {error}")
