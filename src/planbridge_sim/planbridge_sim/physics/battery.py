"""The battery, which runs down except on the dock."""

from __future__ import annotations

import math

from planbridge_scene.geometry import wrap_angle
from planbridge_sim.physics.body import Body

START = 0.8
CHARGING_SEC, DRIVING_SEC, IDLE_SEC = 3600, 2 * 3600, 8 * 3600  # for all of the capacity
CONTACT, CONTACT_ANGLE = 0.08, 0.3  # how exactly the base must stand on the dock


class SimBattery:
    """An empty one does not stop the robot."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self.reset()

    def reset(self) -> None:
        self.charge = START  # from 0 to 1
        self.dock_has_power = True

    @property
    def is_docked(self) -> bool:
        dock, base = self._body.home.world.dock, self._body.base
        return bool(
            dock
            and math.dist(dock.at, base.position[:2]) < CONTACT
            and abs(wrap_angle(base.yaw - math.radians(dock.facing_deg))) < CONTACT_ANGLE
        )

    @property
    def is_charging(self) -> bool:
        return self.is_docked and self.dock_has_power

    def advance(self, seconds: float) -> None:
        span = CHARGING_SEC if self.is_charging else -DRIVING_SEC if any(self._body.base_velocity) else -IDLE_SEC
        self.charge = min(max(self.charge + seconds / span, 0.0), 1.0)
