"""Scenes and formulas as nested lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

Fact = tuple[str, ...]
Formula = list[Any]


def parse(text: str) -> Formula:
    """Every expression in the text."""
    code = " ".join(line.partition(";")[0] for line in text.splitlines())
    current: Formula = []
    enclosing: list[Formula] = []
    for word in code.replace("(", " ( ").replace(")", " ) ").split():
        if word == "(":
            enclosing.append(current)
            current = []
            enclosing[-1].append(current)
        elif word != ")":
            current.append(word)
        elif enclosing:
            current = enclosing.pop()
        else:
            raise ValueError(f"a parenthesis closes nothing in: {code[:80]}")
    if enclosing:
        raise ValueError(f"a parenthesis is left open in: {code[:80]}")
    return current


def read_scene(text: str) -> tuple[dict[str, str], set[Fact], set[Fact]]:
    """Each thing's kind, the facts that are true, and those that are said to be false."""
    expressions = parse(text)
    if expressions and expressions[0][:1] == ["define"]:
        expressions = expressions[0][1:]
    sections = {name: body for name, *body in expressions}
    if not {":objects", ":init"} <= sections.keys():
        raise ValueError("a scene needs (:objects ...) and (:init ...)")
    groups = re.findall(r"(.+?) - (\S+)", " ".join(sections[":objects"]))
    kinds = {name: kind for names, kind in groups for name in names.split()}
    true = {tuple(fact) for fact in sections[":init"] if fact[0] != "not"}
    return kinds, true, {tuple(fact[1]) for fact in sections[":init"] if fact[0] == "not"}


def write_scene(kinds: Mapping[str, str], true: Iterable[Fact], false: Iterable[Fact]) -> str:
    """The text that `read_scene` reads."""
    objects = [f"{name} - {kind}" for name, kind in kinds.items()]
    facts = [f"({' '.join(fact)})" for fact in sorted(true)] + [f"(not ({' '.join(fact)}))" for fact in sorted(false)]
    return "\n".join(["(:objects", *objects, ")", "(:init", *facts, ")"])
