"""A free path through joint space: the straight one if it can be, or else by RRT-Connect."""

from __future__ import annotations

import time
from collections.abc import Callable

import numpy as np

from planbridge_scene.geometry import Array

STRIDE = 0.2  # of the joints' ranges
SHORTCUTS = 12

IsFree = Callable[[Array, Array], bool]


class _Tree:
    def __init__(self, root: Array, ranges: Array, is_free: IsFree) -> None:
        self.states, self._parents, self._ranges, self._is_free = [root], [-1], ranges, is_free

    def grow(self, target: Array, strides: int) -> bool:
        """Whether it has got any nearer."""
        distances = np.linalg.norm((np.array(self.states) - target) / self._ranges, axis=1)
        index, before = int(np.argmin(distances)), len(self.states)
        for state in np.linspace(self.states[index], target, 2 + int(distances[index] / STRIDE))[1 : 1 + strides]:
            if not self._is_free(self.states[index], state):
                break
            self.states.append(state)
            self._parents.append(index)
            index = len(self.states) - 1
        return len(self.states) > before

    def way_to_root(self) -> list[Array]:
        """From the newest state."""
        way, index = [], len(self.states) - 1
        while index >= 0:
            way.append(self.states[index])
            index = self._parents[index]
        return way


def search(start: Array, goal: Array, limits: tuple[Array, Array], is_free: IsFree, seconds: float) -> Array | None:
    """The corners of a way round. The time is this thread's, so a busy computer finds what an idle one does."""
    random, deadline = np.random.default_rng(0), time.thread_time() + seconds
    growing, other = ahead, back = [_Tree(root, limits[1] - limits[0], is_free) for root in (start, goal)]
    while time.thread_time() < deadline:
        # Many ways round move some joints first and the rest afterwards, as when a lift rises before its arm extends.
        target = np.choose(random.choice(3, len(start)), [start, goal, random.uniform(*limits)])
        if random.random() < 0.5:
            target = random.uniform(*limits)
        have_grown = growing.grow(target, 2) and other.grow(growing.states[-1], 100)
        if have_grown and np.allclose(other.states[-1], growing.states[-1]):
            return _shortened([*ahead.way_to_root()[::-1], *back.way_to_root()[1:]], is_free, random)
        growing, other = other, growing
    return None


def _shortened(way: list[Array], is_free: IsFree, random: np.random.Generator) -> Array:
    way = _without_needless_corners(way, is_free)
    for _ in range(SHORTCUTS if len(way) > 2 else 0):
        corner = int(random.integers(1, len(way) - 1))
        before, after = (way[corner] + random.uniform(0.2, 0.9) * (way[corner + k] - way[corner]) for k in (-1, 1))
        if is_free(before, after):
            way[corner : corner + 1] = before, after
    return np.array(_without_needless_corners(way, is_free))


def _without_needless_corners(way: list[Array], is_free: IsFree) -> list[Array]:
    kept, index = way[:1], 0
    while index < len(way) - 1:
        farther = (later for later in range(len(way) - 1, index + 1, -1) if is_free(way[index], way[later]))
        index = next(farther, index + 1)
        kept.append(way[index])
    return kept
