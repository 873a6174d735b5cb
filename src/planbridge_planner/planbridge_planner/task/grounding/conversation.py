"""What "it", "there" and "back" refer to. It is small, and survives a move to another planner as JSON."""

from __future__ import annotations

from pydantic import BaseModel, ConfigDict

MAX_REMEMBERED = 50  # names in any one list


class DiscourseState(BaseModel):
    """Immutable: grounding a node gives a new one, so the same node can be grounded again after a look."""

    model_config = ConfigDict(frozen=True)

    language: str = "en"
    mentions: tuple[tuple[str, ...], ...] = ()  # what "it" and "them" may mean, the latest first
    stand_ins: tuple[str, ...] = ()  # what the planner was free to use instead of the latest
    origins: dict[str, tuple[str, str]] = {}  # where things were, for "put it back"
    target: tuple[str, str] | None = None  # the last preposition and place, for "there" and "the banana too"
    sent: str | None = None  # where the present task has just sent the robot
    trail: tuple[str, ...] = ()  # where the robot stood when the latest tasks began, the latest last
