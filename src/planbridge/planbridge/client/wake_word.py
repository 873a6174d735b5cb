"""The robot's name in a transcript, however the recogniser has spelt it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

LETTERS_PER_MISTAKE = 5  # so a short name must sound the same: "Make tea" is not for Max
_WORD = re.compile(r"[一-鿿]|[^\W_一-鿿]+(?:['’][^\W_]+)?")
_GREETING = re.compile(r"hey|hi|hello|ok|okay|oh|so|now|and|um|uh|please|эй|привет|слушай|окей|ну|嘿|喂|你|好", re.I)
_SPOKEN_OF = re.compile(r" (is|was|has|had|does|did|can|could|will|would|said|says|never|always)(n['’]?t)?\b(?! you)")
_MARKS = " ,.!?:;-—，。！？、："
_LATIN = "a b v g d e j z i i k l m n o p r s t u f h ts ch sh sh - i - e iu ia"
_CYRILLIC = dict(zip(range(ord("а"), ord("я") + 1), _LATIN.split(), strict=True))
_SOUNDS = {
    r"[\W_]": "",
    "ph": "f",
    "c(?=[eiy])|z": "s",
    "ck|c(?!h)|q": "k",
    "x": "ks",
    "w": "v",
    "(?<![cs])h": "",
    "ee|ea|ie$|ey$|y": "i",
    "oo|ou": "u",
    r"(.)\1+": r"\1",
}


class WakeWord:
    """A call begins with one of the `names`, perhaps after a greeting, or ends with a comma and the name."""

    def __init__(self, names: Sequence[str]) -> None:
        self._keys = [_phonetic_key(name) for name in names]
        self._most_words = max((len(_WORD.findall(name)) for name in names), default=0) + 1  # "Ro Bot"

    def request_in(self, text: str) -> str | None:
        """What follows the call: "" for the name alone, and None if the robot is not called."""
        words = list(_WORD.finditer(text))
        greetings = next((n for n, word in enumerate(words) if not _GREETING.fullmatch(word[0])), 0)
        sentences = [n for n in range(1, len(words)) if re.search("[.!?。！？]", _before(words, n))]
        for first in (*range(greetings + 1), *sentences):
            if last := self._end_of_name(words[first:]):
                rest = text[last.end() :]
                if not _SPOKEN_OF.match(rest) or rest.endswith("?"):
                    return rest.lstrip(_MARKS) or (text[: words[first].start()].strip() if first in sentences else "")
        for first in range(1, len(words)):
            if re.search("[,，]", _before(words, first)) and self._end_of_name(words[first:]) is words[-1]:
                return text[: words[first - 1].end()] + text[words[-1].end() :]
        return None

    def is_in(self, text: str) -> bool:
        words = list(_WORD.finditer(text))
        return any(self._end_of_name(words[first : first + self._most_words]) for first in range(len(words)))

    def _end_of_name(self, words: Sequence[re.Match[str]]) -> re.Match[str] | None:
        """The last word of the name with which these begin."""
        fits = []
        for count, last in enumerate(words[: self._most_words], 1):
            if re.search("['’]s$", last[0]):
                break
            heard = _phonetic_key("".join(word[0] for word in words[:count]))
            for key in self._keys:
                if (mistakes := Levenshtein.distance(heard, key)) <= len(key) // LETTERS_PER_MISTAKE:
                    fits.append((mistakes, count))
        return words[min(fits)[1] - 1] if fits else None


def _before(words: Sequence[re.Match[str]], number: int) -> str:
    return words[number].string[words[number - 1].end() : words[number].start()]


def _phonetic_key(name: str) -> str:
    """Rosie, Rosy, Rozee and Рози all give `rosi`."""
    key = unicodedata.normalize("NFKD", name.casefold()).translate(_CYRILLIC)
    for spelling, sound in _SOUNDS.items():
        key = re.sub(spelling, sound, key)
    return key
