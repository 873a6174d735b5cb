"""Tells namesakes apart by their address, and by where the robot is."""

from __future__ import annotations

from collections.abc import Collection

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.addresses import AddressMatch, building_of
from planbridge_planner.task.grounding.view import WorldView
from planbridge_planner.words.lexicon import lexicon

LOCATING = ("in", "from", "at", "of", "on")


def addressed(world: WorldView, noun: Noun, among: Collection[str] | None = None) -> AddressMatch:
    """The rooms that a phrase such as "the kitchen in Mill House" or "the one in the school" can mean."""
    meant = AddressMatch([])
    for link in noun.links:
        if link.prep in LOCATING and " ".join(link.noun.words) not in ("town", *lexicon().anywhere):
            meant = addressed(world, link.noun, among)
            among = meant.rooms
    return world.addresses.meant(noun.words, among) if noun.words else meant


def room_of(world: WorldView, name: str) -> str | None:
    """The room that a thing is in, if that is known. A room with an address is its own."""
    return name if name in world.addresses.parts else world.room(name)


def at_hand(world: WorldView, names: list[str]) -> list[str]:
    """Those in the room where the robot is by then, else those in that building, else all."""
    here = room_of(world, world.at) if world.at else None
    if not (building := building_of(here)):
        return names
    in_the_room = [name for name in names if room_of(world, name) == here and world.at != building]
    return in_the_room or [name for name in names if building_of(room_of(world, name)) == building] or names
