"""The comments in a JSON file, kept when it is written back. Each goes with the key that it was written at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

KeyPath = tuple[str, ...]
Comments = dict[KeyPath, list[str]]


class _Mark(NamedTuple):
    """A token that decides where a comment belongs. `path` is a key's own, and else that of the object."""

    kind: Literal["key", "brace", "comment", "line end"]
    path: KeyPath
    start: int
    text: str


def comments_in(text: str) -> Comments:
    """One at the end of a line belongs to that line's first key, any other to the next key, or else to the file."""
    comments: Comments = {}
    waiting: list[str] = []
    on_this_line: KeyPath | None = None
    for mark in _marks(text) if any(sign in text for sign in ("//", "#", "/*")) else ():
        if mark.kind == "comment":
            (comments.setdefault(on_this_line, []) if on_this_line else waiting).append(_closed(mark.text.strip()))
        elif mark.kind == "line end":
            on_this_line = None
        else:
            on_this_line = on_this_line or (mark.path if mark.kind == "key" else None)
            comments.setdefault(mark.path, []).extend(waiting)
            waiting = []
    comments.setdefault((), []).extend(waiting)
    return {path: lines for path, lines in comments.items() if lines}


def with_comments(text: str, comments: Comments) -> str:
    """Puts them above their keys in indented JSON. Those of a key that is gone go with it."""
    left, parts, done = dict(comments), [f"{line}\n" for line in comments.get((), ())], 0
    for mark in _marks(text) if comments else ():
        if mark.kind == "key" and mark.path in left:
            indent = text[text.rfind("\n", 0, mark.start) + 1 : mark.start]
            parts += [text[done : mark.start], *(f"{line}\n{indent}" for line in left.pop(mark.path))]
            done = mark.start
    return "".join([*parts, text[done:]])


def _closed(comment: str) -> str:
    """A `/*` may be left open at the end of a file. Written back at the top, it would swallow the document."""
    return f"{comment} */" if comment.startswith("/*") and not comment[2:].endswith("*/") else comment


def _marks(text: str) -> Iterator[_Mark]:
    from planbridge_butler.documents.json_grammar import tokens, unquoted  # Lark is slow to load

    keys: list[str] = []
    string = None
    for token in tokens(text):
        if token.type == "STRING":
            string = token
        elif token.type == "_COLON" and string:
            keys[-1] = unquoted(string)
            yield _Mark("key", tuple(keys), string.start_pos or 0, "")
        elif token.type == "_LBRACE":
            yield _Mark("brace", tuple(keys), 0, "")
            keys.append("")
        elif token.type == "_RBRACE":
            keys.pop()
            yield _Mark("brace", tuple(keys), 0, "")
        elif token.type == "COMMENT":
            yield _Mark("comment", (), 0, token)
        elif token.type == "BLANK" and "\n" in token:
            yield _Mark("line end", (), 0, "")
