"""What is remembered between one robot's turns. It is small, and survives a move to another planner as JSON."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Conversation(BaseModel):
    """Immutable: each turn gives a new one, so the same text can be understood again after a search."""

    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    language: str = "en"
