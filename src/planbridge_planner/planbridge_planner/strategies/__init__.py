"""The strategies that a robot's `Model-Id` can pick: ours, and those in the entry-point group."""

from __future__ import annotations

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planbridge_planner.strategy import Strategy

GROUP = "planbridge.strategies"
DEFAULT = "symbolic"

_BUILT_IN = {
    DEFAULT: EntryPoint(DEFAULT, f"{__name__}.symbolic:Symbolic", GROUP),
    "saycan": EntryPoint("saycan", f"{__name__}.saycan:SayCan", GROUP),
}


@cache
def available() -> dict[str, EntryPoint]:
    """Every strategy by its name in lower case, not yet loaded. A plug-in cannot replace a built-in one."""
    return {point.name.lower(): point for point in entry_points(group=GROUP)} | _BUILT_IN


def load(name: str) -> type[Strategy]:
    """Raises LookupError, naming the strategies that there are."""
    point = _BUILT_IN.get(name.lower()) or available().get(name.lower())
    if point is None:
        raise LookupError(f"no strategy is called {name[:60]!r}; there are: {', '.join(sorted(available()))}")
    strategy: type[Strategy] = point.load()
    return strategy
