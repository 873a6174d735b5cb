"""Which things must not be tilted, and which must not be dropped."""

from __future__ import annotations

from planbridge_bridge.world import WorldState
from planbridge_scene.scene import SUPPORTS
from planbridge_scene.taxonomy import is_a

# No detector says whether these are empty.
OPEN_VESSELS = ("crockery.n.01", "pot.n.01", "pan.n.01", "pitcher.n.02", "jug.n.01", "vase.n.01", "bucket.n.01")
SERVED_OPEN = ("coffee.n.01", "tea.n.01", "soup.n.01")
BRITTLE = ("crockery.n.01", "bottle.n.01", "jar.n.01", "egg.n.02", "light_bulb.n.01", "mirror.n.01", "figurine.n.01")
INSTRUMENTS = ("computer.n.01", "telephone.n.01", "camera.n.01", "optical_instrument.n.01", "timepiece.n.01")


def may_spill(world: WorldState, name: str) -> bool:
    """An open vessel, or anything that bears other things."""
    category = world.things[name].category
    return any(is_a(category, kind) for kind in (*OPEN_VESSELS, *SERVED_OPEN)) or any(
        fact[0] in SUPPORTS and fact[2] == name for fact in world.scene.facts
    )


def may_break(world: WorldState, name: str) -> bool:
    """Whether a thing is brittle or an instrument, by its category."""
    return any(is_a(world.things[name].category, kind) for kind in (*BRITTLE, *INSTRUMENTS))
