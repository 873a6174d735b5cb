"""Words that give a name to a room or a piece of furniture: "this is the coffee table"."""

from __future__ import annotations

import re
from dataclasses import replace

from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.language.errands.templates import split
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a, senses

MEANINGS = ("this_is", "call_this", "call_this_room", "call_this_piece", "rename")
MAX_WORDS = 4
_SAYS_SO = re.compile(r"\b(call|called|name|named|rename|label|known|remember|save|mark)\b", re.I)
# Words that tell one piece or room from another, beside nouns and owners; and words that make a remark of a sentence.
_TELLING = frozenset(
    [
        "big",
        "small",
        "little",
        "large",
        "long",
        "low",
        "tall",
        "round",
        "square",
        "old",
        "new",
        "spare",
        "main",
        "master",
        "front",
        "upstairs",
        "downstairs",
        "dining",
        "living",
        "sitting",
        "writing",
        "dressing",
        "sewing",
        "reading",
        "guest",
        "side",
        "bedside",
        "work",
        "home",
        "corner",
        "kids",
        "wooden",
        "red",
        "green",
        "blue",
        "yellow",
        "white",
        "black",
        "brown",
        "grey",
        "gray",
    ]
)
_JUDGING = frozenset(
    [
        "not",
        "no",
        "wrong",
        "right",
        "same",
        "other",
        "last",
        "next",
        "best",
        "only",
        "good",
        "bad",
        "nice",
        "fine",
        "mess",
        "dirty",
        "empty",
        "that",
        "which",
        "on",
        "in",
        "at",
        "for",
        "from",
        "with",
        "of",
        "and",
        "or",
    ]
)
_FIXED_KINDS = ("furniture", "appliance", "counter", "shelf", "fixture", "rack", "stand", "bin", "basket")


def naming(match: TemplateMatch, slots: Slots) -> p.Remember | None:
    """None for what only sounds like it: a question, "this is the wrong table", "this is my mug"."""
    words = _words(match.slots["text"], slots)
    if not 0 < len(words) <= MAX_WORDS or slots.text.rstrip().endswith(("?", "？")):
        return None
    is_outright = match.meaning != "this_is" and (match.meaning == "rename" or _SAYS_SO.search(slots.text))
    if not (is_outright or _is_a_name(words)):
        return None
    node = p.Remember(kind="furniture", said=slots.said(match.start, match.end), name=" ".join(words))
    if match.meaning == "rename":
        return node.model_copy(update={"thing": match.slots["known_place"]})
    if match.meaning == "call_this_piece":
        kind = match.slots["name"].lower()
        return node.model_copy(update={"place": Noun(said=kind, words=kind.split())}) if _is_fixed(kind) else None
    return node.model_copy(update={"kind": "room"}) if match.meaning == "call_this_room" or _is_a_room(words) else node


def _words(text: str, slots: Slots) -> list[str]:
    """English as it was said, so that nothing is respelled."""
    if slots.language != "en":
        tokens = replace(slots.vocabulary, taught_places=[text.lower()]).tokens(text, slots.language)
        return [token.word for token in tokens if not token.has("the")]
    words = [word.text for word in split(text, "en")]
    return words[1:] if words[1:] and words[0] in ("the", "a", "an", "my", "our") else words


def _is_a_name(words: list[str]) -> bool:
    """What stands before the noun must tell it from others, and not judge it."""
    phrase = " ".join(words)
    is_told_apart = all(word in _TELLING or "'" in word or senses(word) for word in words[:-1])
    is_plain = senses(phrase) or phrase in lexicon().rooms or (is_told_apart and _JUDGING.isdisjoint(words))
    return bool(is_plain) and (_is_a_room(words) or _is_fixed(phrase))


def _is_a_room(words: list[str]) -> bool:
    phrase = " ".join(words)
    is_listed = any(
        f" {phrase}".endswith(f" {room}") for room in (*lexicon().rooms, "room", "hall", "hallway", "lounge")
    )
    return is_listed or (is_a(phrase, "room") and not is_a(phrase, "furniture"))


def _is_fixed(phrase: str) -> bool:
    return any(is_a(phrase, kind) for kind in _FIXED_KINDS)
