"""Steers a differential base along a way and into its final heading."""

from __future__ import annotations

import math
from itertools import pairwise

from planbridge_scene.geometry import wrap_angle
from planbridge_sim.motion.roadmap import Roadmap, Spot

TOLERANCE = (0.02, 0.03)
ON_A_POINT = 0.02
ACCELERATION, TURN_ACCELERATION = 1.0, 5.0
CORNER = 0.25  # from this near a point, the base heads for the next one if there is room
MAX_HEADING_ERROR = 0.9  # beyond it the base turns on the spot


class PathFollower:
    """As with Nav2's goal checker, it stops as soon as it is within `tolerance`, in metres and in radians."""

    def __init__(
        self, way: list[Spot], yaw: float, max_turn_rate: float, tolerance: tuple[float, float] = TOLERANCE
    ) -> None:
        self._xy_tolerance, self._yaw_tolerance = tolerance
        self.way, self._yaw, self._max_turn_rate = way, yaw, max_turn_rate
        self._speed = self._turn_rate = 0.0
        self._in_place = False

    def remaining(self, here: Spot) -> float:
        return sum(math.dist(a, b) for a, b in pairwise([here, *self.way]))

    def steer(
        self, plan: Roadmap, here: Spot, yaw: float, top_speed: float, seconds: float
    ) -> tuple[float, float] | None:
        """Speed and turn rate for the next moment, or None on arrival."""
        distance = math.dist(here, self.way[0])
        at_a_corner = len(self.way) > 1 and distance < CORNER
        if at_a_corner and (distance < ON_A_POINT or plan.room_along(here, self.way[1]) > 0.05):
            self.way.pop(0)
            distance = math.dist(here, self.way[0])
        self._in_place |= len(self.way) == 1 and distance < self._xy_tolerance
        if self._in_place:
            error, speed = wrap_angle(self._yaw - yaw), 0.0
            if abs(error) < self._yaw_tolerance:
                return None
        else:
            error = wrap_angle(math.atan2(self.way[0][1] - here[1], self.way[0][0] - here[0]) - yaw)
            # The less room there is, the better the base must be aimed before it moves.
            allowed = min(MAX_HEADING_ERROR, 0.05 + 4 * max(plan.room_at(here), 0), 0.1 + 3 * distance)
            speed = min(top_speed, 2.5 * distance + 0.03) * max(0, 1 - (error / allowed) ** 2)
        turn_rate = min(self._max_turn_rate, 5 * abs(error), abs(self._turn_rate) + TURN_ACCELERATION * seconds)
        self._speed, self._turn_rate = min(speed, self._speed + ACCELERATION * seconds), math.copysign(turn_rate, error)
        return self._speed, self._turn_rate
