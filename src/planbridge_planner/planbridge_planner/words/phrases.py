"""What the planner says to a person, in their language."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal

from planbridge_planner.words.lexicon import BUILT_IN, LANGUAGES, lexicon
from planbridge_planner.words.nouns import Fit, fit_of
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_person, name_of
from planbridge_scene.yaml_file import Settings, read_yaml

_MAX_LISTED = 8
_PLACE = "place.n.01"
_INSTANCE_OF_A_SYNSET = re.compile(r"(.+\.n\.\d+)_\d+")


class _PhraseFile(Settings):
    version: Literal[1]
    phrases: dict[str, str]


def say(key: str, language: str, **values: object) -> str:
    """A sentence of files/phrases/, filled in."""
    text = fragment(key, language, **values)
    return text[:1].upper() + text[1:]


def name(thing: str, scene: Scene, language: str) -> str:
    """A thing or a room as a person would call it: "the red mug"."""
    if called := own_name(thing, scene.things.get(thing, "")):
        return called
    colour = next((colour for colour in lexicon().colours if (colour, thing) in scene.facts), None)
    return fragment("the", language, name=noun_phrase(kind_to_say(thing, scene.things), colour, language))


def kind_to_say(thing: str, categories: Mapping[str, str]) -> str:
    """A room or a place is known by its own name. A thing that has left the scene may still tell its category."""
    implied = _INSTANCE_OF_A_SYNSET.fullmatch(thing)
    category = categories.get(thing, implied[1] if implied else _PLACE)
    if category != _PLACE:
        return category
    building, _, room = thing.removeprefix("the_").partition(".")
    return building if f"_{room}_" in f"_{building}_" else thing.removeprefix("the_")  # not "the corner cafe cafe"


def own_name(thing: str, category: str) -> str:
    """Gives "Alice" for the person `alice`, and nothing for `person_1` or a thing."""
    is_named = is_person(category) and not thing.lower().startswith(
        ("person", "human", "user", *name_of(category).split()[:1])
    )
    return name_of(thing).rstrip(" 0123456789").title() if is_named else ""


def noun_phrase(category: str, colour: str | None, language: str) -> str:
    """What a category is called in a language, with the colour unless its name has that already."""
    noun = _noun(category, language)
    if not colour or colour in name_of(category).split():
        return noun
    return fragment("described", language, quality=quality_word(colour, language), name=noun)


def quality_word(quality: str, language: str) -> str:
    """The language's word for a quality or a posture, or else its English name."""
    words = lexicon(language)
    return (words.qualities.get(quality) or words.postures.get(quality) or [name_of(quality)])[0]


@lru_cache(maxsize=4096)
def _noun(category: str, language: str) -> str:
    """In English where the language has no word for it."""
    own = name_of(category)
    nouns = _words_for_nouns(language) if language != "en" else {noun: [noun] for noun in lexicon().plain_names}
    fitting = [noun for noun in nouns if fit_of(noun, category) == Fit.SAME]
    if language != "en":
        fitting = sorted(fitting, key=own.__ne__) or [noun for noun in nouns if own.endswith(f" {noun}")]
    return nouns[fitting[0]][0] if fitting else own


@cache
def _words_for_nouns(language: str) -> dict[str, list[str]]:
    """A line on which a noun is the first meaning goes before one on which it is a later one."""
    lines = [(key.split(", "), words) for key, words in lexicon(language).nouns.items()]
    later = {noun: words for nouns, words in reversed(lines) for noun in nouns[1:]}
    return later | {nouns[0]: words for nouns, words in reversed(lines)}


def fragment(key: str, language: str, **values: object) -> str:
    """A phrase that is to be part of a sentence."""
    if "ability" in values:
        values["ability"] = phrases(language).get(f"ability_{values['ability']}", values["ability"])
    return phrases(language)[key].format(**values)


def listed(items: Sequence[str], language: str, joiner: str = "and", limit: int = _MAX_LISTED) -> str:
    """Gives "a, b and c" in a language. Beyond `limit` items, the rest are only counted."""
    if len(items) > limit:
        items = [*items[: limit - 1], fragment("more", language, count=len(items) - limit + 1)]
    if len(items) < 2:
        return "".join(items)
    return fragment(joiner, language, first=fragment("comma", language).join(items[:-1]), last=items[-1])


@cache
def phrases(language: str) -> dict[str, str]:
    """The format strings of a language by their keys. An unknown language gets the English ones."""
    file = BUILT_IN / "phrases" / f"{language if language in LANGUAGES else 'en'}.yaml"
    return read_yaml(file, _PhraseFile).phrases
