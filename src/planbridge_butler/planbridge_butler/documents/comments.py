"""The comments in a JSON file, kept when it is written back. Each goes with the key that it was written at."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from planbridge_butler.documents.loose import COMMENT, QUOTED, STRING

KeyPath = tuple[str, ...]
Comments = dict[KeyPath, list[str]]

_TOKEN = re.compile(rf"(?P<key>{STRING}|{QUOTED})(?P<colon>\s*[:：])?|(?P<comment>{COMMENT})|[{{}}\n]", re.S)


def comments_in(text: str) -> Comments:
    """One at the end of a line belongs to that line's first key, any other to the next key, or else to the file."""
    comments: Comments = {}
    waiting: list[str] = []
    on_this_line: KeyPath | None = None
    for token, path in _tokens(text) if re.search(r"//|#|/\*", text) else ():
        if token["comment"] and not token[0].startswith("```"):
            (comments.setdefault(on_this_line, []) if on_this_line else waiting).append(token[0].strip())
        elif token["colon"]:
            on_this_line = on_this_line or path
            comments.setdefault(path, []).extend(waiting)
            waiting = []
        elif token[0] == "\n":
            on_this_line = None
        elif token[0] in "{}" and waiting:
            comments.setdefault(path, []).extend(waiting)
            waiting = []
    comments.setdefault((), []).extend(waiting)
    return {path: lines for path, lines in comments.items() if lines}


def with_comments(text: str, comments: Comments) -> str:
    """Puts them above their keys in indented JSON. Those of a key that is gone go with it."""
    left, parts, done = dict(comments), [f"{line}\n" for line in comments.get((), ())], 0
    for token, path in _tokens(text) if comments else ():
        if token["colon"] and path in left:
            indent = text[text.rfind("\n", 0, token.start()) + 1 : token.start()]
            parts += [text[done : token.start()], *(f"{line}\n{indent}" for line in left.pop(path))]
            done = token.start()
    return "".join([*parts, text[done:]])


def _tokens(text: str) -> Iterator[tuple[re.Match[str], KeyPath]]:
    """With a key's own path, or else that of the object around it."""
    keys: list[str] = []
    for token in _TOKEN.finditer(text):
        if token["colon"] and keys:
            keys[-1] = _key(token["key"])
        path = tuple(keys if token["colon"] or token[0] == "{" else keys[:-1])
        if token[0] == "{":
            keys.append("")
        elif token[0] == "}":
            del keys[-1:]
        yield token, path


def _key(quoted: str) -> str:
    try:
        return str(json.loads(quoted, strict=False))
    except ValueError:
        return quoted[1:-1]
