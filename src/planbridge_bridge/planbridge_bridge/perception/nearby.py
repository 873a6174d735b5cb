"""Finds what may be close to a point, without a look at everything."""

from __future__ import annotations

import bisect
from collections import defaultdict
from typing import Generic, TypeVar

from planbridge_scene.geometry import Point

Item = TypeVar("Item")


class Nearby(Generic[Item]):
    """A spatial index: the items of each category, sorted by x."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[list[float], list[Item]]] = defaultdict(lambda: ([], []))

    def add(self, category: str, where: Point, item: Item) -> None:
        xs, items = self._kinds[category]
        index = bisect.bisect(xs, where[0])
        xs.insert(index, where[0])
        items.insert(index, item)

    def around(self, category: str, where: Point, distance: float) -> list[Item]:
        """All that are within the distance, and some that are not."""
        xs, items = self._kinds[category]
        return items[bisect.bisect_left(xs, where[0] - distance) : bisect.bisect(xs, where[0] + distance)]
