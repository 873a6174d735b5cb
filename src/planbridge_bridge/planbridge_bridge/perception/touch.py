"""What an end effector's own sensor says, sample by sample. The kinds are in `touches/`."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod

from planbridge_scene.geometry import Box, Pose

STILL = 0.0005  # a reading that changes by less than this ...
STILL_SEC = 0.04  # ... for this long is at rest
SIZE_ERROR = 0.01  # of a thing as it is detected


class Touch(ABC):
    """The interface that interprets an end effector's sensor: finger width or vacuum.

    A reading rises as the hand lets go.
    """

    def __init__(self) -> None:
        self.reading = 0.0
        self.stamp = -math.inf
        self.moved_at = -math.inf  # when it reached its present value
        self.direction = 0  # of the last change: 1 letting go, -1 taking hold, 0 if there was none since the start
        self._resting: float | None = None

    def measure(self, stamp: float, reading: float) -> None:
        """Take one sample, with its stamp in seconds."""
        if self._resting is None or abs(reading - self._resting) > STILL:
            if self._resting is not None:
                self.direction = 1 if reading > self._resting else -1
            self._resting, self.moved_at = reading, stamp
        self.reading, self.stamp = reading, stamp

    def forget_times(self) -> None:
        """Drop the stamps, after ROS time has jumped back."""
        self.stamp = self.moved_at = -math.inf

    @property
    def at_rest(self) -> bool:
        return self.stamp >= self.moved_at + STILL_SEC

    @property
    @abstractmethod
    def is_on_something(self) -> bool:
        """Whether it is in contact with something, as far as the sensor can tell."""

    @abstractmethod
    def has_let_go(self, at_grasp: float) -> bool:
        """Whether it has released on purpose. `at_grasp` is the reading with which it took hold."""

    @abstractmethod
    def has_lost(self, at_grasp: float) -> bool:
        """Whether what it held has slipped out. `at_grasp` is the reading with which it took hold."""

    @abstractmethod
    def size_of_unseen(self) -> float | None:
        """Of what it holds though no known thing is there, or None if it may as well be empty."""

    @property
    def needs_a_squeeze(self) -> bool:
        """It is probably empty, but only taking hold would tell."""
        return False

    def could_hold(self, box: Box, error: float) -> bool:
        """Whether the reading allows that it holds this box, whose size may be off by `error` metres."""
        return True

    def misfit(self, box: Box, tool: Pose) -> float:
        """By how much the thing differs from what is felt, in metres."""
        return 0.0

    @property
    def could_hold_a_handle(self) -> bool:
        return False

    @property
    def could_hold_a_rim(self) -> bool:
        return False
