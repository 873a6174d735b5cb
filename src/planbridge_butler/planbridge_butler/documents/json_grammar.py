"""The grammar of JSON as people type it, which Lark parses.

It takes what the JSON5 and Hjson libraries refuse: `#` comments, Python's constants, and the quotes and full-width
marks of a Chinese keyboard. Unlike the libraries that repair JSON, it refuses a text that is cut off.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

_GRAMMAR = r"""
start: _COMMA* (_value _COMMA*)?
_value: mapping | sequence | text | scalar
mapping: _LBRACE (member (_COMMA member)*)? _COMMA? _RBRACE
member: text _COLON _value
sequence: _LBRACKET (_value (_COMMA _value)*)? _COMMA? _RBRACKET
text: STRING
scalar: NUMBER | CONSTANT

_LBRACE: "{"
_RBRACE: "}"
_LBRACKET: "["
_RBRACKET: "]"
_COMMA: "," | "，"
_COLON: ":" | "："
STRING: /"[^"\\]*(\\.[^"\\]*)*"/s | /'[^'\\]*(\\.[^'\\]*)*'/s | /[“”][^“”]*[“”]/
NUMBER: /-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?/ | "NaN" | "Infinity" | "-Infinity"
CONSTANT: "true" | "false" | "null" | "True" | "False" | "None"
COMMENT: /(\/\/|#)[^\n]*/ | /\/\*.*?(\*\/|$)/s
FENCE: /```[^\n]*/
BLANK: /[ \t\r\n\u00a0\u3000\ufeff\x1a]+/
%ignore COMMENT
%ignore FENCE
%ignore BLANK
"""
_PYTHONS = {"True": "true", "False": "false", "None": "null"}


def loads(text: str) -> Any:
    """None for nothing but blanks and comments. Raises json.JSONDecodeError."""
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise json.JSONDecodeError("it ends before all is closed", text, len(text.rstrip())) from None
        at = error.pos_in_stream or 0
        found = text[at : at + 20].splitlines()[0]
        is_open = token is None and found.startswith(tuple("\"'“”"))
        raise json.JSONDecodeError(f"{'unclosed quote' if is_open else 'unexpected'} {found!r}", text, at) from None
    except _EscapeError as error:
        raise json.JSONDecodeError("a backslash in a text must be doubled", text, error.args[0]) from None


def tokens(text: str) -> Iterator[Token]:
    """Those of a text that `loads` takes, with its comments and blanks."""
    return _parser().lex(text, dont_ignore=True)


def unquoted(string: Token) -> str:
    """What a STRING says. Only double quotes have JSON's escapes."""
    if not string.startswith('"'):
        return string[1:-1].replace("\\'", "'")
    try:
        return str(json.loads(string, strict=False))
    except json.JSONDecodeError as error:
        raise _EscapeError((string.start_pos or 0) + error.pos) from None


class _EscapeError(Exception):
    """Its argument is the position in the whole text."""


class _Values(Transformer):  # type: ignore[type-arg]
    """A method for each rule, which is given the values of the rule's parts."""

    mapping, member, sequence = dict, tuple, list

    def start(self, parts: list[Any]) -> Any:
        return parts[0] if parts else None

    def text(self, parts: list[Token]) -> str:
        return unquoted(parts[0])

    def scalar(self, parts: list[Token]) -> Any:
        return json.loads(_PYTHONS.get(parts[0], parts[0]))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Values())
