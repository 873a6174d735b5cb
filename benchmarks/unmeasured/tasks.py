"""Fetching and placing in any world, and a file that has its furniture wrong."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Any

from planbridge_scene.furniture import Furniture
from planbridge_scene.scene import Fact, Scene
from planbridge_sim.files.world_file import WorldFile, label_of

WITHIN_REACH = (0.3, 1.0)
LARGEST_GRASPED = 0.1
SMALLEST_TOP = 0.35
WRONG_HEIGHT, WRONG_PLACE = 0.1, 0.4
FETCHES = 0.25


@dataclass(frozen=True)
class Task:
    text: str
    goal: Fact


def next_task(world: WorldFile, scene: Scene, dice: random.Random) -> Task | None:
    """About a thing that lies on a piece of furniture. Only what is the one of its kind is named."""
    kinds = [label_of(name) for name in (*world.things, *world.furniture)]
    pieces = {name: it for name, it in world.furniture.items() if _can_be_worked_on(it)}
    targets = [name for name in pieces if kinds.count(label_of(name)) == 1]
    lying = sorted(fact[1:] for fact in scene.facts if fact[0] == "ontop" and fact[2] in pieces)
    lying = [it for it in lying if kinds.count(label_of(it[0])) == 1 and _fits_the_hand(world.things[it[0]])]
    if not lying:
        return None
    thing, support = dice.choice(lying)
    if world.people and dice.random() < FETCHES:
        return Task(f"Bring me the {label_of(thing)}", ("has", next(iter(world.people)), thing))
    target = dice.choice([name for name in targets if name != support])
    word, relation = ("on", "ontop") if pieces[target].has_top else ("in", "inside")
    return Task(f"Put the {label_of(thing)} {word} the {label_of(target)}", (relation, thing, target))


def mismeasured(piece: dict[str, Any], dice: random.Random) -> dict[str, Any]:
    """Too high or too low, and off in any direction."""
    (x, y), (depth, width, height), angle = piece["at"], piece["size"], dice.uniform(0, math.tau)
    higher = dice.choice((-WRONG_HEIGHT, WRONG_HEIGHT))
    wrong = {"at": [x + WRONG_PLACE * math.cos(angle), y + WRONG_PLACE * math.sin(angle)]}
    wrong |= {"size": [depth, width, height + higher], "underside": piece["underside"] and piece["underside"] + higher}
    if (inside := piece["inside"]) and inside["opens"] == "front":
        ceiling = inside["ceiling"] and inside["ceiling"] + higher
        wrong["inside"] = inside | {"floor": max(inside["floor"] + higher, 0.02), "ceiling": ceiling}
    return piece | wrong


def _can_be_worked_on(piece: Furniture) -> bool:
    is_plain = not (piece.handled or piece.switch) and min(piece.size[:2]) >= SMALLEST_TOP
    return is_plain and WITHIN_REACH[0] <= piece.size[2] <= WITHIN_REACH[1]


def _fits_the_hand(thing: Any) -> bool:
    return min(thing.size[:2]) < LARGEST_GRASPED and not thing.hollow
