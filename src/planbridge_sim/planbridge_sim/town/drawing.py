"""The town from above, as RGB images."""

from __future__ import annotations

import zlib
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Colour = tuple[int, int, int]

WIDTH = 840  # pixels, as nearly as whole tiles allow
GROUND, WALL, THING, ACTIVE, VISITOR = (226, 234, 214), (84, 88, 98), (176, 142, 104), (255, 196, 0), (40, 40, 40)
FLOORS = ((250, 240, 222), (226, 236, 250), (248, 228, 228), (238, 230, 248), (250, 248, 214), (220, 242, 238))


def pixels_per_tile(tiles: list[list[Any]]) -> int:
    """The scale at which the town's longer side is about `WIDTH` pixels, kept between 4 and 32."""
    return min(max(WIDTH // max(len(tiles), len(tiles[0])), 4), 32)


def draw_tiles(tiles: list[list[dict[str, Any]]]) -> Image:
    """A game object that is not idle is yellow, and an event of anybody else is a dot."""
    side = pixels_per_tile(tiles)
    image = np.array([[_ground(tile) for tile in row] for row in tiles], np.uint8).repeat(side, 0).repeat(side, 1)
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            if tile["game_object"] or tile["events"]:
                _draw_contents(image[y * side : (y + 1) * side, x * side : (x + 1) * side], tile)
    return image


def _ground(tile: dict[str, Any]) -> Colour:
    if tile["collision"]:
        return WALL
    return FLOORS[zlib.crc32(f"{tile['sector']}:{tile['arena']}".encode()) % len(FLOORS)] if tile["arena"] else GROUND


def _draw_contents(square: Image, tile: dict[str, Any]) -> None:
    side, address = len(square), f"{tile['world']}:{tile['sector']}:{tile['arena']}:{tile['game_object']}"
    if tile["game_object"]:
        active, margin = any(event[0] == address and any(event[1:]) for event in tile["events"]), side // 6
        square[margin : side - margin, margin : side - margin] = ACTIVE if active else THING
    if any(event[0] != address for event in tile["events"]):
        cv2.circle(square, (side // 2, side // 2), max(side // 3, 1), VISITOR, -1)
