"""What kind of thing a category is: a banana is a fruit. The data's sources are in taxonomy_data/NOTICE.

A category may be a synset (`ashcan.n.01`), look like one (`garbagecan.n.01`), or be a bare label (`coke_can`).
"""

from __future__ import annotations

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path

_SYNSET = re.compile(r"[\w.-]+\.n\.\d+")
_PORTIONS = frozenset({"bar", "roll"})
_PACKAGES = _PORTIONS.union(
    ["bag", "bottle", "box", "can", "carton", "jar", "jug", "pack", "package", "packet", "shaker", "tin", "tube"]
)
_PACKAGED = frozenset(
    ["food.n.01", "toiletry.n.01", "cleansing_agent.n.01", "medicine.n.02", "paper.n.01", "towel.n.01"]
)
_PREPARED = frozenset({"half", "sliced", "diced", "cooked"})  # BEHAVIOR's half__apple.n.01 is still an apple
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ice", "ouse"))
_MAX_WORDS = 8


def synset_for(label: str) -> str:
    """The synset for a label such as "Orange Juice". A synset passes through; an unknown label gets a made-up one."""
    if _SYNSET.fullmatch(label.strip()):
        return label.strip()
    name = name_of(label)
    known = [synset for synset in senses(name) if _SYNSET.fullmatch(synset)]
    return known[0] if known else f"{name.replace(' ', '_') or 'object'}.n.01"


def is_a(category: str, ancestor: str) -> bool:
    """Whether a thing of this category is also one of that. Either may be a synset or a label."""
    return category == ancestor or not kinds_of(category).isdisjoint(_meanings(ancestor))


def name_of(category: str) -> str:
    """A category in plain words: `orange_juice.n.01` and `OrangeJuice` give "orange juice"."""
    bare = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.n\.\d+$", "", category))
    return " ".join(re.findall(r"[^\W_]+", bare.lower().replace("'", "")))


def senses(noun: str) -> tuple[str, ...]:
    """The synsets that a lower-case noun can mean in a home, the likeliest first. Plural and spacing do not matter."""
    table = _table()
    for form in (noun, *singulars(noun)):
        if "." not in form and (found := table.get(form) or _unspaced().get(form.replace(" ", ""))):
            return tuple(found.split())
    return ()


@cache
def single_nouns() -> tuple[str, ...]:
    """Every noun of one word that `senses` knows."""
    return tuple(word for word in _table() if word.isalpha())


def singulars(noun: str) -> list[str]:
    """What an English noun may be the plural of."""
    if len(noun) < 3 or noun.endswith("ss"):
        return []
    return [noun.removesuffix(ending) + singular for ending, singular in _PLURALS if noun.endswith(ending)]


@lru_cache(maxsize=16384)
def synsets_of(category: str) -> frozenset[str]:
    """The nearest known synsets. A compound is what its last words are, and a package is also what it holds."""
    words = name_of(category).split()[-_MAX_WORDS:]
    found = set(_meanings(category)[:1])
    if "of" in words[1:-1]:
        split = words.index("of", 1)
        return frozenset(found.union(_head(words[:split]), _head(words[split + 1 :])))
    if not found and words[1:] and words[-1] in _PACKAGES:
        found.update(content for content in _head(words[:-1]) if _lineage(content) & _PACKAGED)
        found.update(() if found and words[-1] in _PORTIONS else _head(words[-1:]))
    elif not found or (words and words[0] in _PREPARED):
        found.update(_head(words[1:]))
    return frozenset(found)


@lru_cache(maxsize=16384)
def kinds_of(category: str) -> frozenset[str]:
    """Every synset that a thing of this category belongs to."""
    return frozenset().union(*map(_lineage, synsets_of(category)))


def _meanings(category: str) -> tuple[str, ...]:
    return (category,) if "." in category and category in _table() else senses(name_of(category))


def _head(words: list[str]) -> tuple[str, ...]:
    endings = (senses(" ".join(words[start:])) for start in range(len(words)))
    return next((found[:1] for found in endings if found), ())


@cache
def _lineage(synset: str) -> frozenset[str]:
    return frozenset({synset}).union(*map(_lineage, _table()[synset].split()))


@cache
def _table() -> dict[str, str]:
    """Synsets to their parents, and words to their synsets. Only synsets have a dot in them."""
    text = gzip.decompress((Path(__file__).parent / "taxonomy_data" / "taxonomy.tsv.gz").read_bytes()).decode()
    cells = text.replace("\n", "\t").split("\t")[1:]
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def _unspaced() -> dict[str, str]:
    return {word.replace(" ", ""): synsets for word, synsets in _table().items() if "." not in word}
