"""Where a box comes to rest when it is let go."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from planbridge_scene.geometry import Box

FLOOR = "floor.n.01_1"
NARROWEST_SUPPORT = 0.025  # nothing balances on a rim or on the edge of a door
SINK = 0.03  # a box that was pressed this far into a surface still lands on it
SLIDES = 8


@dataclass(frozen=True)
class Block:
    """A box that something falling can land on, and whose part it is."""

    owner: str
    box: Box
    flat: bool = True  # things roll off what is not


def fall(box: Box, blocks: Sequence[Block]) -> tuple[Box, str]:
    """The box at rest, and the owner of what carries it. It slides off whatever it meets beside its centre."""
    nearby = [block for block in blocks if block.box.floor_distance(box.center) < 3 * box.radius + 0.2]
    for slide in range(SLIDES + 1):
        below = [block for block in nearby if _carries(block, box)]
        carrier = max(below, key=lambda block: block.box.top, default=None)
        ground = carrier.box.top if carrier else 0.0
        in_the_way = [
            block.box
            for block in nearby
            if ground + 1e-4 < block.box.top
            and block.box.bottom < ground + box.size[2] - 1e-4
            and block.box.floor_gap(box) < -1e-4
        ]
        if not in_the_way or slide == SLIDES:
            break
        box = _slid_off(box, in_the_way[0])
    return replace(box, center=(*box.center[:2], ground + box.size[2] / 2)), carrier.owner if carrier else FLOOR


def _carries(block: Block, box: Box) -> bool:
    return (
        block.flat
        and block.box.top <= box.bottom + SINK
        and min(block.box.size[:2]) >= NARROWEST_SUPPORT
        and block.box.floor_distance(box.center) == 0
    )


def _slid_off(box: Box, other: Box) -> Box:
    """Moved out of the other's footprint by the shortest way."""
    x, y, z = box.center

    def overlap(direction: float) -> float:
        apart = (x - other.center[0]) * math.cos(direction) + (y - other.center[1]) * math.sin(direction)
        return box.half_width(direction) + other.half_width(direction) - apart

    direction = min((other.yaw + quarter * math.pi / 2 for quarter in range(4)), key=overlap)
    way = overlap(direction) + 1e-3
    return replace(box, center=(x + way * math.cos(direction), y + way * math.sin(direction), z))
