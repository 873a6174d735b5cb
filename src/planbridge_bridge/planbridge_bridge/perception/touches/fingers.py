"""What the width between a gripper's fingers says."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.perception.touch import SIZE_ERROR, Touch
from planbridge_scene.geometry import Box, Pose

END_STOP = 0.003  # this close to either end, the fingers hold nothing
LET_GO = 0.006  # opened by this much, they have let go
WELL_SHORT_OF_OPEN = 0.8
AJAR = 0.025  # many hands rest with a gap up to this
THICKEST_HANDLE = 0.04


class FingerTouch(Touch):
    """The reading is the gap between the fingers, in metres."""

    def __init__(self, max_width: float, closing_axis: str) -> None:
        super().__init__()
        self._max_width, self._closing_axis = max_width, "xyz".index(closing_axis)

    @property
    def is_on_something(self) -> bool:
        """Neither closed nor open."""
        return END_STOP < self.reading < self._max_width - END_STOP

    def has_let_go(self, at_grasp: float) -> bool:
        return self.reading > at_grasp + LET_GO or self.reading >= self._max_width - END_STOP / 2

    def has_lost(self, at_grasp: float) -> bool:
        """Closed on nothing. Soft things give, but not by half."""
        return self.reading <= max(END_STOP, at_grasp / 2)

    def size_of_unseen(self) -> float | None:
        """Once they have been seen to move, they may as well have been told to stand so."""
        is_half_open = AJAR <= self.reading < WELL_SHORT_OF_OPEN * self._max_width
        return self.reading if self.direction == 0 and is_half_open else None

    @property
    def needs_a_squeeze(self) -> bool:
        return self.direction == 0 and self.is_on_something and self.reading < AJAR

    def could_hold(self, box: Box, error: float) -> bool:
        """Fingers that stand wider apart than the thing is across merely surround it."""
        return self.reading <= max(box.size[:2]) + error

    def misfit(self, box: Box, tool: Pose) -> float:
        """How much wider or narrower than the gap. Flat pads turn a thing until its sides lie against them."""
        alignment = np.abs(tool.rotation[:, self._closing_axis] @ box.pose.rotation)
        return abs(box.size[int(np.argmax(alignment))] - self.reading)

    @property
    def could_hold_a_handle(self) -> bool:
        return self.reading <= THICKEST_HANDLE

    @property
    def could_hold_a_rim(self) -> bool:
        return self.reading < SIZE_ERROR
