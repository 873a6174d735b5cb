"""What is remembered between one robot's turns. It is small, and survives a move to another planner as JSON."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

MAX_REMEMBERED = 50  # names in any one list


class Pending(BaseModel):
    """A request that waits for an answer. With the answer it is understood afresh, in the scene as it is then."""

    model_config = ConfigDict(frozen=True)

    text: str
    topic: str  # which of the request's phrases the question was about
    options: tuple[str, ...] = ()  # none if any thing or place will do
    answers: dict[str, tuple[str, ...]] = {}  # to earlier questions about the same request


class Conversation(BaseModel):
    """Immutable: each turn gives a new one, so the same text can be understood again after a search."""

    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    language: str = "en"
    mentions: tuple[tuple[str, ...], ...] = ()  # what "it" and "them" may mean, the latest first
    stand_ins: tuple[str, ...] = ()  # what the planner was free to use instead of the latest
    origins: dict[str, tuple[str, str]] = {}  # where things were, for "put it back"
    target: tuple[str, str] | None = None  # the last preposition and place, for "there" and "the banana too"
    pending: Pending | None = None
    proposal: tuple[tuple[tuple[str, ...], bool], ...] = ()  # facts that a language model suggested, if "yes" follows
