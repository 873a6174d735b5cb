"""What the planner says to a person, in their language."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Literal

from planbridge_scene.yaml_file import Settings, read_yaml

from .lexicon import BUILT_IN, LANGUAGES

_MAX_LISTED = 8


class _PhraseFile(Settings):
    version: Literal[1]
    phrases: dict[str, str]


def say(key: str, language: str, **values: object) -> str:
    """A sentence of words/phrases/, filled in."""
    text = fragment(key, language, **values)
    return text[:1].upper() + text[1:]


def fragment(key: str, language: str, **values: object) -> str:
    return phrases(language)[key].format(**values)


def listed(items: Sequence[str], language: str, joiner: str = "and") -> str:
    if len(items) > _MAX_LISTED:
        items = [*items[: _MAX_LISTED - 1], fragment("more", language, count=len(items) - _MAX_LISTED + 1)]
    if len(items) < 2:
        return "".join(items)
    return fragment(joiner, language, first=fragment("comma", language).join(items[:-1]), last=items[-1])


@cache
def phrases(language: str) -> dict[str, str]:
    file = BUILT_IN / "phrases" / f"{language if language in LANGUAGES else 'en'}.yaml"
    return read_yaml(file, _PhraseFile).phrases
