"""Keeps things the same things when the localisation jumps, and with it all that the robot's own cameras report."""

from __future__ import annotations

import math

import numpy as np

from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.tracks import Tracks
from planbridge_scene.geometry import Pose

JUMP = 0.05  # smaller corrections are within a tracker's gate
ABOUT = 0.15  # how well a remembered place is known in any case
ADDS_UP_TO = 1.0  # many small jumps mostly undo the odometry's drift, and not the map


class Relocalisation:
    """Detects jumps of the localisation, and carries the tracks over them.

    What is in view goes along with a jump. What is not may have been placed rightly or not, so either will do.
    """

    def __init__(self, tracks: Tracks) -> None:
        self._tracks = tracks
        self._odom: Pose | None = None
        self._on_board: set[str] = set()  # the sources whose sightings depend on the localisation

    def see(self, look: Look) -> None:
        """Before the look's sightings are matched."""
        if look.odom is None:
            return
        self._on_board.add(look.source)
        before, self._odom = self._odom, look.odom
        if before is None or (
            np.array_equal(before.position, look.odom.position) and np.array_equal(before.rotation, look.odom.rotation)
        ):
            return
        jump = look.odom @ before.inverse()
        for track in self._tracks:
            if track.carried or not self._on_board.issuperset(track.misses):
                continue
            if (distance := math.dist(jump.apply(track.box.center), track.box.center)) < JUMP:
                continue
            bearers = (self._tracks.named.get(name) for _, name in self._tracks.supports_of(track))
            if track.seen or any(bearer and bearer.seen for bearer in bearers):
                track.box = track.box.seen_from_parent_of(jump)
            else:
                added_up = min(track.guessed_within + distance, ADDS_UP_TO)
                track.guessed_within = max(track.guessed_within, added_up, distance + ABOUT)
