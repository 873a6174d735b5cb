"""What the robots are told, if the user tells them nothing."""

from __future__ import annotations

import argparse
from pathlib import Path

from planbridge.errors import CommandError

EXAMPLES = {
    "house": "Put all the fruits in the fridge, then throw the bread into the trash bin.",
    "flat": "Put the lemon in the cabinet, then put the sock in the basket.",
    "office": "Go to the printer.",
    "bench": "Put the apple in the box.",
    "tabletop": "Put each block on the plate of its colour",
    "town": "Go to the cafe and turn on the piano.",
}


def examples(args: argparse.Namespace) -> list[str]:
    """One for each robot."""
    from planbridge_sim.files.built_in import find_town

    world = args.world.lower()
    if (folder := find_town(args.world)) and (args.robots > 1 or world not in EXAMPLES):
        return _errands(folder, args.robots)
    if world not in EXAMPLES:
        raise CommandError(f"'{args.world}' has no example task, so give an instruction too")
    return [EXAMPLES[world]]


def _errands(folder: Path, count: int) -> list[str]:
    """Each leads to another sector, as long as there are any, and to a device if there is one."""
    from planbridge.simulation.town import directory_of

    directory = directory_of(folder)
    arenas = [arena for arena in directory.arenas.values() if arena.middle in directory.connected]
    texts: dict[str, str] = {}
    for device in sorted(directory.things.values(), key=lambda thing: (thing.label, thing.name)):
        if device.is_device and device.room and device.tile in directory.connected:
            arena = directory.arenas[device.room]
            if not any(f" the {device.label} in " in text for text in texts.values()):
                texts.setdefault(arena.sector, f"Turn on the {device.label} in {arena.description}.")
    for arena in arenas:
        texts.setdefault(arena.sector, f"Go to {arena.description}.")
    return (list(texts.values()) * count)[:count]
