"""English at large, from WordNet: which strings are words, of what part of speech, and what a typing mistake meant."""

from __future__ import annotations

import gzip
from bisect import bisect_left
from collections.abc import Collection
from functools import cache

from planbridge_planner.words.lexicon import BUILT_IN
from planbridge_scene.taxonomy import singulars

_VERB_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("s", ""), ("es", ""))


def parts_of_speech(word: str) -> set[str]:
    """Among n, v, a and r (adverb). Empty for what is no English word. A participle counts as an adjective too."""
    parts = set(_entry(word).partition("=")[0])
    if any("n" in _entry(singular).partition("=")[0] for singular in singulars(word)):
        parts.add("n")
    if verb_stems(word):
        parts.update("v" if word.endswith("s") else "va")
    if word.endswith(("er", "est", "most")) and "a" in _entry(
        word.removesuffix("most").removesuffix("st").rstrip("er")
    ):
        parts.add("a")
    return parts


def verb_stems(word: str) -> list[str]:
    """The verbs that a word is an inflection of: "putting" gives "put"."""
    if irregular := _entry(word).partition("=")[2]:
        return [irregular]
    stems = [word.removesuffix(ending) + rest for ending, rest in _VERB_ENDINGS if word.endswith(ending)]
    return [stem for stem in stems if "v" in _entry(stem).partition("=")[0]]


def respell(word: str, *vocabularies: Collection[str]) -> str | None:
    """The word that a non-word was probably meant to be. Of equally near ones, an earlier vocabulary's wins."""
    found = [
        (edits, sorted(word) != sorted(other), rank, other[0] != word[0], -len(other), other)
        for rank, vocabulary in enumerate(vocabularies)
        for other, edits in near(word, vocabulary).items()
    ]
    return min(found)[-1] if found else None


def near(word: str, vocabulary: Collection[str]) -> dict[str, int]:
    """The words within one slip of the finger, or two for a long word, and how many slips each takes."""
    from rapidfuzz import distance, process  # most texts have no mistake, and this import is slow

    limit = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
    found = process.extract(word, list(vocabulary), scorer=distance.OSA.distance, score_cutoff=limit, limit=None)
    return {other: edits for other, edits, _ in found}


def _entry(word: str) -> str:
    lines = _lines()
    index = bisect_left(lines, f"{word} ")
    found, _, entry = lines[min(index, len(lines) - 1)].partition(" ")
    return entry if found == word else ""


@cache
def _lines() -> list[str]:
    return gzip.decompress((BUILT_IN / "english.txt.gz").read_bytes()).decode().split("\n")[1:]
