"""Joint positions over time."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from planbridge_scene.geometry import Array

RAMP_S = 0.4  # from rest to full speed, at full acceleration
SPACING_S = 0.1  # between points, at full speed


@dataclass(frozen=True, eq=False)
class Trajectory:
    """A row of positions for each time in seconds, interpolated linearly in between."""

    names: list[str]
    times: Array
    positions: Array

    @classmethod
    def along(cls, names: list[str], path: Array, limits: Array, speed: float, acceleration: float) -> Trajectory:
        """Speeds up, cruises and slows down along a path. `speed` and `acceleration` are shares of the limits."""
        points, lengths = [path[0]], [0.0]  # a length is the time that the way takes at full speed
        for start, end in pairwise(path):
            length = float(np.max(np.abs(end - start) / limits))
            count = math.ceil(length / SPACING_S - 1e-6)
            points += [start + (end - start) * step / count for step in range(1, count + 1)]
            lengths += [length / count for _ in range(count)]
        way, rate = np.cumsum(lengths), acceleration / RAMP_S
        ramp = min(speed**2 / (2 * rate), way[-1] / 2)
        rising, falling = np.minimum(way, ramp), np.minimum(way[-1] - way, ramp)
        cruising = np.clip(way, ramp, way[-1] - ramp) - ramp
        times = math.sqrt(2 / rate) * (np.sqrt(rising) + math.sqrt(ramp) - np.sqrt(falling)) + cruising / speed
        return cls(names, times, np.array(points))

    @property
    def velocities(self) -> Array:
        velocities = np.zeros_like(self.positions)
        velocities[1:-1] = (self.positions[2:] - self.positions[:-2]) / (self.times[2:] - self.times[:-2])[:, None]
        return velocities

    def after(self, time: float) -> Trajectory:
        """What is left of it, with times counted from then."""
        later = self.times > time
        now = list(self.at(time).values())
        return Trajectory(self.names, np.append(0, self.times[later] - time), np.vstack([now, self.positions[later]]))

    def at(self, time: float) -> dict[str, float]:
        after = int(np.searchsorted(self.times, time, side="right"))
        if after in (0, len(self.times)):
            state = self.positions[max(after - 1, 0)]
        else:
            share = (time - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
            state = (1 - share) * self.positions[after - 1] + share * self.positions[after]
        return dict(zip(self.names, state.tolist(), strict=True))
