"""YAML with a comment beside the values that a person should check."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from planbridge_bridge.store.yaml_edits import dumped

Section = dict[str, Any]


@dataclass(frozen=True)
class Noted:
    """A value that is written with a YAML comment after it."""

    value: Any
    note: str


def guess(value: Any, meaning: str) -> Noted:
    """Mark a value with a `CHECK:` comment, so that the user verifies it."""
    return Noted(value, f"CHECK: {meaning}")


def plain(entry: Any) -> Any:
    """An entry's value, without its comment if it has one."""
    return entry.value if isinstance(entry, Noted) else entry


def rounded(value: float) -> float:
    """To three decimals, and never -0.0."""
    return round(float(value), 3) + 0.0


def as_yaml(section: Section) -> str:
    """A section as block YAML, with the comments of its values. A list takes one line."""
    return dumped(_tree(section))


def values_in(entry: Any) -> Iterator[Any]:
    """Every single value, at any depth."""
    if isinstance(value := plain(entry), dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from values_in(inner)
    else:
        yield value


def _tree(value: Any) -> Any:
    if isinstance(value, list | tuple):
        items = CommentedSeq(map(_tree, value))
        items.fa.set_flow_style()
        return items
    if not isinstance(value, dict):
        return value
    node = CommentedMap((key, _tree(plain(entry))) for key, entry in value.items())
    for key, entry in value.items():
        if isinstance(entry, Noted):
            node.yaml_add_eol_comment(entry.note, key, column=0)
    return node
