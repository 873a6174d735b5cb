"""Complaints and recoveries, as they are said and as they stand in a record."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from planbridge_butler.reading.words import Text


@dataclass(frozen=True)
class Complaint:
    """What ails somebody: a part of the body, a named ailment or their health at large, and whether it is over."""

    kind: Literal["part", "ailment", "health"]
    about: str
    is_over: bool


def read_complaint(text: Text) -> Complaint | None:
    """The complaint or recovery in a clause, or None if it has neither."""
    is_over = text.affirms("recovered") and not text.has("still")
    if ailments := text.which("ailment"):
        return Complaint("ailment", ailments[0], is_over or text.denies(f"ailment.{ailments[0]}"))
    if (parts := text.which("part")) and (text.has("pain") or is_over):
        return Complaint("part", parts[0], is_over or text.denies("pain"))
    if text.affirms("unwell"):
        return Complaint("health", "", is_over)
    return None
