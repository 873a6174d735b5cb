"""The base of the planner's strategies. A robot picks one by its `Model-Id` header."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Literal

from planbridge_planner.initiative import Initiative
from planbridge_planner.robot import ConnectedRobot
from planbridge_planner.store.record import StoredInstruction
from planbridge_protocol.outcomes import Reason, RequestResult


@dataclass(frozen=True)
class Outcome:
    """`text` is said to the person. `state` is the task's last status, or None if there was no task.

    What `is_declined` was not done, and is no answer either. `result` is what a program is told.
    """

    text: str
    state: Literal["success", "failed", "interrupted"] | None = None
    is_declined: bool = False
    result: RequestResult | None = field(default=None, compare=False)

    def for_a_program(self) -> RequestResult:
        """The outcome as a status and a code: `result` if it is set, and else derived from `state`."""
        if self.result:
            return self.result
        if self.state == "success":
            return RequestResult(status="done")
        if self.state or self.is_declined:
            return RequestResult(status=self.state or "declined", code=Reason.UNCLASSIFIED.value)
        return RequestResult(status="answered")


class Precedence(Enum):
    """What becomes of an instruction that arrives while another is under way."""

    REPLACES = auto()
    QUEUES = auto()


class Strategy(ABC):
    """One instance serves one connection, and one instruction at a time.

    The server does the rest: on a replacing instruction, a cancel, a lost link or a shutdown it cancels `carry_out`,
    stops the robot, and ends the instruction with exactly one `Instruction Processed`.
    """

    takes_home_events: ClassVar[bool] = False
    takes_requests: ClassVar[bool] = False
    """Whether it keeps to `StoredInstruction.request`, and has the default strategy's memory, which previews read."""

    def __init__(self, robot: ConnectedRobot) -> None:
        self.robot = robot

    @classmethod  # noqa: B027
    def warm_up(cls) -> None:
        """Load what the first instruction would have to wait for. Runs in a thread, for the default strategy."""

    async def keep_watch(self, initiative: Initiative) -> None:  # noqa: B027
        """For a strategy that acts unasked. Starts before anything else, and is cancelled when the connection ends."""

    async def notice(self, event: dict[str, Any]) -> None:  # noqa: B027
        """With `takes_home_events`: one event, acknowledged on return. Raises ValueError if it cannot be used."""

    async def interject(
        self, instruction: StoredInstruction, ahead: Sequence[StoredInstruction]
    ) -> Outcome | Precedence:
        """Called beside `carry_out`, and must not move the robot. An outcome ends the instruction, and only that."""
        return Precedence.REPLACES

    def stopped(self) -> None:  # noqa: B027
        """A person has stopped the robot. Every instruction is being cancelled."""

    @abstractmethod
    async def carry_out(self, instruction: StoredInstruction) -> Outcome:
        """After a lost link this is called again, maybe on another planner, with `instruction.notes` as last saved."""
