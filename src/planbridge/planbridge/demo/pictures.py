"""Pictures and films of what a demo did. That they cannot be saved does not fail it."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any


def save_pictures(folder: Path | None, **truths: Any) -> None:
    """Writes NAME.png for each truth. With no folder they go to the user's state folder."""
    from planbridge_sim.picture import picture_png

    folder = folder or Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "planbridge")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, truth in truths.items():
            (folder / f"{name}.png").write_bytes(picture_png(truth))
            print(f"Picture {name}: {folder / name}.png")
    except OSError as error:
        print(f"The pictures cannot be saved in {folder}: {error.strerror}", file=sys.stderr)


def save_film(path: Path, truths: list[Any], captions: list[str]) -> None:
    """Writes the town's truths as an animated PNG, with the robots' captions."""
    from planbridge_sim.town.life.picture import Painter

    try:
        Painter(Path(truths[0]["files"]["world"]), captions).film(truths, path)
        print(f"The film: {path}")
    except OSError as error:
        print(f"The film cannot be saved: {error}", file=sys.stderr)
