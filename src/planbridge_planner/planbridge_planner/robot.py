"""A connected robot, as a strategy sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from planbridge_planner.observation import Observation
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.travel import MapDistances
from planbridge_protocol.affordances import Affordance
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Init
from planbridge_protocol.system_messages import TaskStatus

Result = TypeVar("Result")


class NoSceneError(Exception):
    """The robot has not reported a present scene."""


class RobotSilentError(Exception):
    """The robot did not report on a list or an interrupt in time."""


@dataclass(frozen=True)
class ActionReport:
    """`done` actions of the list succeeded. `unsure` means that the robot is at rest, and only the scene tells more.

    Only our bridge gives an `error_code`, its subject, and the `results` that the skills returned.
    """

    status: Literal["success", "error", "interrupt", "unsure"]
    done: int
    error_message: str = ""
    error_code: ErrorCode | None = None
    error_subject: str | None = None
    results: Sequence[Any] = ()


class ConnectedRobot(ABC):
    """The interface through which a strategy observes a robot, sends it actions and stores what it knows."""

    id: str
    memory: dict[str, Any]
    """The strategy's own JSON about this robot. It outlives the connection once it is saved."""
    distances: MapDistances | None = None
    """What it has last measured on its map. Only our bridge does."""

    @property
    @abstractmethod
    def init(self) -> Init:
        """What the robot last declared."""

    @abstractmethod
    async def look(self, *, fresh: bool = True) -> Observation:
        """Without `fresh`, the scene of the last report will do. Raises NoSceneError or SceneError."""

    @abstractmethod
    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        """Send one list and wait for its report, `patience_sec` longer than usual. Raises RobotSilentError."""

    async def pictures(self) -> Sequence[str]:
        """What its cameras show now, as it has sent them: in Base64, and unchecked."""
        return ()

    def take_finished(self) -> str:
        """The last action of a list that succeeded while the link was lost, if the robot said so. Given once."""
        return ""

    def rest_of(self, action: str) -> str:
        """The action that finishes this one, if it was cut short and the robot has said what is left."""
        return ""

    def take_not_begun(self) -> str:
        """The action that the robot was about to begin when the link was lost, if it has said so. It is given once."""
        return ""

    async def rate(self, actions: Sequence[str]) -> dict[str, Affordance]:
        """How feasible the robot finds these actions. It has no entry for one that it cannot rate."""
        return {}

    @abstractmethod
    def say(self, text: str) -> None:
        """Tell the person something."""

    def explain(self, human_id: str, text: str) -> None:  # noqa: B027 (not every robot has an operator)
        """Tell the operator's programs something, in a system message."""

    @abstractmethod
    def show(self, status: TaskStatus) -> None:
        """Report a running task's steps. Its last status follows from the outcome."""

    @abstractmethod
    async def think(self, work: Callable[[Budget], Result]) -> Result:
        """Run computation in a thread, so that other robots are served meanwhile."""

    @abstractmethod
    async def save(self) -> None:
        """Store `memory` and the instruction's notes."""
