"""Finds numbers and lengths of time in a text. Their words and their values are the planner's."""

from __future__ import annotations

from collections.abc import Callable

from planbridge_planner.language.errands import quantities
from planbridge_planner.language.errands.templates import split, templates
from planbridge_planner.language.parsing.tokens import language_of


def _any(language: str, is_wanted: Callable[[str], bool]) -> str:
    table = templates(language).numbers | templates(language).units
    words = [word for meaning, listed in table.items() if is_wanted(meaning) for word in listed]
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def _whole(language: str, least: int, most: int) -> str:
    return _any(language, lambda meaning: meaning.isdecimal() and least <= int(meaning) <= most)


def _units_of_time(language: str) -> str:
    return _any(language, lambda meaning: meaning.startswith("s "))


_DIGIT = _whole("zh", 1, 9)
_CHINESE = rf"(?:(?:{_DIGIT}百)?(?:{_DIGIT}?十{_DIGIT}?|零?{_DIGIT})|{_DIGIT}百|零)"
_TENS = rf"{_whole('en', 20, 90)}(?:[ -]{_whole('en', 1, 9)})?|oh {_whole('en', 1, 9)}"
_ENGLISH = rf"(?<![a-z])(?:{_TENS}|(?!couple|dozen|oh){_whole('en', 0, 19)})"
NUMBER = rf"(?:(?<![\d.])\d{{1,6}}(?:\.\d{{1,3}})?(?!\d)|{_ENGLISH}(?![a-z])|{_CHINESE})"

_ROUGHLY = r"(?:(?:an? )?(?:half|three quarters|quarter|couple|few|several)(?: of)?(?: an?)?|半|几|(?<![a-z])an?(?= ))"
_HALF = r"(?: and a half|个?半)"
_UNIT = rf"(?:(?<![a-z])(?:{_units_of_time('en')}|m)(?![a-z])|{_units_of_time('zh')})"
_TERM = rf"(?:{_ROUGHLY}|{NUMBER}){_HALF}?[ 个-]?{_UNIT}{_HALF}?"
SPAN = rf"(?:{_TERM}(?:(?: and |,? |零)?{_TERM}){{0,2}})"


def value_of(number: str) -> float:
    """Of a text that NUMBER matches."""
    return quantities.number(*_words(number)) or 0.0


def seconds_of(span: str) -> float:
    """Of a text that SPAN matches. It is 0 if the parts do not add up, as in "an hour, an hour"."""
    words, language = _words(span)
    found = quantities.amount(["min" if word == "m" else word for word in words], language)  # no metres here
    return found.value if found else 0.0


def _words(text: str) -> tuple[list[str], str]:
    language = language_of(text, "en")
    return [word.text for word in split(text, language) if word.text != ","], language
