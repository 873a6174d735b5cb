"""What a suction cup's vacuum signal says."""

from __future__ import annotations

from planbridge_bridge.perception.touch import Touch

SEALED, VENTED = 0.0, 1.0
UNSEEN_SIZE = 0.05


class VacuumTouch(Touch):
    """The reading is `SEALED` while the cup has a vacuum."""

    @property
    def is_on_something(self) -> bool:
        return self.reading == SEALED

    def has_let_go(self, at_grasp: float) -> bool:
        """The signal does not tell that from a loss, so the thing is looked for as widely as after one."""
        return False

    def has_lost(self, at_grasp: float) -> bool:
        """A single sample may be a flicker."""
        return self.at_rest and not self.is_on_something

    def size_of_unseen(self) -> float | None:
        return UNSEEN_SIZE
