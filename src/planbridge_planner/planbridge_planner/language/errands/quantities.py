"""Numbers, amounts and times of day, in figures or in words."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import cache

from planbridge_planner.language.errands.templates import templates
from planbridge_planner.task.program import Quantity

_FIGURES = re.compile(r"\d{1,12}(?:[.,]\d+)?")
_CLOCK = re.compile(r"(\d{1,2})[:.](\d\d)")
_LONGEST = 4  # words or characters in the name of a number or a unit


def number(words: Sequence[str], language: str) -> float | None:
    """ "twenty five", "one and a half", "two point five", "二十五", "полтора"."""
    items = _items(words, language)
    return _value(items) if items and all(kind == "number" for kind, _ in items) else None


def amount(words: Sequence[str], language: str) -> Quantity | None:
    """ "30 cm", "half a metre", "an hour and a half", "1 hour 30 minutes"."""
    total, unit, factor = 0.0, "", 0.0
    pending: list[tuple[str, str]] = []
    for kind, meaning in _in_usual_order(_items(words, language), language):
        if kind == "number":
            pending.append((kind, meaning))
            continue
        name, _, size = meaning.partition(" ")
        if (count := _value(pending) if pending else 1.0) is None or unit not in ("", name):
            return None
        if unit and not (pending and float(size) < factor):
            return None
        unit, factor, pending = name, float(size), []
        total += count * factor
    if pending and (not unit or _value(pending) != 0.5):
        return None
    total += factor / 2 if pending else 0
    return Quantity.model_validate({"value": total, "unit": unit}) if unit and math.isfinite(total) else None


def clock(words: Sequence[str], language: str) -> tuple[int, int] | None:
    """ "6:30", "six", "six thirty"."""
    if language == "zh" and len(words) > 1:
        readings = _chinese_clock("".join(words))
    elif len(words) == 1 and (found := _CLOCK.fullmatch(words[0])):
        readings = [(float(found[1]), float(found[2]))]
    else:
        readings = _spoken_clock(words, language)
    valid = ((int(h) % 24, int(m)) for h, m in readings if h == int(h) and m == int(m) and h <= 24 and m < 60)
    return next(valid, None) if not _is_vague(words, language) else None


def begins_a_number(word: str, language: str) -> bool:
    """Whether a number, in figures or in words, can start with this word."""
    return word[:1].isdecimal() or word in _first_words(language)


def _spoken_clock(words: Sequence[str], language: str) -> list[tuple[float, float]]:
    splits = [(number(words[:at], language), number(words[at:], language)) for at in range(1, len(words))]
    whole = [] if language == "zh" else [(number(words, language), 0.0)]
    return [(hour, minute) for hour, minute in (*whole, *splits) if hour is not None and minute is not None]


def _chinese_clock(text: str) -> list[tuple[float, float]]:
    """八点, 八点半, 八点一刻, 八点二十分."""
    if not (found := re.fullmatch("(.+?)[点时](?:钟|整|(半|一刻|三刻)|(.+?)分?)?", text)):
        return []
    hour, minute = (number(re.findall(r"\d+|.", it), "zh") for it in (found[1], found[3] or "0"))
    is_a_fraction = found[3] and len(found[3]) == 1 and found[3] not in "十0" and not text.endswith("分")  # 三点五
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(found[2], minute)
    return [] if hour is None or minute is None or is_a_fraction else [(hour, minute)]


def _in_usual_order(items: list[tuple[str, str]], language: str) -> list[tuple[str, str]]:
    """ "Секунд двадцать" is about twenty seconds, and 一米五 is a metre and five tenths."""
    units = [at for at, (kind, _) in enumerate(items) if kind == "unit"]
    if len(units) != 1 or not (rest := _value(items[units[0] + 1 :])) or rest == 0.5:
        return items
    unit, is_metres = items[units[0]], items[units[0]][1] == "m 1"
    if language == "ru" and units == [0] and not (is_metres and rest >= 20):  # "метр двадцать" is 1.2 m
        return [*items[1:], unit]
    if language != "en" and is_metres and rest < 100:
        return [*items, ("unit", "m 0.1" if language == "zh" and rest < 10 else "m 0.01")]
    return items


def _is_vague(words: Sequence[str], language: str) -> bool:
    return any(meaning in ("a", "some") for _, meaning in _items(words, language))


def _items(words: Sequence[str], language: str) -> list[tuple[str, str]]:
    """Nothing, unless each word is part of a number or of a unit."""
    table, items, at = _table(language), list[tuple[str, str]](), 0
    while at < len(words):
        lengths = range(min(_LONGEST, len(words) - at), 0, -1)
        if length := next((n for n in lengths if tuple(words[at : at + n]) in table), 0):
            items.append(table[tuple(words[at : at + length])])
        elif _FIGURES.fullmatch(words[at]):
            items.append(("number", words[at].replace(",", ".")))
        else:
            return []
        at += length or 1
    if language == "zh":
        items = _spelled_out(items)
    elif ("number", "and") in (*items[:1], *items[-1:]):
        return []
    return [part for kind, meaning in items for part in _parts(kind, meaning)]


def _spelled_out(items: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """一百八 is 180, and 一百零八 is 108."""
    meanings = ["", "", *(meaning for _, meaning in items), ""]
    done: list[tuple[str, str]] = []
    for item, before, after in zip(items, meanings[1:], meanings[3:], strict=False):
        if before != "x100" or item[1] != "0":
            done.append(item)
        if before == "x100" and re.fullmatch("[1-9]", item[1]) and after != "x10":
            done.append(("number", "x10"))
    return done


def _parts(kind: str, meaning: str) -> list[tuple[str, str]]:
    """One word may be a number and its unit: "полчаса"."""
    count, times, unit = meaning.partition(" * ")
    return [("number", count), (kind, unit)] if times else [(kind, meaning)]


def _value(items: Sequence[tuple[str, str]]) -> float | None:
    meanings = [meaning for _, meaning in items if meaning != "and"]
    if "point" in meanings:
        whole, digits = meanings[: meanings.index("point")], meanings[meanings.index("point") + 1 :]
        before = _value([("number", it) for it in whole]) if whole else 0.0
        return before + float(f"0.{''.join(digits)}") if before is not None and "".join(digits).isdecimal() else None
    if meanings[1:] and meanings[0] == "0":  # "oh five", 零五
        meanings = meanings[1:]
    return _sum([meaning for meaning in meanings if meaning != "a"] or meanings[:1])


def _sum(counted: list[str]) -> float | None:
    total, group, last = 0.0, 0.0, math.inf
    for meaning in counted:
        value = {"a": 1.0, "some": 3.0}.get(meaning) or float(meaning.removeprefix("x"))
        if meaning.startswith("x") and group < value:  # "two hundred", 二十
            total, group = total + (group or 1) * value, 0.0
        elif meaning.startswith("x") or value >= last or (value >= 1 and last % 10 and last < math.inf):
            return None  # "six thirty" is no number
        else:
            group += value
        last = value if not meaning.startswith("x") else value * 10
    return total + group if counted else None


@cache
def _table(language: str) -> dict[tuple[str, ...], tuple[str, str]]:
    file = templates(language)
    return {
        tuple(phrase if language == "zh" else phrase.split()): (kind, meaning)
        for kind, table in (("number", file.numbers), ("unit", file.units))
        for meaning, phrases in table.items()
        for phrase in phrases
    }


@cache
def _first_words(language: str) -> frozenset[str]:
    return frozenset(words[0] for words in _table(language))
