"""Finds meanings in a text, in every language at once. words/en.yaml explains how phrases are written."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from planbridge_planner.words.english import near, parts_of_speech

LANGUAGES = ("en", "zh")
CHINESE = re.compile(r"[\u4e00-\u9fff]")
_NOT_MEANINGS = ("spellings", "names", "films")
_MARKS = r"[,;!?。、]|(?<!\d)[.:]|[.:](?!\d)|\s-\s|[—–]\s"
_NEGATION_REACH = {"words": 4, "characters": 4}
_SHORTEST_MENDED = 5


class Text:
    """A text with its contractions spelt out."""

    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
        self.text = " ".join(_spellings().sub(lambda found: table("spellings")[found[0].lower()], text).split())

    def __bool__(self) -> bool:
        return bool(re.search(r"\w", self.text))

    def mended(self) -> Text:
        """With slips of the finger put right. Capitalised words may be names, and are left alone."""
        return Text(re.sub(rf"\b[a-z]{{{_SHORTEST_MENDED},20}}\b", lambda found: _mended(found[0]), self.text))

    def find(self, meaning: str) -> re.Match[str] | None:
        return next(self.find_all(meaning), None)

    def find_all(self, meaning: str) -> Iterator[re.Match[str]]:
        return _compiled(meaning).finditer(self.text.rstrip(" .!?。,"))

    def has(self, *meanings: str) -> bool:
        return any(self.find(meaning) for meaning in meanings)

    def affirms(self, *meanings: str) -> bool:
        return any(not self.is_negated(found.start()) for meaning in meanings for found in self.find_all(meaning))

    def denies(self, meaning: str) -> bool:
        return self.has(meaning) and not self.affirms(meaning)

    def is_negated(self, position: int) -> bool:
        before = _breaks().split(self.text[:position])[-1]
        if not (negations := list(_compiled("negation").finditer(before))):
            return False
        between = before[negations[-1].end() :]
        if CHINESE.search(negations[-1][0]):
            return len(between) <= _NEGATION_REACH["characters"]
        return len(between.split()) <= _NEGATION_REACH["words"]

    def which(self, group: str) -> list[str]:
        """The members of a group, such as `leg` of `part`, in the order in which they are named."""
        found = {member: match.start() for member in members(group) if (match := self.find(f"{group}.{member}"))}
        return sorted(found, key=found.__getitem__)

    def without(self, *meanings: str) -> Text:
        text = self.text
        for meaning in meanings:
            text = _compiled(meaning).sub(" ", text.rstrip(" .!?。,"))
        return Text(text)

    def is_made_of(self, *meanings: str) -> bool:
        """Nothing is left over but marks. Earlier meanings take their words first."""
        return not self.without(*meanings)

    def clauses(self) -> list[Text]:
        return [clause for clause in map(Text, _breaks().split(self.text)) if clause]

    def sentences(self) -> list[Text]:
        return [sentence for sentence in map(Text, re.split(r"(?<=[!?。])|(?<=\.)\s", self.text)) if sentence]

    def mentions(self, words: str) -> re.Match[str] | None:
        """These very words, such as somebody's name."""
        parts = re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", words))
        body = r"[\s_.'-]*".join(map(re.escape, parts))
        edges = ("", "") if CHINESE.search(words) else ("(?<![a-z])", "(?![a-z0-9])")
        return re.search(body.join(edges), self.text, re.I) if parts else None


def table(name: str, language: str = "en") -> dict[str, Any]:
    """A mapping from the words file of one language."""
    entries: dict[str, Any] = _file(language)[name]
    return entries


def name_of(member: str, language: str) -> str:
    """What a member of a group is called in that language, or the member itself if it has no name there."""
    return str(table("names", language).get(member, member))


@cache
def members(group: str) -> list[str]:
    """The members of a group, in any language: "cold" for the meaning `mode.cold`."""
    keys = [key for language in LANGUAGES for key in _file(language) if key.startswith(f"{group}.")]
    return list(dict.fromkeys(key.partition(".")[2] for key in keys))


@cache
def words_for(meaning: str) -> frozenset[str]:
    """Every phrase for a meaning, in all languages."""
    return frozenset(phrase for language in LANGUAGES for phrase in _phrases(meaning, language))


@cache
def pattern(meaning: str) -> str:
    """A regular expression without capturing groups. A Latin phrase may touch a digit, as in `10min`."""
    english, chinese = (_alternatives(meaning, language) for language in LANGUAGES)
    return f"(?:(?<![a-z]){english}(?![a-z])|{chinese})"


@cache
def _compiled(meaning: str) -> re.Pattern[str]:
    return re.compile(pattern(meaning), re.I)


@cache
def _breaks() -> re.Pattern[str]:
    return re.compile(f"{_MARKS}|{pattern('clause_break')}", re.I)


@cache
def _file(language: str) -> dict[str, Any]:
    text = (Path(__file__).with_name("words") / f"{language}.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


def _phrases(meaning: str, language: str) -> list[str]:
    return [phrase.strip().replace("| ", "|") for phrase in _file(language).get(meaning, "").split(",") if phrase]


@cache
def _alternatives(meaning: str, language: str) -> str:
    phrases = _phrases(meaning, language)
    phrases += [f"@{meaning}.{member}" for member in members(meaning)] if not phrases else []
    if not (phrases or any(meaning in _file(other) for other in LANGUAGES)):
        raise KeyError(meaning)
    return f"(?:{'|'.join(_expression(phrase, language) for phrase in phrases) or '(?!)'})"


def _expression(phrase: str, language: str) -> str:
    phrase = re.sub(r"\((?!\?)", "(?:", phrase).replace("*", "\0")
    # What may be left out takes the space after it along, or at a phrase's end the one before it.
    phrase = re.sub(r"\[([^\]]*)\] (?!(?:\[[^\]]*\] )*\[[^\]]*\](?! ))", r"(?:\1 )?", phrase)
    phrase = re.sub(r" \[([^\]]*)\]", r"(?: \1)?", phrase)
    phrase = phrase.replace(" ...", r"(?: [\w'/]+){0,4}?").replace("...", r"\w{0,6}?")
    phrase = phrase.replace(" ", r"[\s_-]").replace("\0", "[a-z]*")
    return re.sub(r"@([a-z_]+(?:\.[a-z_0-9]+)?)", lambda found: _alternatives(found[1], language), phrase)


@cache
def _spellings() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'/])(?:{'|'.join(map(re.escape, table('spellings')))})(?![\w'/])", re.I)


@cache
def _vocabulary() -> frozenset[str]:
    phrases = " ".join(words for key, words in _file("en").items() if key not in _NOT_MEANINGS)
    stems = re.findall(r"(?<![@.\w\\])([a-z]{3,})(\*?)", phrases)
    forms = {stem + end for stem, is_open in stems if is_open for end in ("", "s", "e", "ing", "ed", "er", "ioner")}
    return frozenset(filter(parts_of_speech, forms)) | {stem for stem, is_open in stems if not is_open}


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    if parts_of_speech(word) or word in _vocabulary():
        return word
    alike = [other for other, slips in near(word, _vocabulary()).items() if slips == 1 and other[0] == word[0]]
    return min(alike, key=lambda other: (-len(other), other), default=word)
