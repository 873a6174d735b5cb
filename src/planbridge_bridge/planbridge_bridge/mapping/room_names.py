"""Names rooms by what stands in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count

import numpy as np

from planbridge_scene import taxonomy
from planbridge_scene.furniture import Room

# How strongly each kind of thing speaks for a room. A thing counts as the most specific kind that it is.
SIGNS = {
    "kitchen": {
        3: "refrigerator, stove, oven, dishwasher, kitchen cabinet",
        2: "countertop, kitchen appliance, microwave, kitchen table, kitchen sink",
        1: "sink, cooking utensil, kettle, counter",
    },
    "bedroom": {5: "bed, crib", 2: "wardrobe, nightstand, dresser", 1: "pillow, alarm clock"},
    "living_room": {3: "sofa", 2: "coffee table, television, fireplace, armchair", 1: "piano, remote control"},
    "dining_room": {2: "dining table, sideboard", 1: "highchair"},
    "office": {
        2: "desk, writing desk, filing cabinet, swivel chair",
        1: "computer, monitor, printer, bookcase, keyboard",
    },
    "bathroom": {5: "toilet, bathtub, shower, bidet", 2: "washbasin", 1: "sink, towel, toothbrush"},
    "hallway": {2: "coatrack, shoe rack, doormat, umbrella stand"},
}
ENOUGH = 2
CHAIRS_ROUND_A_TABLE = 3
BESIDE = 0.5  # a piece against a wall may have its middle outside the outline
WIDEST_HALLWAY = 2.6
HALLWAY_LENGTHS = 2.5  # in widths


def name_rooms(
    rooms: Sequence[Room], contents: Iterable[tuple[str, tuple[float, float]]], taken: Collection[str]
) -> dict[str, Room]:
    """In the order given. `contents` are synsets and where they stand. The plainest kitchen is the first `kitchen`."""
    held: list[list[str]] = [[] for _ in rooms]
    for synset, where in contents if rooms else ():
        distance, index = min((room.distance(where), index) for index, room in enumerate(rooms))
        if distance <= BESIDE:
            held[index].append(synset)
    kinds = [_kind_of(room, things) for room, things in zip(rooms, held, strict=True)]
    names: dict[int, str] = {}
    for index in sorted(range(len(rooms)), key=lambda index: -kinds[index][0]):
        kind = kinds[index][1]
        choices = (kind if number == 1 and kind != "room" else f"{kind}_{number}" for number in count(1))
        names[index] = next(name for name in choices if name not in taken and name not in names.values())
    return {names[index]: room for index, room in enumerate(rooms)}


def _kind_of(room: Room, things: Sequence[str]) -> tuple[float, str]:
    """With the weight of what speaks for it."""
    scores = dict.fromkeys(SIGNS, 0.0)
    for synset, number in Counter(things).items():
        for kind, weight in _signs_of(synset):
            scores[kind] += weight * min(1 + (number - 1) / 4, 2)  # ten pillows make no bedroom
    if _count(things, "table") > _count(things, "desk") and _count(things, "chair") >= CHAIRS_ROUND_A_TABLE:
        scores["dining_room"] += ENOUGH
    if _is_long_and_narrow(room):
        scores["hallway"] += ENOUGH + 0.5  # more than a lone desk, less than a stove
    best = max(scores, key=lambda kind: scores[kind])
    return (scores[best], best) if scores[best] >= ENOUGH else (0.0, "room")


def _signs_of(synset: str) -> list[tuple[str, int]]:
    found = [
        (word, kind, weight)
        for kind, by_weight in SIGNS.items()
        for weight, words in by_weight.items()
        for word in words.split(", ")
        if taxonomy.name_of(synset) == word or taxonomy.is_a(synset, word)
    ]
    depths = [len(taxonomy.kinds_of(word)) + (taxonomy.name_of(synset) == word) for word, _, _ in found]
    return list(
        {kind: weight for (_, kind, weight), depth in zip(found, depths, strict=True) if depth == max(depths)}.items()
    )


def _count(things: Sequence[str], word: str) -> int:
    return sum(taxonomy.is_a(synset, word) for synset in things)


def _is_long_and_narrow(room: Room) -> bool:
    """Judged by the rectangle of the same area and perimeter, so that a hallway may turn corners."""
    corners = np.array(room.polygon)
    following = np.roll(corners, -1, axis=0)
    area = abs((corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]).sum()) / 2
    quarter = np.linalg.norm(following - corners, axis=1).sum() / 4
    width = quarter - np.sqrt(max(quarter**2 - area, 0))
    return bool(width <= WIDEST_HALLWAY and area >= HALLWAY_LENGTHS * width**2)
