"""Splits Nav2's map into rooms: at its doorways, and where a corridor opens into something wider."""

from __future__ import annotations

import cv2
import numpy as np

from planbridge_bridge.mapping import grids
from planbridge_bridge.mapping.doorways import Doorway, doorways_of
from planbridge_bridge.mapping.grids import CELL, Cells, Labels
from planbridge_bridge.mapping.room_extents import up_to_the_walls
from planbridge_bridge.mapping.room_outlines import outlines_of
from planbridge_bridge.perception.floor import OCCUPIED
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Room
from planbridge_scene.geometry import Array

MARGIN = 30  # cells round the floor, so that nothing looks over the grid's edge
MAX_CELLS = 16_000_000  # 200 m by 200 m
NARROWEST_FLOOR = 0.35  # less is a laser's stray beam, or the gap behind a cupboard
NARROWEST_UNWALLED = 1.0  # far from any wall, less is a bundle of beams
FULLEST_FAN = 0.72  # of its enclosing rectangle
THICKEST_WALL = 0.3
SHORTEST_WALL = 0.9
LONGEST_PIECE = 3.2  # of furniture that stands free
LEAST_AREA = (4.0, 1.5, 1.0)  # of a room, by how many jambs its best doorway has
NARROWEST_ROOM = 0.75
WIDEST_CORRIDOR = 2.4
SHORTEST_CORRIDOR = 2.0


def rooms_of(floor_map: FloorMap) -> list[Room]:
    """The largest first. Raises ValueError for a map that is too large."""
    if not ((floor_map.cells >= 0) & (floor_map.cells < OCCUPIED)).any():
        return []
    free, occupied, corner = _on_our_grid(floor_map)
    floor = grids.wider_than(_without_furniture(free), NARROWEST_FLOOR)
    floor &= grids.wider_than(floor, NARROWEST_UNWALLED) | grids.grown(occupied, NARROWEST_UNWALLED / 2)
    if not floor.any():
        return []
    walls = grids.grown(occupied, 3 * CELL)
    labels = _split(floor, doorways_of(floor, walls), walls)
    labels = _with_corridors(_without_glimpses(_without_outdoors(labels), walls))
    rooms = []
    for outline in outlines_of(up_to_the_walls(labels, occupied)):
        on_map = (corner + outline * CELL) @ floor_map.origin.rotation[:2, :2].T + floor_map.origin.position[:2]
        rooms.append(Room(corners=(on_map.round(2) + 0.0).tolist()))
    return rooms


def _on_our_grid(floor_map: FloorMap) -> tuple[Cells, Cells, Array]:
    """The free cells, the occupied ones, and where the grid's corner lies in the map's own frame."""
    cells, scale = floor_map.cells, floor_map.resolution / CELL
    x, y, width, height = cv2.boundingRect((cells >= 0).astype(np.uint8))
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    if size[0] * size[1] > MAX_CELLS:
        raise ValueError(
            f"the map measures {size[0] * CELL:.0f} m by {size[1] * CELL:.0f} m, and rooms are found in at most "
            f"{MAX_CELLS * CELL**2:,.0f} square metres; draw them in the console"
        )
    known = cells[y : y + height, x : x + width]

    def share(of: Cells) -> Array:
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_NEAREST
        return np.pad(cv2.resize(of.astype(np.float32), size, interpolation=way), MARGIN)

    occupied = share(known >= OCCUPIED) > 0.1
    return (share(known >= 0) > 0.5) & ~occupied, occupied, np.array([x, y]) * floor_map.resolution - MARGIN * CELL


def _without_furniture(free: Cells) -> Cells:
    """What stands free on the floor is floor too, unless it has the shape of a wall."""
    floor = free.copy()
    islands = np.asarray(cv2.connectedComponents((~free).astype(np.uint8))[1], dtype=np.int32)
    for label, window in grids.windows(islands):
        if label == islands[0, 0]:
            continue
        island = islands[window] == label
        length = grids.length_of(island)
        if length < SHORTEST_WALL or (length < LONGEST_PIECE and not _has_a_wall(island)):
            floor[window] |= island
    return floor


def _has_a_wall(island: Cells) -> bool:
    thin = grids.parts(grids.grown(island & ~grids.wider_than(island, THICKEST_WALL), CELL))
    return any(grids.length_of(thin[window] == label) > SHORTEST_WALL + CELL for label, window in grids.windows(thin))


