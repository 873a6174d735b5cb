"""What a program can read of the robot. Each `of` takes a message of planbridge_msgs."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from planbridge.api.results import RobotError


@dataclass(frozen=True)
class Thing:
    """`position` is the middle of its box on the map. Both that and `size` are in metres, or empty if unknown."""

    category: str
    position: tuple[float, ...]
    size: tuple[float, ...]


@dataclass(frozen=True)
class Scene:
    """What the robot believes. `facts` hold, `denied` ones do not, and `gaps` name the sensors that are at fault."""

    things: dict[str, Thing]
    facts: tuple[tuple[str, ...], ...]
    denied: tuple[tuple[str, ...], ...]
    holding: tuple[str, ...]
    stands_at: str
    gaps: tuple[str, ...]
    is_busy: bool
    is_stopped: bool

    @classmethod
    def of(cls, reply: Any) -> Scene:
        """From a reply of `get_scene`."""
        return cls(
            {it.name: Thing(it.category, tuple(it.position), tuple(it.size)) for it in reply.things},
            tuple((it.predicate, *it.arguments) for it in reply.facts if it.holds),
            tuple((it.predicate, *it.arguments) for it in reply.facts if not it.holds),
            tuple(reply.holding),
            reply.stands_at,
            tuple(reply.gaps),
            reply.is_busy,
            reply.is_stopped,
        )


@dataclass(frozen=True)
class Skill:
    """`parameters` is the JSON Schema of its arguments."""

    name: str
    description: str
    parameters: dict[str, Any]
    moves: bool
    needs_confirmation: bool

    @classmethod
    def of(cls, skill: Any) -> Skill:
        """From an entry in the reply of `get_skills`."""
        return cls(skill.name, skill.description, json.loads(skill.parameters), skill.moves, skill.needs_confirmation)


@dataclass(frozen=True)
class Picture:
    """One camera's latest image, as the bytes of a JPEG file."""

    camera: str
    jpeg: bytes

    @classmethod
    def of(cls, reply: Any) -> Picture:
        """From a reply of `get_picture`. Raises RobotError if that holds an error."""
        if reply.error:
            raise RobotError(reply.error)
        return cls(reply.camera, bytes(reply.jpeg))


@dataclass(frozen=True)
class Plan:
    """What a request would lead to. `status` is `planned`, or else what its result's would be."""

    status: str
    code: str
    message: str
    steps: tuple[str, ...]
    actions: tuple[str, ...]
    options: tuple[str, ...]
    program: dict[str, Any] | None

    @classmethod
    def of(cls, reply: Any) -> Plan:
        """From a reply of `preview`."""
        it, program = reply.outcome, json.loads(reply.program or "null")
        return cls(it.status, it.code, it.message, tuple(reply.steps), tuple(it.actions), tuple(it.options), program)


@dataclass(frozen=True)
class Progress:
    """An event of a task, by the `kind` that planbridge_msgs/Event gives it. Each of `steps` is a name and a state."""

    kind: str
    text: str
    steps: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, feedback: Any) -> Progress:
        """From a feedback message of a running task."""
        return cls(feedback.event.kind, feedback.event.text, tuple((it.name, it.state) for it in feedback.task.steps))
