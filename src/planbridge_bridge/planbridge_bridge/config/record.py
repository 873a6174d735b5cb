"""Where runs are recorded."""

from __future__ import annotations

from pydantic import Field

from planbridge_bridge.config.values import NewPath
from planbridge_scene.yaml_file import Settings


class RecordConfig(Settings):
    """MCAP files of every protocol message and every skill's outcome."""

    folder: NewPath = Field(description="Where they go. It is made if need be.")
    max_mb: float = Field(200, ge=0.1, le=4000, description="The most that they take together. The oldest goes first.")
