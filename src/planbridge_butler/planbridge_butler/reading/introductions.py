"""The name in "I am Bob"."""

from __future__ import annotations

import re

from planbridge_butler.reading.words import CHINESE, Text
from planbridge_planner.words.english import parts_of_speech

_NAME_WORD = r"[^\W\d_]{1,30}(?:[-'][^\W\d_s][^\W\d_]{0,30})?"
_MAX_NAME_WORDS = 3


def read_name(text: Text, *, was_asked: bool, cue: str = "introduction") -> str:
    """Somebody who was asked may answer with the name alone."""
    cues = sorted(text.find_all(cue), key=lambda found: not re.search("name|call|叫", found[0], re.I))
    for found in cues:
        is_sure = bool(re.search("name|call|叫", found[0], re.I))
        if name := _name_at_start(text.text[found.end() :].lstrip(" :"), is_sure):
            return name
    for clause in text.clauses()[:3] if was_asked else ():
        rest = re.sub(r"(?i) (here|speaking)$", "", clause.without("greeting").text)
        name = _name_at_start(rest, is_sure=False)
        if name and (name.lower() == rest.lower() or rest[len(name) :].startswith(" from")):
            return name
    return ""


def _name_at_start(text: str, is_sure: bool) -> str:
    if CHINESE.match(text):
        # The name comes last in 我是小明的朋友王强.
        name = re.split(r"\W|[来想要找]|今天|是", text)[0]
        name = re.sub(r"^.*(?:的(?:朋友|同事|同学|邻居)?|朋友|同事|同学|邻居|快递员|维修工)", "", name)
        is_name = 1 <= len(name) <= 4 and (
            is_sure or not ((found := Text(name).find("no_name")) and found.start() == 0)
        )
        return name if is_name else ""
    text = re.sub(r"(?i)^(?:\w+'s|my|our|your|a|the) (?:new |old )?(?:friend|colleague|neighbou?r),? ", "", text)
    found = re.match(rf"(?:(?:mrs?|ms|dr)\.? )?{_NAME_WORD}(?: {_NAME_WORD}){{0,{_MAX_NAME_WORDS - 1}}}", text, re.I)
    words: list[str] = []
    for word in found[0].split() if found else ():
        is_owner = text[len(" ".join([*words, word])) :].startswith("'s")
        # In lower case, "i'm mark" gives a name and "i'm lost" does not.
        parts = parts_of_speech(word) if word.islower() and not Text(word).has("title") else set()
        is_common = bool(parts if words else parts & {"a", "r"})
        follows_a_title = bool(words) and Text(words[-1]).has("title")
        if is_owner:
            return ""
        if Text(word).has("no_name", "purpose") or (is_common and not follows_a_title and (words or not is_sure)):
            break
        words.append(word.capitalize() if word.islower() or word.isupper() else word)
    return " ".join(words)
