"""Things that have other things in them. A detector gives only a box, which a hand could never get into."""

from __future__ import annotations

from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Box

WALL = 0.006


def vessel_of(world: WorldState, name: str) -> str | None:
    """The bowl, basket or the like in which a thing lies."""
    facts = world.scene.facts
    return next((fact[2] for fact in facts if fact[:2] == ("inside", name) and fact[2] in world.things), None)


def walls_of(vessel: Box) -> list[Box]:
    """Its four sides. What it stands on serves for its bottom."""
    x, y, z = vessel.size
    walls = [Box((side * (x - WALL) / 2, 0, 0), (WALL, y, z)) for side in (1, -1)]
    walls += [Box((0, side * (y - WALL) / 2, 0), (x, WALL, z)) for side in (1, -1)]
    return [wall.seen_from_parent_of(vessel.pose) for wall in walls]
