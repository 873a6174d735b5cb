"""YAML with a comment beside the values that a person should check."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

Section = dict[str, Any]


@dataclass(frozen=True)
class Noted:
    value: Any
    note: str


def guess(value: Any, meaning: str) -> Noted:
    return Noted(value, f"CHECK: {meaning}")


def plain(entry: Any) -> Any:
    return entry.value if isinstance(entry, Noted) else entry


def rounded(value: float) -> float:
    return round(float(value), 3) + 0.0


def lines_of(section: Section, indent: str = "") -> Iterator[str]:
    for key, entry in section.items():
        value, note = (entry.value, f" # {entry.note}") if isinstance(entry, Noted) else (entry, "")
        if isinstance(value, dict) and value:
            yield f"{indent}{inline(key)}:{note}"
            yield from lines_of(value, f"{indent}  ")
        else:
            yield f"{indent}{inline(key)}: {inline(value)}{note}"


def inline(value: Any) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10**6, allow_unicode=True)[1:-2]
