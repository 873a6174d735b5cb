"""Which of a scene's categories some words name, and how surely."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import kinds_of, name_of, senses, singulars, synsets_of

_COST_OF_UNUSED_WORD = 2.5  # "coffee table" is any table sooner than a lookalike, but not some other kind of table


class Fit(IntEnum):
    """How well a noun names a category. Lower is better."""

    SAME = 0  # "couch" for a sofa
    KIND = 1  # "fruit" for a banana
    VAGUER = 2  # "laptop" for what the scene only calls a computer
    ALIKE = 3  # "mug" for a cup
    NONE = 4


@dataclass(frozen=True)
class NounMatch:
    """`unused` words stood before the noun and are no part of any category's name: "the kitchen table"."""

    fit: Fit
    categories: tuple[str, ...]
    unused: tuple[str, ...] = ()


def match(words: Sequence[str], categories: Collection[str]) -> list[NounMatch]:
    """Every way to read the words, the surest first. A longer noun is surer than its head alone."""
    found: list[tuple[float, NounMatch]] = []
    for start in range(len(words)):
        noun, unused = " ".join(words[start:]), tuple(words[:start])
        groups: dict[tuple[Fit, tuple[str, ...], int], list[str]] = {}
        for category in categories:
            if (fit := fit_of(noun, category)) != Fit.NONE and not _conflicts(unused, noun, category, fit):
                rest = tuple(word for word in unused if not describes(word, category))
                likeness = _likeness(noun, category) if fit == Fit.ALIKE else None
                groups.setdefault((fit, rest, likeness or 0), []).append(category)
        for (fit, rest, rank), members in groups.items():
            # "Coffee pot" is a coffee machine sooner than any pot.
            listed = fit == Fit.ALIKE and " " in noun and fit_of(words[-1], members[0]) > Fit.KIND
            cost = (Fit.VAGUER + 0.1 if listed else fit) + _COST_OF_UNUSED_WORD * len(rest) + rank / 100
            found.append((cost, NounMatch(fit, tuple(sorted(members)), rest)))
    return [found_match for _, found_match in sorted(found, key=lambda pair: pair[0])]


@lru_cache(maxsize=65536)
def fit_of(noun: str, category: str) -> Fit:
    """Compare a noun with a scene's category, by spelling, by the lexicon and by the taxonomy."""
    name, meant = name_of(category), _senses(noun)
    if _forms(noun) & _forms(name) or not meant.isdisjoint(_own_senses(category)):
        return Fit.SAME
    kinds = _kinds(category)
    if "food.n.02" in meant and "beverage.n.01" in kinds:
        return Fit.NONE  # WordNet's food includes drink, and nobody else's does
    if "blind.n.03" in meant and "curtain.n.01" in kinds:
        return Fit.ALIKE  # nor are anybody else's curtains blinds
    if not meant.isdisjoint(kinds) or (any(name.endswith(f" {f}") for f in _forms(noun)) and not _is_other(noun, name)):
        is_far_fetched = noun in lexicon().narrow and "furniture.n.01" in kinds and not name.endswith(noun)
        return Fit.ALIKE if is_far_fetched else Fit.KIND  # a TV stand is a table only for want of a real one
    if any(name.startswith(f"{word} ") for form in _forms(noun) for word in lexicon().packed.get(form, ())):
        return Fit.KIND  # bottled water is a bottle
    if any(kind in _forms(name) for form in _forms(noun) for kind in _kinds_by_member().get(form, ())):
        return Fit.VAGUER  # "Advil" for what the scene calls a painkiller
    if senses(noun) and not kinds_of(senses(noun)[0]).isdisjoint(_own_senses(category)):
        # WordNet's dresser is a kind of box.
        return Fit.NONE if "furniture.n.01" in kinds_of(senses(noun)[0]) - kinds else Fit.VAGUER
    return Fit.NONE if _likeness(noun, category) is None else Fit.ALIKE


def _likeness(noun: str, category: str) -> int | None:
    """The category's place among the things that will do for a noun."""
    alike = (other for form in sorted(_forms(noun)) for other in lexicon().alike.get(form, ()))
    return next((rank for rank, other in enumerate(alike) if _is_named(other, category)), None)


def is_kind(category: str, kind: str) -> bool:
    """Whether the category is this `kind` or falls under it, as a banana does under "fruit"."""
    return fit_of(kind, category) <= Fit.KIND


def describes(word: str, category: str) -> bool:
    """Whether a modifier is borne out by the category itself: "lime" by a lime soda, "soda" by a coke can."""
    return not _forms(word).isdisjoint(name_of(category).split()) or is_kind(category, word)


def is_listed(kind: str) -> bool:
    """Whether the lexicon has its own list of what belongs to this kind."""
    return not _forms(kind).isdisjoint(lexicon().kinds)


