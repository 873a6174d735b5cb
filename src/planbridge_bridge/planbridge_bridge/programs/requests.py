"""From the fields of a program's request to what the planner is sent, and from its result to a message."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from planbridge_msgs.msg import Outcome
from pydantic_core import from_json

from planbridge_bridge.link.goal_server import MAX_TEXT
from planbridge_bridge.ros.interfaces import ros_text
from planbridge_bridge.skill import Skill
from planbridge_protocol.action_strings import ActionError, read_action
from planbridge_protocol.messages import Json, Request
from planbridge_protocol.outcomes import RequestResult

RETURNED = "result"  # the variable of a skill's call
MAX_PROGRAM = 100_000
NO_PROGRAMS = "This planner takes only instructions in words."


class InvalidRequestError(Exception):
    """A program's request is malformed. The message says what is wrong."""


def read_request(fields: Any, skills: Iterable[Skill]) -> tuple[str, Request]:
    """The text and the request. One skill becomes a program too, so that the planner judges it as any step."""
    if sum(bool(it.strip()) for it in (fields.text, fields.program, fields.skill)) != 1:
        raise InvalidRequestError("give one of text, program and skill")
    if fields.arguments and not fields.skill.strip():
        raise InvalidRequestError("arguments go with a skill")
    if len(fields.text + fields.skill + fields.arguments) > MAX_TEXT or len(fields.program) > MAX_PROGRAM:
        raise InvalidRequestError(f"a program may have {MAX_PROGRAM:,} characters, and all else {MAX_TEXT:,}")
    if fields.text.strip():
        return fields.text, Request()
    if fields.program.strip():
        return "A program's task", Request(program=_object(fields.program, "program"))
    offered = {skill.name: skill.function() for skill in skills if skill.is_offered()}
    if not (skill := offered.get(fields.skill)):
        raise InvalidRequestError(f"there is no skill {fields.skill[:100]!r}; there are: {', '.join(offered)}")
    given = _object(fields.arguments or "{}", "arguments")
    if unknown := given.keys() - skill.properties.keys():
        raise InvalidRequestError(
            f"{skill.name} has no parameter {min(unknown)[:100]!r}; it has: {', '.join(skill.properties)}"
        )
    try:
        checked = read_action(f"{skill.name}({json.dumps(given)})", [skill]).arguments
    except ActionError as error:
        raise InvalidRequestError(str(error)) from None
    arguments = {name: _argument(value) for name, value in checked.items() if value is not None}
    call = {"node": "call", "skill": skill.name, "arguments": arguments, "into": RETURNED}
    return f"A program calls {skill.name}", Request(program={"steps": [call]})


def outcome_of(result: RequestResult, message: str, actions: Iterable[str] = ()) -> Any:
    """A request's result as an `Outcome` message, with its data as JSON text."""
    return Outcome(
        status=result.status,
        code=ros_text(result.code),
        message=ros_text(message),
        actions=list(map(ros_text, actions)),
        options=list(map(ros_text, result.options)),
        data="" if result.data is None else json.dumps(result.data),
    )


def _object(text: str, field: str) -> Json:
    try:
        value = from_json(text, allow_inf_nan=False)
        from_json(f"[[[[{text}]]]]")  # as deep as it will lie in the frame
    except ValueError as error:
        raise InvalidRequestError(f"{field} is no JSON: {error}") from None
    if not isinstance(value, dict):
        raise InvalidRequestError(f"{field} must be a JSON object")
    return value


def _argument(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else json.dumps(value)
