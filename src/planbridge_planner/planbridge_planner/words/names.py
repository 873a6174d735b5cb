"""People's names in Russian, where they are declined, and in Chinese, where no capital or space sets them off."""

from __future__ import annotations

import re
from functools import cache

from planbridge_planner.words.lexicon import lexicon

# The endings of the other cases, and what each may stand for in the nominative.
_NOMINATIVES = {
    "а": ("",),
    "я": ("й", "ь"),
    "у": ("а", ""),
    "ю": ("я", "й", "ь"),
    "е": ("а", "я", "", "й", "ь"),
    "ы": ("а",),
    "и": ("а", "я", "ь"),
    "ой": ("а",),
    "ей": ("а", "я"),
    "ом": ("",),
    "ем": ("й", "ь", ""),
}
_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "j", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
)
_SOUNDS = (("ph", "f"), ("th", "t"), ("kh", "h"), ("x", "ks"), ("c(?!h)", "k"), ("w", "v"), ("y", "i"), ("dj", "j"))


def is_same_name(said: str, known: str) -> bool:
    """Both in lower case. "Машу" is Маша, and "Анне" is Anna."""
    if said == known or not re.search("[а-я]", said):
        return said == known
    return _sound(known) in map(_sound, _nominatives(said))


def is_russian_name(word: str) -> bool:
    """Whether it is a form of a common first name. Speech comes without capitals."""
    return not _russian_names().isdisjoint(_nominatives(word))


def chinese_name_at(text: str) -> str:
    """The name that a text begins with, if any: 小王, 李医生, 张伟, 玛丽."""
    return found[0] if (found := _chinese_name().match(text)) else ""


def _nominatives(word: str) -> set[str]:
    word = word.replace("ё", "е")
    fitting = (ending for ending in _NOMINATIVES if word.endswith(ending))
    return {word, *(word.removesuffix(ending) + plain for ending in fitting for plain in _NOMINATIVES[ending])}


def _sound(name: str) -> str:
    name = name.replace("ё", "е").translate(_LATIN)
    for spelling, sound in _SOUNDS:
        name = re.sub(spelling, sound, name)
    return re.sub(r"(.)\1+", r"\1", re.sub("(?<=[aeiou])h$", "", name))


@cache
def _russian_names() -> frozenset[str]:
    return frozenset(lexicon("ru").somebody["names"])


@cache
def _chinese_name() -> re.Pattern[str]:
    table = lexicon("zh").somebody
    surname, given, foreign = (f"[{''.join(table[kind])}]" for kind in ("surnames", "given", "foreign"))
    title = "|".join(table["titles"])
    return re.compile(
        rf"{surname}{given}{{0,2}}(?:{title})|{foreign}{{3,5}}|{surname}小?{given}{{1,2}}|{foreign}{{2}}"
        rf"|[小老阿](?:{surname}|{given})"
    )
