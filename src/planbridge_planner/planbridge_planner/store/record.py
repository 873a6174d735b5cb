"""What is stored about a robot between its connections."""

from __future__ import annotations

import uuid
from typing import Any, Literal

from pydantic import BaseModel, Field

from planbridge_protocol.messages import HumanInteract, Request


class StoredInstruction(BaseModel):
    """An instruction whose end the robot has not acknowledged yet. `notes` are its strategy's own.

    With a `request` it comes from a program, which has none of a person's rights.
    """

    id: str
    text: str
    human_id: str | None = None
    request: Request | None = None
    notes: dict[str, Any] = {}
    key: uuid.UUID = Field(default_factory=uuid.uuid4)
    is_task: bool = False
    queued: bool = False
    cancelled: bool = False
    ending: list[HumanInteract] = []

    def ending_with_ids(self) -> list[tuple[str, HumanInteract]]:
        """Whichever planner sends these, however often, their ids are the same, and so the robot acts on them once."""
        return [(str(uuid.uuid5(self.key, str(number))), message) for number, message in enumerate(self.ending)]


class SetAside(BaseModel):
    """A robot's part of a record, kept while another robot uses the same id."""

    holder: str = ""
    introduction: str = ""
    instructions: list[StoredInstruction] = []
    instruction_ids: list[str] = []
    heard: list[str] = []
    saved_at: float = 0.0


class RobotRecord(BaseModel):
    """`holder` and `introduction` mark the robot whose instructions these are. `memory` is each strategy's own.

    `instruction_ids` name the latest instructions, ended or not. `heard` are the fingerprints of their messages.
    """

    version: Literal[1] = 1
    holder: str = ""
    introduction: str = ""
    instructions: list[StoredInstruction] = []
    instruction_ids: list[str] = []
    heard: list[str] = []
    memory: dict[str, dict[str, Any]] = {}
    saved_at: float = 0.0
    set_aside: list[SetAside] = []
