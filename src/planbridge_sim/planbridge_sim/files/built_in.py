"""Finds a world or robot file by its name or its path."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from planbridge_scene.yaml_file import FileError, suggest

MAX_ROBOTS = 20


def find_file(kind: Literal["world", "robot"], name_or_path: str, folder: Path = Path()) -> Path:
    """The built-in file of that name, or else the path, relative to `folder`. Raises FileError if it is neither."""
    built_in = {path.stem: path for path in (Path(__file__).parents[1] / f"{kind}s").glob("*.yaml")}
    if name_or_path.lower() in built_in:
        return built_in[name_or_path.lower()]
    path = folder / Path(name_or_path).expanduser()
    if not path.is_file():
        raise FileError(f"'{name_or_path}' is neither a file nor a built-in {kind}; {suggest(name_or_path, built_in)}")
    return path.resolve()


def find_town(name_or_path: str) -> Path | None:
    """The folder of its assets, if this world is a town."""
    if name_or_path.lower() == "town":
        return Path(__file__).parents[1] / "worlds" / "town"
    path = Path(name_or_path).expanduser()
    return path.resolve() if name_or_path and path.is_dir() else None


def robot_namespaces(count: int) -> list[str]:
    """`robot_1`, `robot_2` and so on. A single robot has the empty namespace."""
    return [f"robot_{number}" for number in range(1, count + 1)] if count > 1 else [""]
