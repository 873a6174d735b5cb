"""Figures as Markdown."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

NOT_MEASURED = "not measured"


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is known."""
    print(f"| {' | '.join(heads)} |\n|{' --- |' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)
    print(flush=True)


def ratio(ours: float | None, theirs: float | None) -> float | None:
    return None if ours is None or not theirs else ours / theirs


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is a value that was measured."""
    return sorted(values)[max(math.ceil(len(values) * percent / 100) - 1, 0)]


def _cell(value: object) -> str:
    """None is a figure that was not measured. A float keeps three digits."""
    if value is None:
        return NOT_MEASURED
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}".rstrip(".")
    return f"{value:,}" if isinstance(value, int) else str(value)
