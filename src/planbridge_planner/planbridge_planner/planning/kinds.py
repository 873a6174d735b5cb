"""What a category says about handling a thing."""

from __future__ import annotations

import re
from functools import lru_cache

from planbridge_scene.taxonomy import is_living, is_person


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


GROUND = _words("floor ground lawn driveway")
SURFACES = _words(
    "table countertop counter desk worktop workbench bench shelf island nightstand bedstand dresser sideboard "
    "checkout stand ledge cart"
)
WITH_DOOR = _words(
    "fridge refrigerator freezer cabinet cupboard drawer wardrobe closet pantry microwave oven dishwasher washer "
    "dryer door window safe"
)
WITH_SWITCH = _words("lamp light television tv receiver radio fan stove oven microwave faucet tap kettle computer")
FIXTURES = (
    GROUND
    | SURFACES
    | WITH_DOOR
    | _words("bed sofa couch sink bookcase toilet bathtub stove garbagecan ashcan wall stairs")
)
# What lies on these travels with them. Anything else is cleared before it is picked up.
CARRIERS = FIXTURES | _words(
    "plate tray platter dish saucer bowl pan saucepan frypan skillet pot board clipboard sheet rack basket box carton "
    "crate bin bag sack bucket tupperware container cup mug jar case chair stool"
)
# These have room for one thing on top.
STACKABLE = _words("block cube brick die dice can")


@lru_cache(maxsize=8192)
def head_word(category: str) -> str:
    """What a thing is: `floor_lamp.n.01` is a lamp, and `box__of__rice.n.01` a box."""
    name = re.split(r"_+of_+", re.sub(r"\.[a-z]\.\d+$", "", category))[0]
    name = re.sub(r"(?<=microwave)_+oven$", "", name)  # which heats as no other oven does
    return str([category, *re.findall(r"[^\W\d_]+", name)][-1])


@lru_cache(maxsize=8192)
def moves_itself(category: str) -> bool:
    """A person, an animal, or the robot, which BEHAVIOR calls the agent."""
    return head_word(category) == "agent" or is_living(category)


def stays_put(category: str) -> bool:
    """Whether it belongs to its room even when it rests on something."""
    return head_word(category) in FIXTURES or head_word(category) in WITH_SWITCH or is_person(category)


def may_have(category: str, state: str) -> bool:
    """Some robots state only what is true, and then the kind of thing has to tell what opens and switches."""
    return head_word(category) in (WITH_DOOR if state == "open" else WITH_SWITCH)
