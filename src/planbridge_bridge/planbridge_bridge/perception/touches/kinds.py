"""Which sense of touch an arm's settings describe."""

from __future__ import annotations

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.perception.touch import Touch
from planbridge_bridge.perception.touches.fingers import FingerTouch
from planbridge_bridge.perception.touches.vacuum import VacuumTouch


def touch_of(arm: ArmConfig) -> Touch:
    """Make the `FingerTouch` or the `VacuumTouch` for an arm."""
    return FingerTouch(arm.gripper.max_width, arm.closing_axis) if arm.gripper else VacuumTouch()
