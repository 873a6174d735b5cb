"""Pictures of what the simulator's truth tells. They need no ROS and no running simulator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbridge_sim.picture.home import home_png


def picture_png(truth: Mapping[str, Any]) -> bytes:
    """A PNG of the home or the town, whichever the truth is of."""
    if "robots" not in truth:
        return home_png(truth)
    from planbridge_sim.town.life.picture import Painter  # only then, since it brings Gymnasium

    return Painter(Path(truth["files"]["world"])).png(truth)
