"""Sentence templates: words, `(one|other)`, `[optional]`, `<part>` and `{slot}` or `{slot:name}`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from planbridge_planner.words.lexicon import BUILT_IN, Table, Words, lexicon
from planbridge_scene.yaml_file import Settings, read_yaml

_HAN = "\u3400-\u9fff"
_WORD = re.compile(
    rf"""(?P<quoted>"[^"]+"|“[^”]+”|«[^»]+»|「[^」]+」|(?<![\w’])['‘][^'’]+(?:['’]\w[^'’]*)*['’](?!\w))"""
    rf"|\b[ap]\.m\b\.?|\d{{1,2}}[:：]\d\d|\d+(?:\.\d+|,\d{{1,2}}(?!\d))?|[{_HAN}]"
    rf"|[^\W\d{_HAN}][^\W{_HAN}]*(?:[.'’][^\W{_HAN}]+)*|[.,;:!?。、，；：！？°%\n]",
    re.I,
)
_SYNTAX = re.compile(rf"[()\[\]|]|<\w+>|{{[\w:]+}}|[{_HAN}]|[^\s()\[\]|<{{{_HAN}]+")
_PUNCTUATION = str.maketrans("。、\n", ".,.")

# Matching tries every length of every slot, so each takes no more words than can make sense in it.
MAX_AMOUNT_WORDS, MAX_DESCRIPTION_WORDS, _MAX_TEXT_WORDS = 10, 24, 200
_MAX_PERSON_WORDS = 3 + MAX_DESCRIPTION_WORDS  # a name, and where they are
CHEAP_SLOTS = ("number", "amount", "duration", "distance", "angle", "period", "clock", "weekday", "quote", "name")
_LONGEST = dict.fromkeys(CHEAP_SLOTS, MAX_AMOUNT_WORDS) | dict.fromkeys(
    ("text", "rest", "note", "question", "report"), _MAX_TEXT_WORDS
)

Spans = tuple[tuple[str, str, int, int], ...]  # each slot's type and name, and where it starts and ends


@dataclass(frozen=True)
class TemplateWord:
    """A word in lower case, and where it stands in the text. All that is between quotation marks is one word."""

    text: str
    start: int
    end: int
    is_quoted: bool = False


@dataclass(frozen=True)
class _Slot:
    kind: str
    name: str
    longest: int


@dataclass(frozen=True)
class _Choice:
    """`by_word` has the alternatives that can begin with a word, and `anyhow` those that can begin with any or none."""

    by_word: dict[str, list[Pattern]]
    anyhow: list[Pattern]


Pattern = tuple[str | _Slot | _Choice, ...]


class TemplateFile(Settings):
    """Each group maps a meaning to its templates. The first that fits counts."""

    version: Literal[1]
    parts: dict[str, str]
    whole: dict[str, list[str]]
    errands: dict[str, list[str]]
    reports: dict[str, list[str]]
    modifiers: dict[str, list[str]]
    numbers: Table
    units: Table
    weekdays: Words
    second_person: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)


def split(text: str, language: str) -> list[TemplateWord]:
    """A text's words in the spelling that templates use, each with its span in the text."""
    spellings = _spellings(language)
    return [
        TemplateWord(part, found.start(), found.end(), bool(found["quoted"]))
        for found in _WORD.finditer(text)
        if (word := _plain(found[0]))
        for part in ([word] if found["quoted"] else spellings.get(word, word).split())
    ]


def matches(pattern: Pattern, words: Sequence[TemplateWord], at: int, spans: Spans = ()) -> Iterator[tuple[int, Spans]]:
    """Every way in which a pattern fits from here: where it ends, and what its slots take. Short slots come first."""
    for index, item in enumerate(pattern):
        if isinstance(item, str):
            if at >= len(words) or words[at].text != item:
                return
            at += 1
            continue
        rest = pattern[index + 1 :]
        if isinstance(item, _Slot):
            for end in range(at + 1, min(len(words), at + item.longest) + 1):
                yield from matches(rest, words, end, (*spans, (item.kind, item.name, at, end)))
        else:
            for option in (*item.by_word.get(words[at].text if at < len(words) else "", ()), *item.anyhow):
                yield from matches(option + rest, words, at, spans)
        return
    yield at, spans


@cache
def templates(language: str) -> TemplateFile:
    """The built-in template file of a language."""
    return read_yaml(BUILT_IN / "templates" / f"{language}.yaml", TemplateFile)


@cache
def group(language: str, name: str) -> list[tuple[str, Pattern, frozenset[str] | None]]:
    """Each meaning with one of its patterns, and the words that this can begin with, if not with any."""
    compiled = (
        (meaning, _compile(template, language))
        for meaning, listed in getattr(templates(language), name).items()
        for template in listed
    )
    return [(meaning, pattern, _openers(pattern)) for meaning, pattern in compiled]


@cache
def part(language: str, name: str) -> Pattern:
    """The compiled pattern that templates refer to as `<name>`."""
    return _compile(f"({templates(language).parts[name]})", language)


def length_of(name: str, language: str, words: Sequence[TemplateWord], at: int) -> int:
    """How many words from here are this part of speech, at most."""
    return max((end - at for end, _ in matches(part(language, name), words, at)), default=0)


def _compile(template: str, language: str) -> Pattern:
    def alternatives(symbols: Iterator[str]) -> list[Pattern]:
        options: list[Pattern] = [()]
        for symbol in symbols:
            if symbol in ")]":
                break
            if symbol == "|":
                options.append(())
            elif symbol in "([":
                options[-1] += (_choice([*alternatives(symbols), *([()] if symbol == "[" else [])]),)
            elif symbol[0] == "<":
                options[-1] += part(language, symbol[1:-1])
            elif symbol[0] == "{":
                kind, _, name = symbol[1:-1].partition(":")
                options[-1] += (_Slot(kind, name or kind, _LONGEST.get(kind, _MAX_PERSON_WORDS)),)
            else:
                options[-1] += (_plain(symbol),)
        return options

    return alternatives(iter(_SYNTAX.findall(template)))[0]


def _choice(options: list[Pattern]) -> _Choice:
    choice = _Choice({}, [])
    for option in options:
        if (openers := _openers(option)) is None:
            choice.anyhow.append(option)
        for word in openers or ():
            choice.by_word.setdefault(word, []).append(option)
    return choice


def _openers(pattern: Pattern) -> frozenset[str] | None:
    first = pattern[0] if pattern else None
    if not isinstance(first, _Choice):
        return frozenset([first]) if isinstance(first, str) else None
    others = [_openers(option + pattern[1:]) for option in first.anyhow]
    return None if None in others else frozenset(first.by_word).union(*filter(None, others))


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower().replace("’", "'").replace("ё", "е").translate(_PUNCTUATION)
    return word.replace(".", "") if word.startswith(("a.m", "p.m")) else word


@cache
def _spellings(language: str) -> dict[str, str]:
    return {short: full for full, shorts in lexicon(language).spellings.items() for short in shorts}
