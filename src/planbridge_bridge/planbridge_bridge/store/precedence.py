"""Which of the survey's rooms and pieces the owner has described or deleted. They are known by where they are."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.geometry import Array

SAME_HEIGHT = 0.15
MISMEASURED = 0.6  # how far from its true place the owner may have entered a piece
ALIKE = 0.6  # intersection over union
MOSTLY = 0.5


def covered_pieces(own: Mapping[str, Furniture], surveyed: Mapping[str, Furniture]) -> dict[str, str]:
    """The owner's piece for each surveyed one that has one.

    Each of the owner's takes the likeliest one, so that of two chairs side by side one remains. One that the survey
    found no match for also takes all that lie within it, as the parts of a long counter do.
    """
    pairs = [(mine, seen) for mine in own for seen in surveyed if _are_near(own[mine], surveyed[seen])]
    fits = sorted(((_likeness(own[mine], surveyed[seen]), mine, seen) for mine, seen in pairs), reverse=True)
    owners: dict[str, str] = {}
    matched = set()
    for likeness, mine, seen in fits:
        if likeness > 0 and seen not in owners and mine not in owners.values():
            owners[seen] = mine
            matched |= {mine} if likeness >= ALIKE else set()
    for mine, seen in pairs:
        is_within = own[mine].underside - SAME_HEIGHT <= surveyed[seen].size[2] <= own[mine].size[2] + SAME_HEIGHT
        if mine not in matched and is_within and _share(surveyed[seen], own[mine]) >= MOSTLY:
            owners.setdefault(seen, mine)
    return owners


def is_deleted_piece(piece: Furniture, deleted: Iterable[Furniture]) -> bool:
    """Whether a surveyed piece is near, and roughly like, one that the owner has deleted."""
    return any(_are_near(piece, gone) and _likeness(gone, piece) >= ALIKE / 2 for gone in deleted)


def is_same_piece(one: Furniture, other: Furniture) -> bool:
    """Whether two entries are close and alike enough to describe one piece."""
    return _are_near(one, other) and _likeness(one, other) >= ALIKE


def is_covered_room(room: Room, own: Iterable[Room]) -> bool:
    """Whether most of a room's floor lies within the rooms in `own`."""
    points = _points_in(room)
    return bool(np.any([np.zeros(len(points), bool), *(_inside(points, it) for it in own)], axis=0).mean() >= MOSTLY)


def is_deleted_room(room: Room, deleted: Iterable[Room]) -> bool:
    """Whether a surveyed room coincides with one that the owner has deleted."""
    return any(is_same_room(room, gone) for gone in deleted)


def is_same_room(one: Room, other: Room) -> bool:
    """Whether each of two rooms covers most of the other."""
    return is_covered_room(one, [other]) and is_covered_room(other, [one])


def free_name(name: str, taken: Collection[str]) -> str:
    """`desk.n.01_1` gives way as `desk.n.01_2`, and `kitchen` as `kitchen_2`."""
    stem = re.sub(r"_\d+$", "", name)
    return name if name not in taken else next(it for n in count(2) if (it := f"{stem}_{n}") not in taken)


def _are_near(one: Furniture, other: Furniture) -> bool:
    return math.dist(one.at, other.at) <= (math.hypot(*one.size[:2]) + math.hypot(*other.size[:2])) / 2 + MISMEASURED


def _likeness(one: Furniture, other: Furniture) -> float:
    """The footprints' intersection over union. A little above 0 for a piece of that size a short way off."""
    if (step := abs(one.size[2] - other.size[2])) > SAME_HEIGHT:
        return 0.0
    areas = [piece.size[0] * piece.size[1] for piece in (one, other)]
    small, large = (one, other) if areas[0] < areas[1] else (other, one)
    shared = _share(small, large) * min(areas)
    if (overlap := shared / (sum(areas) - shared)) > 0.2:
        return overlap - step / 10
    return max(MISMEASURED - math.dist(one.at, other.at), 0) / 10 if min(areas) > max(areas) / 2 else 0.0


def _share(piece: Furniture, under: Furniture) -> float:
    """Of the piece's footprint."""
    points = np.column_stack([(_LATTICE - 0.5) * piece.size[:2], np.zeros(len(_LATTICE))])
    local = (under.frame.inverse() @ piece.frame).apply(points)[:, :2]
    return float((np.abs(local) <= np.array(under.size[:2]) / 2).all(axis=1).mean())


def _points_in(room: Room) -> Array:
    corners = np.array(room.polygon)
    points = corners.min(axis=0) + _LATTICE * np.ptp(corners, axis=0)
    inside = points[_inside(points, room)]
    return np.asarray(inside if len(inside) else corners)


def _inside(points: Array, room: Room) -> NDArray[np.bool_]:
    x, y = points.T[:, :, None]
    (x1, y1), (x2, y2) = np.array(room.polygon).T, np.roll(room.polygon, -1, axis=0).T
    crossings = ((y1 > y) != (y2 > y)) & (((x - x1) * (y2 - y1) < (y - y1) * (x2 - x1)) == (y2 > y1))
    return np.asarray(crossings.sum(axis=1) % 2 == 1)


_LATTICE = (np.indices((24, 24)).reshape(2, -1).T + 0.5) / 24
