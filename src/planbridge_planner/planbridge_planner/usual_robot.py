"""The skills with which to plan when no robot is there to declare its own."""

from __future__ import annotations

import json
from pathlib import Path

from pydantic import ValidationError

from planbridge_protocol.messages import Function, Init
from planbridge_protocol.session import explain

_SKILLS = {
    "navigate": ("Go to a thing, a person or a room", "object"),
    "pick": ("Pick a thing up", "object"),
    "place_on": ("Put the held thing on a target", "object target"),
    "place_inside": ("Put the held thing inside a target", "object target"),
    "place_next_to": ("Put the held thing next to a target", "object target"),
    "place_under": ("Put the held thing under a target", "object target"),
    "give": ("Give the held thing to a person", "object person"),
    "open": ("Open a door. The hand must be empty", "object"),
    "close": ("Close a door. The hand must be empty", "object"),
    "toggle_on": ("Switch a device on. The hand must be empty", "object"),
    "toggle_off": ("Switch a device off. The hand must be empty", "object"),
    "wash": ("Wash the held thing at a sink", "object"),
    "heat": ("Heat the held thing at a microwave", "object"),
    "chill": ("Chill the held thing at a fridge", "object"),
    "slice": ("Slice a thing with the held knife", "object"),
}


def usual_skills() -> list[Function]:
    """A mobile robot with one arm."""
    return [
        Function(
            name=name,
            description=description,
            parameters={"type": "object", "properties": {word: {"type": "string"} for word in parameters.split()}},
        )
        for name, (description, parameters) in _SKILLS.items()
    ]


def read_skills(file: Path) -> list[Function]:
    """A `robot_desc` list, or an `init` content that has one. Raises OSError or ValueError."""
    try:
        given = json.loads(file.read_bytes())
        return Init.model_validate({"robot_desc": given} if isinstance(given, list) else given).functions
    except ValidationError as error:
        raise ValueError(f"{file}: {explain(error).replace('content.', '')}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file} is not JSON: {error}") from None