def is_loose_kind(words: Sequence[str]) -> bool:
    """Whether people may disagree on what belongs to it, as with "snacks" and "baking appliances" but not "forks"."""
    forms = _forms(words[-1]) | _forms(" ".join(words))
    return not is_household_noun(words) or any(len(lexicon().kinds.get(form, ())) > 3 for form in forms)


def is_household_noun(words: Sequence[str]) -> bool:
    """Whether the words, or their last few, have a known sense as a thing."""
    return any(_senses(" ".join(words[start:])) for start in range(len(words)))


def _conflicts(unused: Sequence[str], noun: str, category: str, fit: Fit) -> bool:
    """Apple juice is not orange juice, and a teddy bear is not any bear. A coffee mug is still a mug."""
    rooms = " ".join(lexicon().rooms).split()
    foreign = [word for word in unused if not describes(word, category) and word not in rooms]
    if not foreign:
        return False
    compound = _senses(f"{unused[-1]} {noun}")
    related = any(not kinds_of(synset).isdisjoint(synsets_of(category)) for synset in compound)
    edible = "food.n.01" in _kinds(category)
    if compound and not related:
        return edible or fit == Fit.KIND
    flavours = (word for word in foreign if "food.n.01" in kinds_of(word) and word not in lexicon().colours)
    return fit == Fit.KIND and edible and any(flavours)


def _is_other(noun: str, name: str) -> bool:
    """A trash can is no can and toilet paper no paper, although their names end so."""
    return bool(senses(name) and senses(noun)) and noun in lexicon().narrow


def _is_named(noun: str, category: str) -> bool:
    name = name_of(category) or category
    return not _senses(noun).isdisjoint(_kinds(category)) or not _forms(noun).isdisjoint(
        _forms(name) | {name.split()[-1]}
    )


@lru_cache(maxsize=16384)
def _forms(noun: str) -> frozenset[str]:
    return frozenset(form for word in (noun, *singulars(noun)) for form in (word, word.replace(" ", "")))


@lru_cache(maxsize=16384)
def _senses(noun: str) -> frozenset[str]:
    """A noun that only the lexicon knows stands for itself."""
    own = _forms(noun) & lexicon().kinds.keys()
    return own.union(senses(noun))


@lru_cache(maxsize=16384)
def _own_senses(category: str) -> frozenset[str]:
    name = name_of(category)
    synonyms = [meaning for meaning, words in lexicon().nouns.items() if any(name in _forms(it) for it in words)]
    if ".n." in category and category in synsets_of(category):
        return frozenset({category, *senses(name)[:1]})
    return frozenset(synset for word in (name, *synonyms) for synset in senses(word)[:1])


@lru_cache(maxsize=16384)
def _kinds(category: str) -> frozenset[str]:
    added = listed_kinds(category)
    known = (kind for kind in added if senses(kind) and kind not in lexicon().grammar["thing"])
    return kinds_of(category).union(added, *map(kinds_of, [*known, *_own_senses(category)]))


@lru_cache(maxsize=16384)
def listed_kinds(category: str) -> frozenset[str]:
    """The lexicon's kinds that a category belongs to, by how its name ends or begins."""
    words, containing = name_of(category).split(), _kinds_by_member()
    if (
        words[1:]
        and _forms(words[-1]).intersection(lexicon().sets)
        and not (_listed_ending(words) or senses(" ".join(words[-2:])))
    ):
        words = words[:-1]  # a Lego set is Lego
    endings = _listed_ending(words)
    starts = (f"{' '.join(it[:end])} *" for it in (words, *map(str.split, endings)) for end in range(1, len(it)))
    holds_them = words[-1:] in (["box"], ["chest"], ["bin"], ["basket"]) or "furniture.n.01" in kinds_of(category)
    due, found = [*endings, *(() if holds_them else starts)], set[str]()  # a toy box is no toy
    while due:
        member = due.pop()
        new = {*containing.get(member, ()), *({member} & lexicon().kinds.keys())} - found
        found |= new
        due += new
    return frozenset(found)


def _listed_ending(words: list[str]) -> frozenset[str]:
    """The longest, unless the taxonomy knows better: a coffee bean is no bean. A down jacket is a jacket too."""
    for start in range(len(words)):
        ending, whole = " ".join(words[start:]), senses(" ".join(words[max(start - 1, 0) :]))
        if forms := frozenset(it for it in _forms(ending) if it in _kinds_by_member() or it in lexicon().kinds):
            is_another = senses(ending) and whole and kinds_of(whole[0]).isdisjoint(senses(ending))
            if start and whole and (is_another or ending in lexicon().narrow):
                return frozenset()
            return forms | (_listed_ending(words[start + 1 :]) if "clothing.n.01" in kinds_of(ending) else frozenset())
    return frozenset()


@cache
def _kinds_by_member() -> dict[str, list[str]]:
    containing: dict[str, list[str]] = {}
    for kind, members in lexicon().kinds.items():
        for member in members:
            containing.setdefault(member, []).append(kind)
    return containing
