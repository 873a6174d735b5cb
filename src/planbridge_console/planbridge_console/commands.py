"""What a page may ask for."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field, JsonValue


class PageCommand(BaseModel):
    """One message from a page. `do` says which of the other fields count."""

    do: Literal["instruct", "cancel", "confirm", "stop", "release", "home"]
    text: str = Field("", max_length=20_000)  # an instruction, or the id of a confirmation, a press or a request
    allow: bool = False
    request: dict[str, JsonValue] = {}  # about the home, for the bridge
