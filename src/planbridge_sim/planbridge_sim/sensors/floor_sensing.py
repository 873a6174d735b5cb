"""The floor as navigation sees it: an occupancy grid and a laser scan."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array, Box, Pose
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.physics.home import SimHome
from planbridge_sim.solids import Solids

CELL = 0.05
BORDER = 0.25
BEAMS, LASER_RANGE = 360, 12.0


def occupancy(world: WorldFile) -> tuple[tuple[float, float], NDArray[np.int8]]:
    """The map's lower left corner and its rows: 100 for walls and furniture, 0 for floor, -1 outside the rooms."""
    x1, y1, x2, y2 = world.bounds
    x = np.arange(x1 - BORDER + CELL / 2, x2 + BORDER, CELL)[None]
    y = np.arange(y1 - BORDER + CELL / 2, y2 + BORDER, CELL)[:, None]
    cells = np.full((y.size, x.size), -1, dtype=np.int8)
    for room in world.rooms.values():
        cells[_in_polygon(x, y, room.polygon)] = 0
    for box in (*world.wall_boxes(), *(piece.box for piece in world.furniture.values())):
        thick_enough = replace(box, size=(max(box.size[0], CELL), max(box.size[1], CELL), 1.0))
        cells[_in_polygon(x, y, thick_enough.grown(1e-3).footprint().tolist())] = 100
    return (x1 - BORDER, y1 - BORDER), cells


def laser_ranges(home: SimHome, laser: Pose) -> Array:
    """From behind, anticlockwise. The beams meet whole footprints, as if tables had skirts."""
    angles = laser.yaw + np.linspace(-math.pi, math.pi, BEAMS, endpoint=False)
    beams = np.stack([np.cos(angles), np.sin(angles), np.zeros(BEAMS)], axis=1)
    tall = Solids.upright((name, Box(b.center, (*b.size[:2], 10.0), b.yaw)) for name, b in home.obstacles())
    ranges = tall.ray_hits(laser.position, beams).min(1, initial=np.inf)
    return np.where(ranges <= LASER_RANGE, ranges, np.inf)


def _in_polygon(x: Array, y: Array, corners: Iterable[tuple[float, float]]) -> NDArray[np.bool_]:
    ring, inside = list(corners), np.zeros((y.size, x.size), dtype=bool)
    for (x1, y1), (x2, y2) in zip(ring, [*ring[1:], ring[0]], strict=True):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside
