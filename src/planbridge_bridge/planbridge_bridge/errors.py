"""Why an action did not succeed. Each message goes to the planner and to the person as it is."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from planbridge_bridge.world import SensorError
from planbridge_protocol.error_codes import ErrorCode


class SkillError(Exception):
    """The action failed. `code` tells a planner what may help, and `subject` names the thing that it is about."""

    code = ErrorCode.FAILED

    def __init__(self, message: object = "", *more: object, code: ErrorCode | None = None, subject: str = "") -> None:
        super().__init__(message, *more)
        self.code, self.subject = code or self.code, subject


class ServerError(SkillError):
    """A ROS server is absent, refused a goal, died or took too long."""

    code = ErrorCode.TRANSIENT


class NoAnswerError(ServerError):
    """A server died or took too long over a request, which it may have carried out."""

    code = ErrorCode.UNCERTAIN


class NoMotionPlanError(SkillError):
    """No motion was found, so none was made."""


class RefusedError(SkillError):
    """The robot may not do this. Planners recognise the prefix, and do not try again."""

    code = ErrorCode.REFUSED

    def __str__(self) -> str:
        return f"refused: {super().__str__()}"


class ConfigError(Exception):
    """A mistake in the configuration that shows only when the robot is put together."""

    def __init__(self, message: str, *location: str | int) -> None:
        super().__init__(message)
        self.location = location


@contextlib.contextmanager
def stage(name: str) -> Iterator[None]:
    """Name the part of a skill in which an error happened."""
    try:
        yield
    except (SkillError, SensorError) as error:
        error.args = (f"{name}: {error.args[0]}",)
        raise
