"""Gathers what is said of a person into one token: "the person in the hall who is waving", "someone in a red coat"."""

from __future__ import annotations

import re
from functools import cache

from planbridge_planner.words.lexicon import lexicon

MARK = "\0"  # no word has it
Traits = tuple[str, ...]
Person = tuple[str, str, Traits, Traits]  # as said, the word for them, their postures, and the words for their clothes


def gathered(words: list[str], language: str) -> tuple[list[str], list[Person]]:
    """The words with MARK and a number for each person of whom something is said."""
    if _heads(language).keys().isdisjoint(words):
        return words, []
    people: list[Person] = []

    def gather(found: re.Match[str]) -> str:
        said = f"{found['before']} {found['after']} {found['later'] or ''}"
        postures = tuple(_postures(language)[posture.strip()] for posture in _posture(language).findall(f" {said} "))
        worn = re.search(_clothes(language), f" {said} ")
        if not (postures or worn) and _heads(language)[found["head"]] == "person":
            return found[0]
        text = " ".join(f"{found['before']} {found['head']} {found['after']} {found['later'] or ''}".split())
        people.append((text, found["head"], postures, tuple(worn["worn"].split()) if worn else ()))
        return f" {MARK}{len(people) - 1}{found['place'] or ''}"

    return _pattern(language).sub(gather, f" {' '.join(words)} ").split(), people


def kind_of(head: str, language: str) -> str:
    """`person` or `people`, or the determiner that the word has in it: `a` for "someone", `all` or `none`."""
    return _heads(language)[head]


@cache
def _heads(language: str) -> dict[str, str]:
    table = lexicon(language).somebody
    return {word: kind for kind in ("person", "people", "a", "all", "none") for word in table.get(kind, ())}


@cache
def _postures(language: str) -> dict[str, str]:
    return {phrase: posture for posture, phrases in lexicon(language).postures.items() for phrase in phrases}


def _any_of(phrases: list[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True))) or MARK})"


@cache
def _posture(language: str) -> re.Pattern[str]:
    return re.compile(rf" {_any_of(list(_postures(language)))}(?= )")


def _clothes(language: str, name: str = "?P<worn>") -> str:
    table, colours = lexicon(language).somebody, [w for c in lexicon().colours for w in lexicon().qualities.get(c, ())]
    wearing, garments = _any_of(table.get("wearing", [])), _any_of(table.get("clothes", []))
    worn = rf"(?:{_any_of(colours)} )?{garments}(?:e?s)?|{_any_of(colours)}(?! \w+ (?:room|area))"
    return rf" {wearing}(?: an?| the)? ({name}{worn})(?= )"


@cache
def _pattern(language: str) -> re.Pattern[str]:
    table, posture = lexicon(language).somebody, _posture(language).pattern
    trait = rf"(?: {_any_of(table.get('who_is', []))})?(?:{posture}|{_clothes(language, '?:')})"
    place = rf" {_any_of(table.get('at', []))} (?:the )?\w+(?: \w+)??"
    return re.compile(
        rf"(?P<before>(?:{posture})*) (?P<head>{_any_of(list(_heads(language)))})(?= )(?! left )"
        rf"(?P<after>(?:{trait})*)(?:(?P<place>{place})(?P<later>(?:{trait})+))?"
    )
