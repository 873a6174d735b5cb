"""How long ago the robot saw what it only remembers."""

from __future__ import annotations

import time

from planbridge_planner.task.grounding.meaning import REMEMBERED
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.phrases import fragment

MINUTE = 60
# Each unit, its seconds, and the age from which it is used.
_UNITS = (("day", 86_400, 22 * 3600), ("hour", 3600, 50 * MINUTE), ("minute", MINUTE, MINUTE))


def age_sec(turn: GroundingTurn, name: str) -> float | None:
    """None for a thing that has been seen for this task, and where the robot does not say."""
    situation = turn.situation
    if (REMEMBERED, name) not in situation.unseen or name not in situation.scene.last_seen:
        return None
    return time.time() + situation.clock_ahead_sec - situation.scene.last_seen[name]


def ago(seconds: float, language: str) -> str:
    """An age in words, rounded to one unit, such as "5 minutes ago"."""
    for unit, length, least in _UNITS:
        if seconds >= least:
            count = round(seconds / length)
            return fragment(f"ago_{unit}" if count == 1 else f"ago_{unit}s", language, count=count)
    return fragment("ago_moment", language)
