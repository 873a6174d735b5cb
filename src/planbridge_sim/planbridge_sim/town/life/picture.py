"""Pictures and films of the town, drawn from what `sim/truth` says."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from planbridge_sim.town.drawing import ACTIVE, VISITOR, Image, draw_tiles, pixels_per_tile
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.life.directory import Directory

ROBOTS = ((214, 39, 40), (31, 100, 200), (30, 140, 50), (148, 70, 189), (235, 115, 0), (0, 150, 160), (200, 60, 150))
WHITE = (255, 255, 255)
LINE_HEIGHT = 18
FRAME_MS, LAST_FRAME_MS, MAX_FRAMES = 120, 2500, 120


class Painter:
    """`captions` stand under the map, one for each robot."""

    def __init__(self, folder: Path, captions: Sequence[str] = ()) -> None:
        env = TownEnv(folder)
        self._things, self._side, self._height = Directory(env).things, pixels_per_tile(env.tiles), env.maze_height
        town = draw_tiles(env.tiles)
        for address, tiles in env.address_tiles.items() if self._side >= LINE_HEIGHT else ():
            if address.count(":") == 1:  # a sector, named on the wall above it
                x, y = min(tiles, key=lambda tile: tile[::-1])
                wall = y > 0 and env.access_tile((x, y - 1))["collision"]
                _write(
                    town, address.partition(":")[2], (x * self._side, y * self._side - 5), WHITE if wall else VISITOR
                )
        self._ground = np.vstack([town, np.full((LINE_HEIGHT * (len(captions) + 1), *town.shape[1:]), 255, np.uint8)])
        for number, caption in enumerate(captions):
            corner = 6, len(town) + LINE_HEIGHT * (number + 1) + 4
            _write(self._ground, f"{number + 1}  {caption}", corner, ROBOTS[number % len(ROBOTS)])

    def png(self, truth: Any) -> bytes:
        return bytes(cv2.imencode(".png", self._draw([truth])[..., ::-1])[1])

    def film(self, truths: Sequence[Any], path: Path) -> None:
        """An animated PNG, in which the robots leave trails."""
        ends = np.unique(np.linspace(1, len(truths), min(len(truths), MAX_FRAMES)).round().astype(int)).tolist()
        film = cv2.Animation()
        film.frames = [np.ascontiguousarray(self._draw(truths[:end])[..., ::-1]) for end in ends]
        film.durations = [FRAME_MS] * (len(ends) - 1) + [LAST_FRAME_MS]
        if not cv2.imwriteanimation(str(path), film, [cv2.IMWRITE_PNG_COMPRESSION, 9]):
            raise OSError(f"{path} cannot be written")

    def _draw(self, truths: Sequence[Any]) -> Image:
        image, now, side = self._ground.copy(), truths[-1], self._side
        for name in now["switched_on"]:
            x, y = self._things[name].tile
            cv2.circle(image, (x * side + side // 2, y * side + side // 2), max(side * 3 // 4, 9), ACTIVE, -1)
        for number, name in enumerate(now["robots"]):
            trail = np.array([self._pixel(truth["robots"][name]) for truth in truths], np.int32)
            cv2.polylines(image, [trail], False, ROBOTS[number % len(ROBOTS)], 1)
        for person in now["people"].values():
            cv2.circle(image, self._pixel(person), max(side // 4, 2), VISITOR, -1)
        for number, robot in enumerate(now["robots"].values()):
            x, y = self._pixel(robot)
            cv2.circle(image, (x, y), 7, ROBOTS[number % len(ROBOTS)], -1)
            _write(image, str(number + 1), (x - 4 * len(str(number + 1)), y + 4), WHITE)
        hours, minutes = divmod(int(now["hour"] * 60), 60)
        _write(image, f"{hours:02}:{minutes:02}", (image.shape[1] - 50, image.shape[0] - 5), VISITOR)
        return image

    def _pixel(self, where: Any) -> tuple[int, int]:
        return round(where["x"] * self._side), round((self._height - where["y"]) * self._side)


def check_film_path(path: Path) -> None:
    """Raises ValueError unless an animated PNG can be written there, by this OpenCV."""
    if path.suffix.lower() != ".png":
        raise ValueError(f"a film of the town is an animated .png file, not {path.name}")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")
    if not hasattr(cv2, "imwriteanimation"):
        raise ValueError(f"a film of the town needs OpenCV 4.11, and this is {cv2.__version__}")


def _write(image: Image, text: str, corner: tuple[int, int], colour: tuple[int, int, int]) -> None:
    cv2.putText(image, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.45, colour, 1, cv2.LINE_AA)
