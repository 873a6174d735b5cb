"""What lies around a piece: its free side, and where it may go on unseen."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.footprint import Footprint
from planbridge_bridge.mapping.fusion.scan import SIDE
from planbridge_bridge.mapping.fusion.solids import Solid
from planbridge_bridge.world import FloorMap
from planbridge_scene.geometry import Array

FREE, OCCUPIED, UNKNOWN = 0, 1, -1
SHORTEST_UNSEEN = 5  # points in a row; fewer are the shadow of something small


def on_floor_map(floor_map: FloorMap | None, xy: Array) -> NDArray[np.int8]:
    """FREE, OCCUPIED or UNKNOWN for each place."""
    states = np.full(xy.shape[:-1], UNKNOWN, np.int8)
    if floor_map:
        cells = np.floor(floor_map.origin.inverse().apply(at_heights(xy, 0.0))[..., :2] / floor_map.resolution)
        within = ((cells >= 0) & (cells < floor_map.cells.shape[::-1])).all(axis=-1)
        values = floor_map.cells[cells[within][:, 1].astype(int), cells[within][:, 0].astype(int)]
        states[within] = np.where(values < 0, UNKNOWN, values >= 50)
    return states


def facing_the_room(evidence: Evidence, solid: Solid, floor_map: FloorMap | None) -> Footprint:
    """A solid's footprint, turned to its front: a long side with room before it and a wall or backrest opposite."""
    footprint, room, backing = solid.footprint, [], []
    for side in range(4):
        lines = np.stack([footprint.beside(side, offset, 0.05) for offset in np.arange(0.025, 0.8, 0.05)])
        heights = np.arange(0.175, solid.top + 0.4, 0.05)
        is_taken = evidence.surfels.occupy(at_heights(lines, heights))
        states = on_floor_map(floor_map, lines)
        is_blocked = np.logical_or.accumulate((is_taken.any(axis=2) | (states == OCCUPIED))[3:], axis=0)
        is_free = evidence.free.at(at_heights(lines, np.array([0.2, 0.5]))).any(axis=2) | (states == FREE)
        room.append(float((is_free[3:] & ~is_blocked).mean()))
        backing.append(float((is_taken[:6, :, heights > solid.top + 0.1].sum(axis=(0, 2)) >= 2).mean()))
    lengths = footprint.size[::-1] / footprint.size.max()
    scores = [room[n] * (1 + lengths[n % 2] + 0.7 * backing[(n + 2) % 4] - 0.5 * room[(n + 2) % 4]) for n in range(4)]
    return footprint.facing(int(np.argmax(scores)))


def unseen_rim(evidence: Evidence, solid: Solid, floor_map: FloorMap | None) -> Array:
    """The points of a solid's rim beyond which neither free space nor anything else has been seen."""
    footprint, top, found = solid.footprint, solid.top, [np.zeros((0, 2))]
    near = evidence.surfels.around(footprint.centre, footprint.radius + 0.3)
    is_other = (near.facing == SIDE) & (near.z > top + 0.05) | (np.abs(near.z - top) < 0.15)
    others = cKDTree(near.xy[is_other & ((near.z > top + 0.25) | ~footprint.contains(near.xy, 0.06))])
    for side in range(4):
        rim = footprint.beside(side, 0, 0.05)
        lines = np.stack([footprint.beside(side, offset, 0.05) for offset in (0.03, 0.08, 0.13, 0.18)])
        is_known = evidence.is_empty(lines, min(top, 1.0) - 0.03).any(axis=0) | (others.query(lines[1])[0] < 0.13)
        # The home ends where the map does.
        if floor_map:
            outside = on_floor_map(floor_map, np.stack([footprint.beside(side, out, 0.05) for out in (0.15, 0.25)]))
            is_known |= (outside[0] == OCCUPIED) & (outside[1] == UNKNOWN)
        if (~is_known).sum() >= min(SHORTEST_UNSEEN, len(rim)):
            found.append(rim[~is_known])
    return at_heights(np.concatenate(found), top)
