"""What things are for and what they are like, where no list says it in so many words. Categories are the scene's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import is_kind, listed_kinds
from planbridge_scene.taxonomy import kinds_of, name_of, singulars

_SAME_PURPOSE, _RELATED, _CLEAR_LEAD = 0.5, 0.3, 0.06  # cosines


def serving(purpose: str, categories: Collection[str]) -> list[str]:
    """Those that are best for "cutting paper" or "with several grains". None unless one kind stands out."""
    names = sorted(categories)
    served = {use: best for use in lexicon().uses if (best := _best_for(use, names))}
    near, *_ = _similarities([purpose], [*served, *map(name_of, names)])
    by_use = sorted(zip(near, served.values(), strict=False), reverse=True)
    by_name = sorted(zip(near[len(served) :], ([name] for name in names), strict=True), reverse=True)
    if by_use and by_use[0][0] >= _SAME_PURPOSE:
        return by_use[0][1]
    is_clear = by_name and by_name[0][0] >= _RELATED and all(by_name[0][0] - it >= _CLEAR_LEAD for it, _ in by_name[1:])
    return by_name[0][1] if is_clear else []


def may_be(category: str, kind: str) -> bool:
    """Unless the lists put the two in different families: an anorak is no toy, but a fruit cup may be a snack."""
    own, family = ({it for it in listed_kinds(name) if not it.endswith(" item")} for name in (category, kind))
    return not own or not family or not own.isdisjoint(family)


def typicality(kind: str, category: str) -> float:
    """How much it is like the name of a kind, and like the members that the lexicon lists for it."""
    members = next((lexicon().kinds[it] for it in (kind, *singulars(kind)) if it in lexicon().kinds), [])
    [[own, *near]] = _similarities([name_of(category)], [kind, *(it.strip(" *") for it in members)])
    return (own + max(near, default=own)) / 2


def likeness(category: str, groups: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """To each group of examples: by the names, and by shared kinds. A kind that other groups have too tells less."""
    kinds = {key: frozenset().union(*map(_kinds, group)) & _kinds(category) for key, group in groups.items()}
    spread = Counter(kind for shared in kinds.values() for kind in shared)
    scores = {}
    for key, group in groups.items():
        near = _similarities([name_of(category)], [name_of(it) for it in group])[0]
        kinship = sum((0.06 if "." in kind else 0.25) / spread[kind] ** 2 for kind in kinds[key])
        scores[key] = 0.7 * max(near) + 0.3 * sum(near) / len(near) + min(kinship, 0.6)
    return scores


def _kinds(category: str) -> frozenset[str]:
    """The lexicon's, and the taxonomy's synsets, which have a dot."""
    return listed_kinds(category) | kinds_of(category)


def _best_for(use: str, categories: Sequence[str]) -> list[str]:
    fitting = ([it for it in categories if is_kind(it, kind)] for kind in lexicon().uses[use])
    return next(filter(None, fitting), [])


def _similarities(phrases: Sequence[str], others: Sequence[str]) -> list[list[float]]:
    from planbridge_planner.words.embeddings import similarities  # a planner that never needs NumPy saves its memory

    return similarities(phrases, others)