def _split(floor: Cells, doorways: list[Doorway], walls: Cells) -> Labels:
    """What is too small for a room joins its neighbour, unless it is only a glimpse into the unknown."""
    lines = np.zeros(floor.shape, np.uint8)
    for doorway in sorted(doorways, key=lambda it: it.jambs):
        one, other = (end[::-1].tolist() for end in doorway.ends)
        cv2.line(lines, one, other, (1 + doorway.jambs,), 2)
    labels = grids.spread(grids.parts(floor & (lines == 0)), floor, 3 * CELL)
    sizes = np.bincount(labels.ravel())
    for label in sorted(np.flatnonzero(sizes[1:]) + 1, key=lambda label: sizes[label]):
        if sizes[label] * CELL**2 > 4 * LEAST_AREA[0]:
            break
        x, y, width, height = cv2.boundingRect((labels == label).astype(np.uint8))
        window = (slice(y - 4, y + height + 4), slice(x - 4, x + width + 4))
        part = labels[window] == label
        if not _is_a_room(part, max(int(lines[window][part].max()) - 1, 0)):
            beside = labels[window][grids.rim(part)]
            if beside.any():
                is_walled = _walled_share(part, labels[window], walls[window]) > 0.5
                labels[window][part] = np.bincount(beside[beside > 0]).argmax() if is_walled else 0
            elif grids.area(part) < LEAST_AREA[1] or 2 * grids.clearance(part).max() < NARROWEST_ROOM:
                labels[window][part] = 0
    return labels


def _walled_share(part: Cells, labels: Labels, walls: Cells) -> float:
    edge = grids.rim(part) & (labels == 0)
    return float(walls[edge].mean()) if edge.any() else 0.0


def _without_outdoors(labels: Labels) -> Labels:
    """A drawn plan may be white all round the house."""
    inner = labels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    edge = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
    label = int(np.median(edge))
    is_outdoors = (edge == label).mean() > 0.9 and ((labels > 0) & (labels != label)).any()
    return np.where(labels == label, 0, labels) if is_outdoors else labels


def _without_glimpses(labels: Labels, walls: Cells) -> Labels:
    """What the laser saw through a door in passing is a fan with no walls, and leads nowhere."""
    kept, sizes = labels.copy(), np.bincount(labels.ravel())
    for label, window in grids.windows(labels, 2 * CELL):
        part = labels[window] == label
        if sizes[label] == sizes[1:].max() or _walled_share(part, labels[window], walls[window]) > 0.3:
            continue
        is_a_fan = (
            grids.area(part) < FULLEST_FAN * grids.sides_of(part).prod() or grids.area(part) < 1.5 * LEAST_AREA[0]
        )
        if is_a_fan and np.count_nonzero(np.unique(labels[window][grids.rim(part)])) < 2:
            kept[window][part] = 0
    return kept


def _is_a_room(part: Cells, jambs: int) -> bool:
    return grids.area(part) >= LEAST_AREA[jambs] and 2 * grids.clearance(part).max() >= NARROWEST_ROOM


def _with_corridors(labels: Labels) -> Labels:
    """A corridor is long, much narrower than the hall that it joins, and leads somewhere."""
    split = labels.copy()
    for label, window in grids.windows(labels, 4 * CELL):
        space = labels[window] == label
        room = grids.clearance(space)
        cores = grids.parts(room > WIDEST_CORRIDOR / 2)
        wide = [core for core, at in grids.windows(cores) if room[at].max() > 0.7 * WIDEST_CORRIDOR]
        if not wide:
            continue
        halls = space & grids.grown(np.isin(cores, wide), WIDEST_CORRIDOR / 2 + 2 * CELL)
        narrows = grids.parts(grids.wider_than(space & ~halls, NARROWEST_ROOM))
        beyond = np.where(halls, -grids.parts(halls), np.where(space, 0, labels[window]))
        corridors = [
            part for part, at in grids.windows(narrows, 0.3) if _is_a_corridor(narrows[at] == part, beyond[at])
        ]
        if corridors:
            ways = np.where(np.isin(narrows, corridors), narrows, 0)
            rest = grids.parts(space & ~grids.grown(ways > 0, 2 * CELL))
            rest[~np.isin(rest, rest[halls])] = 0
            pieces = grids.spread(np.where(rest > 0, rest + ways.max(), ways), space, 10.0)
            split[window][space] = np.where(pieces > 0, pieces + split.max(), 0)[space]
    return split


def _is_a_corridor(part: Cells, beyond: Labels) -> bool:
    ends = np.count_nonzero(np.unique(beyond[grids.rim(part, 0.25)]))
    return grids.length_of(part) >= (SHORTEST_CORRIDOR if ends > 1 else 3 * SHORTEST_CORRIDOR)
