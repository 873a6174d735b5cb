"""The same home with its things in other places."""

from __future__ import annotations

import math
import random

from planbridge_scene.geometry import Box
from planbridge_sim.files.world_file import FurnitureEntry, ThingEntry, WorldFile

EDGE = 0.04  # between a thing and the edge of its table
DEEPEST = 0.25  # from the front edge to a thing's centre
GAP = 0.12  # between two things, for the fingers
TRIES = 200


def shuffled(world: WorldFile, seed: int) -> WorldFile:
    """What stands on furniture gets any spot and heading along the front of any piece that has things on it."""
    dice, things = random.Random(seed), dict(world.things)
    carriers = {thing.on or thing.inside for thing in things.values()}
    tables = [name for name in world.furniture if any(thing.on == name for thing in things.values())]
    loose = [name for name, thing in things.items() if thing.on in tables and name not in carriers]
    for name in dice.sample(loose, len(loose)):
        others = [_footprint(other) for other_name, other in things.items() if other_name != name and other.on]
        for table in dice.choices(tables, k=TRIES):  # if none has room, the thing stays where it is
            moved = _anywhere_on(table, world.furniture[table], things[name], dice)
            if moved and all(_footprint(moved).floor_gap(other) > GAP for other in others):
                things[name] = moved
                break
    return world.model_copy(update={"things": things})


def _anywhere_on(name: str, table: FurnitureEntry, thing: ThingEntry, dice: random.Random) -> ThingEntry | None:
    (depth, width, _), margin = table.size, math.hypot(*thing.size[:2]) / 2 + EDGE
    if 2 * margin > min(depth, width):
        return None
    back = dice.uniform(margin, max(min(DEEPEST, depth - margin), margin))
    x, y, _ = table.frame.apply((depth / 2 - back, dice.uniform(-1, 1) * (width / 2 - margin), 0)).tolist()
    return thing.model_copy(update={"on": name, "at": (x, y), "facing_deg": dice.uniform(-180, 180)})


def _footprint(thing: ThingEntry) -> Box:
    return Box((*thing.at, 0), thing.size, math.radians(thing.facing_deg))
