"""How a request has ended, and the client's errors."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["done", "answered", "asked", "declined", "failed", "interrupted"]


@dataclass(frozen=True)
class Result:
    """`code` says why, for programs, and `message` for people. `options` are those of a question."""

    status: Status
    code: str = ""
    message: str = ""
    actions: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    data: Any = None

    @classmethod
    def of(cls, outcome: Any) -> Result:
        """From the outcome that ends a task's action."""
        data = json.loads(outcome.data or "null")
        return cls(outcome.status, outcome.code, outcome.message, tuple(outcome.actions), tuple(outcome.options), data)

    @property
    def ok(self) -> bool:
        """Whether the task was done, or the question answered."""
        return self.status in ("done", "answered")

    def check(self) -> Result:
        """Itself if it is `ok`. Otherwise it raises the TaskError for its status."""
        if self.ok:
            return self
        errors = {"asked": QuestionError, "declined": DeclinedError, "interrupted": TaskInterruptedError}
        raise errors.get(self.status, FailedError)(self)


class RobotError(Exception):
    """The base of the client's errors."""


class NoRobotError(RobotError, ConnectionError):
    """No bridge answers, or it has gone."""


class TaskError(RobotError):
    """A request was not carried out."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result, self.code = result, result.code

    def __str__(self) -> str:
        return f"{self.code}: {self.result.message or self.result.status}"


class QuestionError(TaskError):
    """The robot has asked something."""


class DeclinedError(TaskError):
    """The robot may not, or sees no way."""


class FailedError(TaskError):
    """The robot has tried."""


class TaskInterruptedError(TaskError):
    """The task was cancelled or stopped."""
