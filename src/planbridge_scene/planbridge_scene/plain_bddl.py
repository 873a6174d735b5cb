"""A shortcut for BDDL as programs write it, which the planner reads after every step. It is four times as fast."""

from __future__ import annotations

import re

from planbridge_scene.forms import check_size
from planbridge_scene.scene import MAX_THINGS, RELATIONS_OF_TWO, Fact, Scene

_HEAD = re.compile(r"\s*\(:objects\s([^();]*)\)\s*\(:init\s")
_STATEMENT = re.compile(r"\((?:([^();]*)|not \(([^();]*)\))\)")


def read_plain(text: str) -> Scene | None:
    """None for a text with anything unusual or wrong in it. That takes the full reader."""
    check_size(text)
    if not (head := _HEAD.match(text)):
        return None
    things = _things(head[1].split())
    parts = _STATEMENT.split(text[head.end() :])  # a gap, a fact or None, a denial or None, a gap, ...
    if things is None or "".join(parts[:-1:3]).strip() or parts[-1].strip() != ")":
        return None
    facts, denied = ({tuple(it.split()) for it in parts[first::3] if it is not None} for first in (1, 2))
    if facts.isdisjoint(denied) and _are_plain([*facts, *denied], things):
        return Scene(things, facts, denied)
    return None


def _things(words: list[str]) -> dict[str, str] | None:
    """Each is in a group `names - category`, and no two differ only in case."""
    things, first, count = dict[str, str](), 0, 0
    for dash in [index for index, word in enumerate(words) if word == "-"]:
        if dash <= first or dash + 1 == len(words):
            return None
        for name in words[first:dash]:
            things[name] = words[dash + 1].lower()
        first, count = dash + 2, count + dash - first
    is_plain = first == len(words) and len(set(map(str.lower, things))) == count <= MAX_THINGS
    return things if is_plain else None


def _are_plain(facts: list[Fact], things: dict[str, str]) -> bool:
    """Predicates and rooms are in lower case, and things are spelled as they were declared."""
    if () in facts:
        return False
    for predicate, length in {(fact[0], len(fact)) for fact in facts}:
        is_misused = predicate in ("and", "not") or (predicate in RELATIONS_OF_TWO and length != 3)
        if is_misused or predicate != predicate.lower():
            return False
    rooms = {fact[2] for fact in facts if fact[0] == "inroom"}
    named = {name for fact in facts for name in (fact[1:2] if fact[0] == "inroom" else fact[1:])}
    respelled = rooms.intersection(map(str.lower, things)).difference(things)
    return named <= things.keys() and all(map(str.islower, rooms)) and not respelled
