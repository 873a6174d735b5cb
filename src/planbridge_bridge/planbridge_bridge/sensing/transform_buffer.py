"""The history of each transform. It gives tf2's results, and also works on the ROS wheels, which lack tf2."""

from __future__ import annotations

import bisect
import functools
import math
from collections.abc import Sequence

from planbridge_bridge.sensing.cdr import Transform
from planbridge_scene.geometry import Pose

HISTORY_SEC = 30
MAX_SAMPLES = 20_000  # of one transform


class TransformBuffer:
    """A bounded TF history, which interpolates and never extrapolates. Stamps are in nanoseconds."""

    def __init__(self) -> None:
        self._fixed: dict[str, Pose] = {}
        self._moving: dict[str, tuple[list[int], list[tuple[float, ...]]]] = {}

    def add(self, transform: Transform, is_static: bool) -> None:
        """Record one transform. A static one holds at all times."""
        _, child, stamp, values = transform
        if is_static:
            self._fixed[child] = Pose.from_quaternion(values[:3], values[3:])
            return
        self._fixed.pop(child, None)
        stamps, history = self._moving.setdefault(child, ([], []))
        index = bisect.bisect(stamps, stamp)
        stamps.insert(index, stamp)
        history.insert(index, values)
        if stamps[-1] - stamps[0] > (HISTORY_SEC + 1) * 10**9 or len(stamps) > MAX_SAMPLES:
            old = max(bisect.bisect_left(stamps, stamps[-1] - HISTORY_SEC * 10**9), len(stamps) - MAX_SAMPLES // 2)
            del stamps[:old], history[:old]

    def lookup(self, path: Sequence[str], stamp: int) -> Pose:
        """The pose of a path's first frame in its last, of which each is the parent of the one before.

        Raises LookupError if the history does not reach that far.
        """
        poses = (self._fixed.get(child) or self._interpolated(child, stamp) for child in path[:-1])
        return functools.reduce(lambda pose, parent: parent @ pose, poses)

    def _interpolated(self, child: str, stamp: int) -> Pose:
        stamps, history = self._moving.get(child, ([], []))
        after = bisect.bisect_left(stamps, stamp)
        if after == len(stamps) or (after == 0 and stamps[0] != stamp):
            raise LookupError(f"the history of frame '{child}' does not cover that time")
        old, new = history[after - 1], history[after]
        if stamps[after] == stamp or old == new:
            return Pose.from_quaternion(new[:3], new[3:])
        share = (stamp - stamps[after - 1]) / (stamps[after] - stamps[after - 1])
        position = [a + share * (b - a) for a, b in zip(old[:3], new[:3], strict=True)]
        return Pose.from_quaternion(position, _slerp(old[3:], new[3:], share))


def _slerp(old: Sequence[float], new: Sequence[float], share: float) -> list[float]:
    dot = sum(a * b for a, b in zip(old, new, strict=True))
    angle = math.acos(min(abs(dot), 1.0))
    before, after = (math.sin((1 - share) * angle), math.sin(share * angle)) if angle > 1e-6 else (1 - share, share)
    return [before * a + math.copysign(after, dot) * b for a, b in zip(old, new, strict=True)]
