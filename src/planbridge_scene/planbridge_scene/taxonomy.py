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
_PERSON = "person.n.01"
_LIVING = frozenset({_PERSON, "animal.n.01"})
# Words that make something else of a creature: a plush dog is a toy, and a roast duck is food.
_LIFELESS = {
    word: synset
    for synset, words in {
        "plaything.n.01": "toy stuffed plush plushie teddy cuddly rubber plastic lego doll puppet robot",
        "figurine.n.01": "wooden ceramic porcelain china glass stone bronze brass metal clay paper origami figurine",
        "food.n.02": "roast roasted fried grilled baked boiled smoked dried canned tinned frozen raw minced cooked "
        "sliced diced half chocolate gummy jelly gingerbread candy corn",
    }.items()
    for word in words.split()
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ice", "ouse"))
_MAX_WORDS = 8


def synset_for(label: str) -> str:
    """The synset for a label such as "Orange Juice". A synset passes through; an unknown label gets a made-up one."""
    return _candidates(label)[0]


def synset_for_detection(label: str) -> str:
    """Of the "chicken" on a plate and the one in the yard, this takes the live one: that mistake hurts nobody."""
    return max(_candidates(label), key=is_living)


def is_person(category: str) -> bool:
    """Whether it is a human being of any age."""
    return _PERSON in kinds_of(category)


def is_living(category: str) -> bool:
    """Whether it is a person or an animal. Plants, food and toy animals are not."""
    return not _LIVING.isdisjoint(kinds_of(category))


def is_a(category: str, ancestor: str) -> bool:
    """Whether a thing of this category is also one of that. Either may be a synset or a label."""
    return category == ancestor or not kinds_of(category).isdisjoint(meanings(ancestor))


@lru_cache(maxsize=16384)
def name_of(category: str) -> str:
    """A category in plain words: `orange_juice.n.01` and `OrangeJuice` give "orange juice"."""
    bare = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.n\.\d+$", "", category))
    return " ".join(re.findall(r"[^\W_]+", bare.lower().replace("'", "")))


def meanings(category: str) -> tuple[str, ...]:
    """The synsets that a synset or a label stands for. None if it is unknown."""
    return (category,) if "." in category and category in _table() else senses(name_of(category))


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
    words = [part for word in name_of(category).split()[-_MAX_WORDS:] for part in _unrun(word)]
    found = _nearest(category, words)
    creatures = {synset for synset in found if _lineage(synset) & _LIVING}
    if creatures and "of" in words[1:-1]:  # a picture of a cat, a tin of sardines
        return found - creatures or found
    instead = {_LIFELESS[word] for word in words[:-1] if word in _LIFELESS} if creatures else set()
    return found - creatures | instead if instead and not _is_breed(words) else found


def _unrun(word: str) -> list[str]:
    """Simulators run a label's words together: "cutleryknife". The longest noun at the end is taken."""
    halves = ([word[:at], word[at:]] for at in range(4, len(word) - 3) if len(word) < 30 and not senses(word))
    return next((parts for parts in halves if all(map(senses, parts))), [word])


def _is_breed(words: list[str]) -> bool:
    """A toy poodle and a corn snake are alive. A toy dog, whatever WordNet says, is not."""
    return words != ["toy", "dog"] and any(_lineage(synset) & _LIVING for synset in senses(" ".join(words)))


def _nearest(category: str, words: list[str]) -> frozenset[str]:
    found = set(meanings(category)[:1])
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


def _candidates(label: str) -> list[str]:
    if _SYNSET.fullmatch(label.strip()):
        return [label.strip()]
    name = _label_name(label)
    known = [synset for synset in senses(name) if _SYNSET.fullmatch(synset)]
    return known or [f"{name.replace(' ', '_') or 'object'}.n.01"]


def _label_name(label: str) -> str:
    """Of synonyms such as "aerosol can/spray can", the first that is known, or its gloss: "bat/bat animal"."""
    whole, names = name_of(label), [name_of(part) for part in label.split("/")[:_MAX_WORDS]]
    known = [name for name in names if senses(name)]
    if senses(whole) or not known:
        return whole
    return next((name for name in known if name.startswith(f"{names[0]} ")), known[0])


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
