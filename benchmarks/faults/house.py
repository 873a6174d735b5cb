"""The built-in house in a person's words, and what a person changes in it."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Any

from planbridge_scene.bddl import read_bddl
from planbridge_scene.scene import Scene
from planbridge_sim.remote import Truth

FRIDGE, BIN, DRAWER = "fridge.n.01_1", "garbagecan.n.01_1", "drawer.n.01_1"
LAMP, PERSON = "lamp.n.02_1", "person.n.01_1"
THINGS = {
    "apple.n.01_1": "apple",
    "bread.n.01_1": "bread",
    "carrot.n.03_1": "carrot",
    "banana.n.02_1": "banana",
    "pear.n.01_1": "pear",
    "book.n.02_1": "book",
    "mug.n.04_1": "red mug",
    "mug.n.04_2": "blue mug",
    "orange_juice.n.01_1": "orange juice",
    "milk.n.01_1": "milk",
}
GROUPS = {
    "mugs": ("mug.n.04_1", "mug.n.04_2"),
    "drinks": ("milk.n.01_1", "orange_juice.n.01_1"),
    "fruits": ("apple.n.01_1", "banana.n.02_1", "orange.n.01_1", "pear.n.01_1"),
}
SURFACES = {
    "countertop.n.01_1": "countertop",
    "dining_table.n.01_1": "dining table",
    "desk.n.01_1": "desk",
    "sofa.n.01_1": "sofa",
}
FREE_SPOTS = {
    "countertop.n.01_1": [(0.48, y) for y in (1.05, 1.35, 1.7, 2.0, 2.3)],
    "dining_table.n.01_1": [(x, 0.98) for x in (5.45, 5.8, 6.12, 6.44)],
    "desk.n.01_1": [(0.5, y) for y in (4.75, 5.13, 5.5)],
    "sofa.n.01_1": [(7.1, y) for y in (3.5, 4.0, 4.5)],
    FRIDGE: [(2.33, 0.38)],
}
DOORS = {FRIDGE: (2.4, 0.31), DRAWER: (2.4, 6.1)}
STANDING_SPOTS = {"kitchen": (3.5, 0.5), "living_room": (5.3, 5.7), "study": (1.3, 5.95)}
CLEAR_OF_THINGS, CLEAR_OF_THE_ROBOT = 0.22, 1.4


@dataclass(frozen=True)
class Change:
    """A command to the simulator, with the words for it."""

    words: str
    command: str
    arguments: dict[str, Any]


def scene_of(truth: Truth) -> Scene:
    return read_bddl(truth["bddl"])


def supports(truth: Truth) -> dict[str, str]:
    """What each thing is on or in."""
    return {fact[1]: fact[2] for fact in sorted(scene_of(truth).facts) if fact[0] in ("ontop", "inside")}


def in_the_open(truth: Truth) -> dict[str, str]:
    """The things that stand on furniture, with that furniture."""
    return {name: base for name, base in supports(truth).items() if name in THINGS and base in SURFACES}


def move(dice: random.Random, truth: Truth, thing: str, places: list[str]) -> Change | None:
    """To a free spot on or in one of these, if there is one. The person keeps out of the robot's reach."""
    spots = [
        (place, spot)
        for place in places
        for spot in FREE_SPOTS[place]
        if is_far_from_the_robot(truth, spot)
        and all(math.dist(spot, other["position"][:2]) > CLEAR_OF_THINGS for other in truth["things"].values())
    ]
    if not spots:
        return None
    place, spot = dice.choice(spots)
    return Change(
        f"{thing} to {place}", "put", {"name": thing, "inside" if place == FRIDGE else "on": place, "at": spot}
    )


def move_door(truth: Truth, door: str, opening: float) -> Change | None:
    if not is_far_from_the_robot(truth, DOORS[door], 1.3 * CLEAR_OF_THE_ROBOT):
        return None
    return Change(f"{door} to an opening of {opening}", "set_door", {"name": door, "opening": opening})


def walk(truth: Truth, room: str) -> Change | None:
    """Not with something in their hand, which would be left in the air."""
    if has_something(truth) or not is_far_from_the_robot(truth, STANDING_SPOTS[room]):
        return None
    return Change(f"{PERSON} to {room}", "put", {"name": PERSON, "at": STANDING_SPOTS[room]})


def has_something(truth: Truth) -> bool:
    """Whether the person does."""
    return any(fact[0] == "has" for fact in scene_of(truth).facts)


def is_far_from_the_robot(truth: Truth, spot: tuple[float, float], distance: float = CLEAR_OF_THE_ROBOT) -> bool:
    return math.dist(spot, (truth["robot"]["x"], truth["robot"]["y"])) > distance
