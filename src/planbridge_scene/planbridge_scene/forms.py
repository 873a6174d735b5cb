"""The parenthesised forms in which scenes and goals are written."""

from __future__ import annotations

import functools
import re
from typing import Any

from planbridge_scene.scene import MAX_NAME_CHARS, MAX_TEXT_CHARS, SceneError

MAX_NESTING = 64
MAX_FORMS = 600_000
MAX_WORDS = 2_500_000

# A form of plain words is one token, because nearly every form in a scene is one.
_TOKEN = re.compile(r"\([^();]*\)|[()]|;[^\r\n]*|[^\s();]+")
_SINGLE_TOKEN = re.compile(r"[()]|;[^\r\n]*|[^\s();]+")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_UNWRITABLE = re.compile(r"[\s();]")


class Form(list["Form | str"]):
    """A list of words and forms that remembers where in its text it began."""

    __slots__ = ("offset", "text")
    offset: int
    text: str

    @property
    def head(self) -> str:
        """The first word in lower case, or nothing if the form does not start with a word."""
        return self[0].lower() if self and isinstance(self[0], str) else ""

    def words(self) -> list[str]:
        words: list[Any] = self[:]
        for item in words:
            if type(item) is Form:
                raise item.error("expected a name, found '('")
        return words

    def form(self, index: int, expected: str) -> Form:
        item = self[index]
        if isinstance(item, str):
            raise self.error(f"expected {expected}, found {item[:40]!r}", index)
        return item

    def error(self, reason: str, index: int | None = None) -> SceneError:
        """An error that points at this form, or at one of its items."""
        return _error_at(self.text, self.offset if index is None else self._offset_of(index), reason)

    def _offset_of(self, index: int) -> int:
        depth = 0
        for token in _SINGLE_TOKEN.finditer(self.text, self.offset + 1):
            if depth == 0 and token[0][0] != ";":
                if index == 0:
                    return token.start()
                index -= 1
            depth += (token[0] == "(") - (token[0] == ")")
        return max(self.offset, 0)


def read_forms(text: str) -> Form:
    """Everything at the top level of a text, as the items of one form."""
    check_size(text)
    text = text.lstrip("\ufeff")
    current = Form()
    current.text, current.offset = text, -1
    enclosing: list[Form] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] == "(":
            if len(enclosing) >= MAX_NESTING:
                raise _error_at(text, match.start(), f"forms are nested more than {MAX_NESTING} deep")
            form = Form(token[1:-1].split())
            form.text, form.offset = text, match.start()
            current.append(form)
            if token == "(":
                enclosing.append(current)
                current = form
        elif token == ")":
            if not enclosing:
                raise _error_at(text, match.start(), "this ')' closes nothing")
            current = enclosing.pop()
        elif token[0] != ";":
            current.append(token)
    if enclosing:
        raise current.error("this '(' is never closed")
    return current


def sections(top: Form, name: str) -> list[Form]:
    """Every `(name ...)` at the top level or directly inside a `(define ...)`."""
    found = []
    for item in top:
        if isinstance(item, Form) and item.head == name:
            found.append(item)
        elif isinstance(item, Form) and item.head == "define":
            found += sections(item, name)
    return found


def check_size(text: str) -> None:
    """Of BDDL or JSON. What it holds takes far more memory than its text."""
    if len(text) > MAX_TEXT_CHARS:
        raise SceneError(f"the text has {len(text):,} characters, and at most {MAX_TEXT_CHARS:,} are read", 1, 1)
    if len(text) > MAX_FORMS and sum(map(text.count, "([{")) > MAX_FORMS:
        raise SceneError(f"the text has more than {MAX_FORMS:,} forms in brackets", 1, 1)
    if len(text) > 2 * MAX_WORDS and max(text.count(","), len(text.split(maxsplit=MAX_WORDS))) > MAX_WORDS:
        raise SceneError(f"the text has more than {MAX_WORDS:,} words", 1, 1)


@functools.lru_cache(maxsize=2**14)  # a scene says each name several times, and the next scene says them again
def check_word(word: str) -> str:
    """Refuse a name that would read back as something else."""
    if len(word) > MAX_NAME_CHARS:
        raise SceneError(f"the name {word[:60]}... has more than {MAX_NAME_CHARS} characters")
    if not word or word == "-" or word[0] == "?" or _UNWRITABLE.search(word):
        raise SceneError(f"{word[:60]!r} cannot be a name: names have no spaces, parentheses, ';' or leading '?'")
    return word


def _error_at(text: str, offset: int, reason: str) -> SceneError:
    lines = _LINE_BREAK.split(text[: max(offset, 0)])
    return SceneError(reason, len(lines), len(lines[-1]) + 1)
