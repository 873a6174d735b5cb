"""What is where: the things in a scene, the facts about them, and the robot's own state."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

Fact = tuple[str, ...]
Position = tuple[float, float, float]

SUPPORTS = ("ontop", "inside")
RELATIONS_OF_TWO = (*SUPPORTS, "inroom", "nextto", "under")
MAX_THINGS = 100_000
MAX_TEXT_CHARS = 16_000_000
MAX_NAME_CHARS = 256

_INSTANCE = re.compile(r"(.+)_\d+")


class SceneError(ValueError):
    """A scene or a goal cannot be used. `line` and `column` count from 1, and are None where no text is to blame."""

    def __init__(self, reason: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(reason if line is None else f"line {line}, column {column}: {reason}")
        self.reason = reason
        self.line = line
        self.column = column


@dataclass
class Scene:
    """`things` maps a name to its category. `facts` are true, and `denied` are stated to be false.

    `last_seen` has the Unix time, by the robot's clock, of things that it only remembers.
    """

    things: dict[str, str] = field(default_factory=dict)
    facts: set[Fact] = field(default_factory=set)
    denied: set[Fact] = field(default_factory=set)
    positions: dict[str, Position] = field(default_factory=dict)
    sizes: dict[str, Position] = field(default_factory=dict)
    last_seen: dict[str, int] = field(default_factory=dict)

    def copy(self) -> Scene:
        measures = dict(self.positions), dict(self.sizes), dict(self.last_seen)
        return Scene(dict(self.things), set(self.facts), set(self.denied), *measures)


@dataclass(frozen=True)
class RobotState:
    """What the robot holds, has within reach and has in view, and the spot where it stands."""

    grasp: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    face: tuple[str, ...] = ()
    stand: str | None = None


def category_in_name(name: str) -> str | None:
    """The category that a name such as `apple.n.01_1` implies."""
    match = _INSTANCE.fullmatch(name)
    return match[1] if match else None
