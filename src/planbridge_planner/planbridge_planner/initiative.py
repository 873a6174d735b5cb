"""What a strategy can do unasked."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from planbridge_planner.store.record import StoredInstruction


class Initiative(ABC):
    """Lets a strategy start tasks and send messages when no instruction has asked for them."""

    data_folder: Path

    @property
    @abstractmethod
    def is_ready(self) -> bool:
        """Whether the robot has said what it can do."""

    @property
    def under_way(self) -> StoredInstruction | None:
        """The instruction that is being carried out, or is about to be."""
        return next(iter(self.waiting), None)

    @property
    @abstractmethod
    def waiting(self) -> list[StoredInstruction]:
        """The instructions that are under way or queued."""

    @abstractmethod
    def begin(self, title: str, human_id: str, notes: dict[str, Any] | None = None) -> None:
        """Add an instruction of the strategy's own. If another is under way, `interject` says which goes first."""

    @abstractmethod
    def tell(self, human_id: str, text: str) -> None:
        """A system message that may get lost."""

    @abstractmethod
    async def deliver(self, human_id: str, text: str) -> None:
        """Returns once the robot has it. Raises RequestError, ConnectionError or asyncio.TimeoutError."""
