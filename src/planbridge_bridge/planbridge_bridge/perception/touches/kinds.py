"""Which sense of touch an arm's settings describe."""

from __future__ import annotations

from planbridge_bridge.config.body import Arm
from planbridge_bridge.perception.touch import Touch
from planbridge_bridge.perception.touches.fingers import Fingers
from planbridge_bridge.perception.touches.vacuum import Vacuum


def touch_of(arm: Arm) -> Touch:
    return Fingers(arm.gripper.max_width, arm.closing_axis) if arm.gripper else Vacuum()
