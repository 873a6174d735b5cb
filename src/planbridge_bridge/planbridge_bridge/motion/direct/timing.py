"""Times for a path, within the joints' speeds."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from planbridge_scene.geometry import Array

RAMP_SEC = 0.6  # from rest to full speed
POINT_SEC = 0.1
SHARP = math.cos(math.radians(30))


def timed(path: Array, speeds: Array) -> tuple[Array, Array]:
    """Times and states. The arm comes to rest at each sharp corner, and lines between the states stay on the path."""
    path = path[np.append(True, np.abs(np.diff(path, axis=0)).max(axis=1, initial=0) > 1e-6)]
    steps = np.diff(path, axis=0) / speeds
    directions = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    corners = 1 + np.flatnonzero((directions[1:] * directions[:-1]).sum(axis=1) < SHARP)
    times, states = [0.0], [path[0]]
    for first, last in pairwise([0, *corners, len(steps)] if len(steps) else []):
        # Distance is measured in the seconds that the slowest joint would take at full speed.
        knots = np.append(0, np.cumsum(np.abs(steps[first:last]).max(axis=1)))
        ramp = min(RAMP_SEC, math.sqrt(knots[-1] * RAMP_SEC))
        duration = ramp + knots[-1] * RAMP_SEC / ramp
        fine = np.linspace(0, duration, 200)
        speed = np.minimum(np.minimum(fine, duration - fine), ramp)
        covered = np.append(0, np.cumsum(speed[1:] + speed[:-1]))
        covered *= knots[-1] / covered[-1]
        at_knots, began = np.interp(knots, covered, fine), times[-1]
        for before, after in pairwise(at_knots):
            for moment in np.linspace(before, after, 1 + math.ceil((after - before) / POINT_SEC))[1:]:
                distance = np.interp(moment, fine, covered)
                times.append(began + moment)
                states.append(np.array([np.interp(distance, knots, joint) for joint in path[first : last + 1].T]))
    return np.array(times), np.array(states)
