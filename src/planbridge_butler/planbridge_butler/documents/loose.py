"""JSON as people type it: keys in any case, numbers as text, comments and trailing commas."""

from __future__ import annotations

import contextlib
import json
import math
import re
import unicodedata
from typing import Any

Json = dict[str, Any]

MAX_DEPTH = 20
MAX_VALUES = 1_000_000
_NUMBER = re.compile(r"([-+−]?\d{1,12}(?:[.,]\d+)?)\s*(?:[^\d\s][^\d]{0,20})?")


class DocumentError(ValueError):
    """A document or an event cannot be used. The message is for the person who wrote it."""


def parse(text: str) -> Any:
    """None for a text that holds nothing but blanks and comments."""
    if sum(map(text.count, ",[{\\")) > MAX_VALUES:
        raise DocumentError(f"it has more than the limit of {MAX_VALUES:,} values")
    try:
        with contextlib.suppress(json.JSONDecodeError):
            return _checked(json.loads(text, strict=False))
        from planbridge_butler.documents import json_grammar  # Lark is slow to load, and most texts are plain JSON

        return _checked(json_grammar.loads(text))
    except json.JSONDecodeError as error:
        raise DocumentError(f"not JSON: {error.msg} (line {error.lineno}, column {error.colno})") from None
    except (RecursionError, ValueError):
        raise DocumentError(f"nested deeper than {MAX_DEPTH} levels, or a number is far too long") from None


def _checked(value: Any, depth: int = 0) -> Any:
    """Without what could not be written back: half a surrogate pair, NaN."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {_checked(key): _checked(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, depth + 1) for item in value]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def plain(name: str) -> str:
    """What is left of a key or a name when case, spaces and marks do not count."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def key_of(document: Json, *names: str) -> str | None:
    """The document's own spelling of the first of these keys that it has."""
    keys = {plain(key): key for key in reversed(document)}
    return next((keys[plain(name)] for name in names if plain(name) in keys), None)


def get(document: Json, *names: str) -> Any:
    """The value under any of these names, however the key is spelled, or None."""
    key = key_of(document, *names)
    return None if key is None else document[key]


def put(document: Json, value: Any, *names: str) -> None:
    """Sets the value under the key that the document has for these names, or else under the first name."""
    key = key_of(document, *names)
    document[names[0] if key is None else key] = value


def text_of(value: Any, separator: str = "; ") -> str:
    """Any JSON value as plain text, with lists and objects joined by `separator`. None is ""."""
    if isinstance(value, dict):
        return separator.join(f"{key}: {text_of(item, ', ')}" for key, item in value.items())
    if isinstance(value, list):
        return separator.join(filter(None, (text_of(item, ", ") for item in value)))
    return "" if value is None else str(value).strip()


def number_of(value: Any) -> float | None:
    """Also of `"24"`, `"24,5"` and `"24 °C"`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value) if abs(value) < 1e15 else None
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", value).strip()) if isinstance(value, str) else None
    return float(found[1].replace(",", ".").replace("−", "-")) if found else None


def an_object(value: Any, where: str) -> Json:
    """The value if it is an object, and {} if it is empty. Anything else raises DocumentError, naming `where`."""
    if value is None or value in ("", []):
        return {}
    if not isinstance(value, dict):
        raise DocumentError(f"{where} must be an object such as {{...}}, but is {json.dumps(value)[:60]}")
    return value
