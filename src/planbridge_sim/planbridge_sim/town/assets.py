"""Reads a town's asset folder: its size, the names of its blocks, and a layer of block numbers for each level."""

from __future__ import annotations

import csv
import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from planbridge_scene.text_file import TextError, read_text
from planbridge_scene.yaml_file import FileError

OWN_TOWN = Path(__file__).parents[1] / "worlds" / "town"
META_FILE = "maze_meta_info.json"
LEVELS = ("sector", "arena", "game_object", "spawning_location")
MAX_SIDE = 1000  # tiles
MAX_BYTES = 20_000_000

Tile = tuple[int, int]  # x to the east and y to the south


class MazeMeta(BaseModel):
    """The town's width and height in tiles, and a tile's side in pixels, as its asset folder states them."""

    maze_width: int = Field(gt=0, le=MAX_SIDE)
    maze_height: int = Field(gt=0, le=MAX_SIDE)
    sq_tile_size: int = Field(gt=0)
    special_constraint: str = ""


@dataclass(frozen=True)
class Assets:
    """Layers run row by row, from the north-west corner."""

    meta: MazeMeta
    world: str
    collisions: list[str]  # "0" is free
    names: dict[str, list[str]]  # by level; "" where a tile has none

    def collision_maze(self) -> list[list[str]]:
        return self._in_rows(self.collisions)

    def tiles(self) -> list[list[dict[str, Any]]]:
        """Each game object begins with one idle event, whose subject is its address."""
        world = self.world
        return self._in_rows(
            [
                {
                    "world": world,
                    "sector": sector,
                    "arena": arena,
                    "game_object": thing,
                    "spawning_location": spawn,
                    "collision": block != "0",
                    "events": {(f"{world}:{sector}:{arena}:{thing}", None, None, None)} if thing else set(),
                }
                for block, sector, arena, thing, spawn in zip(self.collisions, *self.names.values(), strict=True)
            ]
        )

    def address_tiles(self) -> dict[str, set[Tile]]:
        found: dict[str, set[Tile]] = {}
        world, width = self.world, self.meta.maze_width
        for index, (sector, arena, thing, spawn) in enumerate(zip(*self.names.values(), strict=True)):
            if sector or arena or thing or spawn:
                addresses = (
                    sector and f"{world}:{sector}",
                    arena and f"{world}:{sector}:{arena}",
                    thing and f"{world}:{sector}:{arena}:{thing}",
                    spawn and f"<spawn_loc>{spawn}",
                )
                for address in filter(None, addresses):
                    found.setdefault(address, set()).add((index % width, index // width))
        return found

    def _in_rows(self, layer: list[Any]) -> list[list[Any]]:
        width = self.meta.maze_width
        return [layer[start : start + width] for start in range(0, len(layer), width)]


def read_assets(folder: Path) -> Assets:
    """`folder` is the one that holds `matrix`, or `matrix` itself."""
    if not folder.is_dir():
        raise FileNotFoundError(f"{folder}: there is no such folder")
    if (folder / "matrix").is_dir():
        folder = folder / "matrix"
    meta = _read_meta(folder / META_FILE)
    world_file = folder / "special_blocks" / "world_blocks.csv"
    if not (worlds := list(_read_blocks(world_file).values())):
        raise FileError(f"{world_file}: it names no world")
    names = {}
    for level in LEVELS:
        blocks = _read_blocks(folder / "special_blocks" / f"{level}_blocks.csv")
        names[level] = [blocks.get(block, "") for block in _read_layer(folder / "maze" / f"{level}_maze.csv", meta)]
    return Assets(meta, worlds[0], _read_layer(folder / "maze" / "collision_maze.csv", meta), names)


def _read_text(path: Path) -> str:
    if not path.is_file():
        raise FileNotFoundError(f"{path}: this file of the town's assets is missing")
    try:
        return unicodedata.normalize("NFC", read_text(path, MAX_BYTES))
    except TextError as error:
        raise FileError(f"{path}: {error}") from None


def _read_table(path: Path) -> str:
    """Without comments and Excel's `sep=` line, and with 12 where a spreadsheet has written 12.0."""
    text = re.sub(r"(?m)^(?:# .*|sep=.)\r?$", "", _read_text(path))
    return re.sub(r"(?m)(?<![^\s,;\"])(\d+)\.0+(?=[,;\"\t\r]|$)", r"\1", text)


def _read_meta(path: Path) -> MazeMeta:
    try:
        return MazeMeta.model_validate(json.loads(_read_text(path)))
    except json.JSONDecodeError as error:
        raise FileError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise FileError(f"{path}: nested too deeply") from None
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        raise FileError(f"{path}: {'.'.join(map(str, problem['loc'])) or 'file'}: {problem['msg']}") from None


def _read_blocks(path: Path) -> dict[str, str]:
    """A row is a block's number and its address, of which only the last part counts."""
    blocks = {}
    text = _read_table(path)
    after_number = re.search(r'(?m)^"?\d+"? *([,;\t])', text)
    rows = csv.reader(text.splitlines(), delimiter=after_number[1] if after_number else ",", skipinitialspace=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row if cell.strip()]
            if not cells or cells[0].startswith("#"):
                continue
            if len(cells) < 2 or not cells[0].isdecimal():
                found = ", ".join(cells)[:60]
                raise FileError(
                    f"{path}:{rows.line_num}: expected a block's number, a comma and a name, found {found!r}"
                )
            blocks[cells[0]] = cells[-1]
    except csv.Error as error:
        raise FileError(f"{path}:{rows.line_num}: {error}") from None
    return blocks


def _read_layer(path: Path, meta: MazeMeta) -> list[str]:
    """The numbers may stand on one line, or on one for each row as the map editor Tiled exports them."""
    cells = re.findall(r'[^\s,;"]+', _read_table(path))
    if damaged := {cell for cell in set(cells) if not cell.isdecimal()}:
        index = next(index for index, cell in enumerate(cells) if cell in damaged)
        y, x = divmod(index, meta.maze_width)
        raise FileError(f"{path}: expected a block's number for the tile ({x}, {y}), found {cells[index][:20]!r}")
    if len(cells) != (wanted := meta.maze_width * meta.maze_height):
        raise FileError(
            f"{path}: {len(cells)} tiles, but the {meta.maze_width} by {meta.maze_height} map "
            f"of {META_FILE} has {wanted}"
        )
    return cells
