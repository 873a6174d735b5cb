"""YAML with a comment beside the values that a person should check."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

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


def lines_of(section: Section, indent: str = "") -> Iterator[str]:
    """A section as lines of block YAML, with the comments of its values."""
    for key, entry in section.items():
        value, note = (entry.value, f" # {entry.note}") if isinstance(entry, Noted) else (entry, "")
        if isinstance(value, dict) and value:
            yield f"{indent}{inline(key)}:{note}"
            yield from lines_of(value, f"{indent}  ")
        else:
            yield f"{indent}{inline(key)}: {inline(value)}{note}"


def inline(value: Any) -> str:
    """A value as flow-style YAML, on one line."""
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10**6, allow_unicode=True)[1:-2]
