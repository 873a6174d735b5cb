"""What a page may ask for."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field


class Command(BaseModel):
    do: Literal["instruct", "cancel", "confirm", "stop", "release"]
    text: str = Field("", max_length=20_000)  # an instruction, or the id of a confirmation or of a press
    allow: bool = False
