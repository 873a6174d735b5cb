"""Houses of any size, as BDDL."""

from __future__ import annotations

import random

_KINDS = "book.n.02 mug.n.04 sock.n.01 pencil.n.01 plate.n.04 towel.n.01 battery.n.02 fork.n.01 candle.n.01"

APPLES_IN_THE_FRIDGE = "(forall (?a - apple.n.01) (inside ?a fridge.n.01_1))"


def house(things: int, apples: int, seed: int = 0) -> str:
    """A shut fridge, and one table for every ten things, five tables to a room. The seed spreads the rest over them."""
    chance, kinds = random.Random(seed), _KINDS.split()
    tables = [f"table.n.02_{number}" for number in range(max(things // 10, 2))]
    loose = [f"apple.n.01_{number}" for number in range(apples)]
    loose += [f"{kinds[number % len(kinds)]}_{number}" for number in range(things - len(tables) - apples - 1)]
    names = [f"{name} - {name.rpartition('_')[0]}" for name in [*tables, *loose, "fridge.n.01_1"]]
    facts = ["(inroom fridge.n.01_1 kitchen)", "(not (open fridge.n.01_1))"]
    facts += [f"(inroom {table} room_{number // 5})" for number, table in enumerate(tables)]
    facts += [f"(ontop {thing} {chance.choice(tables)})" for thing in loose]
    return "(:objects {})\n(:init {})".format("\n".join(names), "\n".join(facts))
