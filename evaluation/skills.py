"""The skills that the checkers' robots declare."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple


class Slot(NamedTuple):
    """A parameter. Its role says what the argument means to the checker, whatever it is called."""

    role: Literal["thing", "target", "text", "number"]
    description: str = ""


@dataclass(frozen=True)
class Declaration:
    """A skill as the planner gets to see it."""

    name: str
    description: str
    slots: Mapping[str, Slot] = field(default_factory=dict)

    def function(self) -> dict[str, Any]:
        """Its entry in the `robot_desc` of `init`."""
        properties = {
            name: {"type": "number" if slot.role == "number" else "string", "description": slot.description}
            for name, slot in self.slots.items()
        }
        return function(self.name, self.description, properties)


def function(name: str, description: str, properties: Mapping[str, Any]) -> dict[str, Any]:
    """A function whose parameters, given as JSON Schemas, are all required."""
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": description, "parameters": parameters}


def _on(name: str, description: str, what: str) -> Declaration:
    return Declaration(name, description, {"object": Slot("thing", what)})


def _placing(name: str, relation: str) -> Declaration:
    slots = {"object": Slot("thing", "What the robot holds"), "target": Slot("target", "Where it goes")}
    return Declaration(name, f"Set down what is held {relation} something that the robot can reach", slots)


def _by_name(*skills: Declaration) -> dict[str, Declaration]:
    return {skill.name: skill for skill in skills}


_SPEAK = Declaration("speak", "Speak aloud to whoever is near", {"text": Slot("text", "The words")})
_ARM = _by_name(
    _on("pick", "Take hold of a thing that the robot can reach, with an empty hand", "The thing"),
    _placing("place_on", "on"),
    _placing("place_inside", "inside"),
    Declaration(
        "give",
        "Give what is held to a person whom the robot can reach",
        {"object": Slot("thing", "What the robot holds"), "person": Slot("target", "The recipient")},
    ),
)

# Each table's keys say what a skill does, so a test may declare it under any name.
HOUSEHOLD_SKILLS = _ARM | _by_name(
    _SPEAK,
    _on("navigate", "Drive up to a thing", "The destination"),
    _placing("place_next_to", "next to"),
    _placing("place_under", "under"),
    _on("open", "Open something that the robot can reach", "A door, a drawer or a container"),
    _on("close", "Close something that the robot can reach", "A door, a drawer or a container"),
    _on("toggle_on", "Turn on something that the robot can reach", "An appliance"),
    _on("toggle_off", "Turn off something that the robot can reach", "An appliance"),
    _on("wash", "Wash what is held, while at a sink", "What the robot holds"),
    _on("heat", "Heat what is held, while at a microwave", "What the robot holds"),
    _on("chill", "Chill what is held, while at a fridge", "What the robot holds"),
    _on("slice", "Slice a thing that the robot can reach, with a knife in its hand", "The thing"),
)
BASE_SKILLS = _by_name(
    _SPEAK,
    _on("navigate", "Drive to a room, a place, a person or a thing", "The destination"),
    _on("look_at", "Face somebody or something in this room", "The person or the thing"),
    _on("take_picture", "Photograph this room, or somebody or something in it", "The subject"),
    Declaration(
        "follow", "Drive behind somebody in this room to where they go", {"person": Slot("thing", "Who leads")}
    ),
    Declaration(
        "guide",
        "Show the way to somebody who is beside the robot, at their pace",
        {"person": Slot("thing", "Who is guided"), "target": Slot("target", "The destination")},
    ),
    Declaration("wait", "Do nothing for some time", {"seconds": Slot("number", "The time in seconds")}),
    Declaration("move", "Drive in a straight line. Negative is backwards", {"distance": Slot("number", "Metres")}),
    Declaration("turn", "Rotate in place. Positive is to the left", {"angle": Slot("number", "Degrees")}),
    Declaration("dock", "Go onto the dock to charge"),
    Declaration("undock", "Come off the dock"),
)
SERVICE_SKILLS = BASE_SKILLS | _ARM
