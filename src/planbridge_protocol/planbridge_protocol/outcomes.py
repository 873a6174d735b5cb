"""The extension `requests`: how a program's request has ended, in a form that programs can act on."""

from __future__ import annotations

from enum import Enum
from typing import Any, Literal

from planbridge_protocol.messages import MAX_TEXT, HumanInteract, Names, Part
from planbridge_protocol.system_messages import OUTCOME

Status = Literal["done", "answered", "asked", "declined", "failed", "interrupted", "planned"]


class Reason(str, Enum):
    """Why a request was not done. One whose action failed has that action's `ErrorCode` instead."""

    INVALID = "invalid"  # the request, its program or its arguments are malformed
    NOT_UNDERSTOOD = "not_understood"
    NOT_PERMITTED = "not_permitted"  # only a person may say that
    FORBIDDEN = "forbidden"  # by a person's prohibition
    HAZARD = "hazard"
    REFUSED = "refused"  # by the robot's own limits, or for want of a confirmation
    STOPPED = "stopped"  # programs wait until a person ends the stop
    BUSY = "busy"  # another task has the robot
    NOT_FOUND = "not_found"
    IMPOSSIBLE = "impossible"
    UNSUPPORTED = "unsupported"  # the robot lacks the skill, or its planner this extension
    UNAVAILABLE = "unavailable"  # the bridge is not active, or its planner is silent or away
    NEEDS_ANSWER = "needs_answer"  # the program may give it
    NEEDS_PERSON = "needs_person"  # only a person's yes will do
    CANCELLED = "cancelled"
    UNCLASSIFIED = "unclassified"  # the planner has said no more than words


class RequestResult(Part):
    """How a request ended. `code` says why it was not done, and `options` are the answers that a question offers."""

    status: Status
    code: str = ""
    options: Names = []  # noqa: RUF012 (pydantic copies it)
    data: Any = None

    def message(self, instruction_id: str) -> HumanInteract:
        """Without the data, if that does not fit."""
        if len(text := self.model_dump_json()) > MAX_TEXT:
            text = RequestResult(status=self.status, code=self.code).model_dump_json()
        return HumanInteract(text=text, instruction_id=instruction_id, human_id=OUTCOME)


class Forecast(RequestResult):
    """The content of `preview_reply`. Each of `steps` is a name and its actions."""

    text: str = ""
    steps: list[tuple[str, list[str]]] = []  # noqa: RUF012
    program: Any = None


def declined(reason: Reason) -> RequestResult:
    """The result of a request that was turned down before anything was done."""
    return RequestResult(status="declined", code=reason.value)
