"""Where a relative motion began, so that what is left of it can be told after an interrupt or a crash."""

from __future__ import annotations

import contextlib
import logging
import math
from typing import Any, Literal

from pydantic import BaseModel

from planbridge_bridge.store.state_files import read_state, state_path, write_state
from planbridge_protocol.messages import ActionEntry
from planbridge_scene.geometry import Pose, wrap_angle

# Farther off its course than this, the robot has been moved by something else.
OFF_COURSE, OFF_HEADING = 0.25, math.radians(25)

log = logging.getLogger(__name__)


class Leg(BaseModel):
    """One goal: `amount` metres or radians from `start` (x, y and yaw on the map). Others follow for `later`."""

    skill: Literal["move", "turn"]
    start: tuple[float, float, float]
    amount: float
    later: float = 0

    def rest(self, base: Pose) -> float | None:
        """Of the whole motion, in the skill's unit. None if the robot is not on its course."""
        x, y, yaw = self.start
        ahead, aside, _ = Pose.at(x, y, 0, yaw).inverse().apply(base.position).tolist()
        if self.skill == "move":
            done, slack = ahead, OFF_COURSE
            is_on_course = abs(aside) < OFF_COURSE and abs(wrap_angle(base.yaw - yaw)) < OFF_HEADING
        else:
            done, slack = self.amount / 2 + wrap_angle(base.yaw - yaw - self.amount / 2), OFF_HEADING
            is_on_course = math.hypot(ahead, aside) < OFF_COURSE
        if not is_on_course or abs(done - self.amount / 2) > abs(self.amount) / 2 + slack:
            return None
        rest = self.amount - done + self.later
        if rest * self.amount <= 0:
            return 0
        return round(rest, 2) if self.skill == "move" else round(math.degrees(rest))


class UnfinishedMotion(BaseModel):
    """The stored progress of a relative motion. One that has no `leg` yet has not moved the robot."""

    version: Literal[1] = 1
    instruction_id: str
    entry: ActionEntry
    leg: Leg | None = None

    def remaining(self, base: Pose) -> str | None:
        """The action that does the rest."""
        if not self.leg:
            return self.entry.action
        rest = self.leg.rest(base)
        return None if rest is None else f"{self.leg.skill}({rest:g})"


class Checkpoint:
    """Persists the progress of a relative motion. `unfinished` is at first what the previous bridge has left."""

    def __init__(self, node: Any) -> None:
        self._path = state_path(node, "motion")
        self.unfinished = read_state(self._path, UnfinishedMotion)

    def open(self, instruction_id: str, entry: ActionEntry) -> None:
        self._keep(UnfinishedMotion(instruction_id=instruction_id, entry=entry))

    def begin(self, leg: Leg) -> None:
        """Before its goal is sent."""
        if self.unfinished:
            self._keep(self.unfinished.model_copy(update={"leg": leg}))

    def close(self) -> None:
        if self.unfinished:
            self.unfinished = None
            self._erase()

    def _keep(self, unfinished: UnfinishedMotion) -> None:
        self.unfinished = unfinished
        try:
            write_state(self._path, unfinished)
        except OSError as error:
            log.error("a restarted bridge will not know what is left of %s: %s", unfinished.entry.action, error)
            self._erase()  # an outdated file would have the motion repeated

    def _erase(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
