"""A world file: rooms, walls, furniture, things and people."""

from __future__ import annotations

import math
import re
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, StringConstraints, model_validator

from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.geometry import Box
from planbridge_scene.yaml_file import Settings, mistake, suggest

WALL_THICKNESS, WALL_HEIGHT = 0.1, 2.4
PERSON_SIZE = (0.3, 0.45, 1.7)
POSTURE_SIZES = {"standing": PERSON_SIZE, "sitting": (0.66, 0.45, 1.28), "lying": (1.7, 0.45, 0.26)}
MAX_SPAN = 100.0

Name = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[A-Za-z][\w.-]*$")]
Spot = tuple[float, float]
Shape = Literal["box", "round", "cylinder"]
Posture = Literal["standing", "sitting", "lying"]
Gesture = Literal["waving", "raising_left_arm", "raising_right_arm", "pointing_left", "pointing_right"]
Colour = Literal[
    "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "beige", "white", "grey", "black"
]


def category_of(name: str) -> str:
    """`orange_juice.n.01_1` is an `orange_juice.n.01`."""
    return re.sub(r"_\d+$", "", name)


def label_of(name: str) -> str:
    """What a detector calls it: `orange juice`."""
    return category_of(name).split(".")[0].replace("_", " ")


class Placed(Settings):
    """A spot on the floor plan, in metres, and a heading."""

    at: Spot
    facing_deg: float = 0


class PersonEntry(Placed):
    """Once the robot stands beside them, they walk to `leads_to`, or behind it into the room `follows_to`."""

    posture: Posture = "standing"
    gesture: Gesture | None = None
    takes_things: bool = True
    leads_to: Spot | None = None
    follows_to: Name | None = None

    @property
    def box(self) -> Box:
        size = POSTURE_SIZES[self.posture]
        return Box((*self.at, size[2] / 2), size, math.radians(self.facing_deg))


class FurnitureEntry(Furniture):
    """A piece of furniture with its colour and its state at the start. `opening` runs from 0 (shut) to 1."""

    colour: Colour = "beige"
    opening: float = Field(0, ge=0, le=1)
    switched_on: bool = False


class ThingEntry(Placed):
    """A movable thing: its size in metres, its looks, and what it starts on or in."""

    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat]
    on: Name | None = None
    inside: Name | None = None
    label: str | None = None
    shape: Shape = "box"
    colour: Colour = "grey"
    hollow: bool = False


class WorldFile(Settings):
    """The schema of a world file, with a bound on every collection."""

    version: Literal[1]
    robot: str = "butler"
    start: Placed
    dock: Placed | None = None  # where the robot stands when it is docked
    rooms: dict[Name, Room] = Field(min_length=1, max_length=100)
    walls: list[Annotated[list[Spot], Field(min_length=2, max_length=50)]] = Field([], max_length=100)
    furniture: dict[Name, FurnitureEntry] = Field({}, max_length=200)
    things: dict[Name, ThingEntry] = Field({}, max_length=500)
    people: dict[Name, PersonEntry] = Field({}, max_length=50)

    @model_validator(mode="after")
    def _fits_together(self) -> WorldFile:
        x1, y1, x2, y2 = self.bounds
        if max(x2 - x1, y2 - y1) > MAX_SPAN:
            raise mistake(f"the rooms span more than the limit of {MAX_SPAN:g} m", "rooms")
        if not any(room.contains(self.start.at) for room in self.rooms.values()):
            raise mistake("the robot starts in no room", "start")
        for section, names in (("things", self.things), ("people", self.people)):
            for name in names:
                if (name in self.furniture) + (name in self.things) + (name in self.people) > 1:
                    raise mistake("this name is used twice", section, name)
        known = list(self.furniture)
        for name, thing in self.things.items():
            if thing.on and thing.inside:
                raise mistake("a thing is `on` or `inside` something, not both", "things", name)
            if (support := thing.on or thing.inside) and support not in known:
                raise mistake(f"'{support}' is not listed above; {suggest(support, known)}", "things", name)
            known.append(name)
        return self

    @model_validator(mode="after")
    def _leads_somewhere(self) -> WorldFile:
        if self.dock and not any(room.contains(self.dock.at) for room in self.rooms.values()):
            raise mistake("the dock is in no room", "dock")
        for name, person in self.people.items():
            if person.leads_to and person.follows_to:
                raise mistake("a person `leads_to` a spot or `follows_to` a room, not both", "people", name)
            if (room := person.follows_to) and room not in self.rooms:
                raise mistake(f"there is no room '{room}'; {suggest(room, self.rooms)}", "people", name, "follows_to")
        return self

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Least x and y, then greatest x and y, of the rooms."""
        xs, ys = zip(*(corner for room in self.rooms.values() for corner in room.polygon), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def wall_boxes(self, height: float = WALL_HEIGHT) -> list[Box]:
        return [
            Box(
                ((x1 + x2) / 2, (y1 + y2) / 2, height / 2),
                (math.hypot(x2 - x1, y2 - y1) + WALL_THICKNESS, WALL_THICKNESS, height),
                math.atan2(y2 - y1, x2 - x1),
            )
            for line in self.walls
            for (x1, y1), (x2, y2) in pairwise(line)
        ]
