"""What no thing in a home can be. It shows a wrong frame, unit or calibration, or a mirror."""

from __future__ import annotations

import math

import numpy as np

from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_scene.geometry import Array, Box

BELOW_THE_FLOOR = 0.25  # of a box's centre
HIGHEST = 10.0
LARGEST = 15.0
BEYOND_THE_MAP = 2.0  # a map that is being made grows behind the camera
FARTHEST_WITHOUT_A_MAP = 50.0


def why_impossible(box: Box, home: FurnitureState, eye: Array | None) -> str | None:
    """As words that follow the thing's name."""
    x, y, z = box.center
    if z < -BELOW_THE_FLOOR:
        return f"{-z:.1f} m below the floor"
    if z > HIGHEST:
        return f"{z:.0f} m above the floor"
    if max(box.size) > LARGEST:
        return f"{max(box.size):.0f} m across"
    return f"outside the home, at ({x:.0f}, {y:.0f})" if _is_outside(box, home, eye) else None


def _is_outside(box: Box, home: FurnitureState, eye: Array | None) -> bool:
    if floor_map := home.floor_map:
        half = np.multiply(floor_map.cells.shape[::-1], floor_map.resolution / 2)
        local = (box.center - floor_map.origin.position) @ floor_map.origin.rotation
        if (np.abs(local[:2] - half) <= half + BEYOND_THE_MAP).all():
            return False
    elif eye is not None and math.dist(eye, box.center) <= FARTHEST_WITHOUT_A_MAP:
        return False
    margin = BEYOND_THE_MAP if floor_map else FARTHEST_WITHOUT_A_MAP
    if any(room.distance(box.center) <= margin for room in home.rooms.values()):
        return False
    if any(piece.box.floor_distance(box.center) <= margin for piece in home.pieces.values()):
        return False
    return bool(floor_map or eye is not None or home.rooms or home.pieces)
