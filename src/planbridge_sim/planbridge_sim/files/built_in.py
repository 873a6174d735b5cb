"""Finds a world or robot file by its name or its path."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from planbridge_scene.yaml_file import FileError, suggest


def find_file(kind: Literal["world", "robot"], name_or_path: str, folder: Path = Path()) -> Path:
    built_in = {path.stem: path for path in (Path(__file__).parents[1] / f"{kind}s").glob("*.yaml")}
    if name_or_path.lower() in built_in:
        return built_in[name_or_path.lower()]
    path = folder / Path(name_or_path).expanduser()
    if not path.is_file():
        raise FileError(f"'{name_or_path}' is neither a file nor a built-in {kind}; {suggest(name_or_path, built_in)}")
    return path.resolve()
