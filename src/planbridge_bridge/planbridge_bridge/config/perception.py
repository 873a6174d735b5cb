"""The robot's sensors."""

from __future__ import annotations

from planbridge_scene.yaml_file import Settings


class Perception(Settings):
    """Where the scene comes from."""
