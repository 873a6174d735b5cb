"""Numbers in digits, in English words and in Chinese characters."""

from __future__ import annotations

import re

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ENGLISH = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_CHINESE = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_WORDS = rf"(?:{'|'.join(_TENS)})(?:[ -]?(?:{'|'.join(list(_ENGLISH)[1:10])}))?|{'|'.join(reversed(_ENGLISH))}"

NUMBER = (
    rf"(?:(?<![\d.])\d{{1,6}}(?:\.\d{{1,3}})?(?!\d)|(?<![a-z])(?:{_WORDS})(?![a-z])|[{''.join(_CHINESE)}十百]{{1,5}})"
)


def value_of(number: str) -> float:
    """Of a text that NUMBER matches."""
    if number[0].isdecimal():
        return float(number)
    if number.isascii():
        words = re.findall("|".join([*_TENS, *reversed(_ENGLISH)]), number.lower())
        return sum((_ENGLISH | _TENS)[word] for word in words)
    total = digits = 0
    for character in number:
        if character in _CHINESE:
            digits = digits * 10 + _CHINESE[character]
        else:
            total, digits = total + (digits or 1) * (10 if character == "十" else 100), 0
    return total + digits
