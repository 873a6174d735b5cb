"""The fixed parts of the home, wherever they were written down or seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from planbridge_bridge.config.robot_file import Config
from planbridge_scene.furniture import Area, Furniture, Place, Room


@dataclass(frozen=True)
class FloorPlan:
    """Each by its name in the scene. It is replaced as a whole, and never changed."""

    rooms: Mapping[str, Room] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    furniture: Mapping[str, Furniture] = field(default_factory=dict)
    zones: Mapping[str, Area] = field(default_factory=dict)  # the forbidden ones

    @classmethod
    def of(cls, config: Config) -> FloorPlan:
        """What the robot's own file says."""
        return cls(config.rooms, config.places, config.furniture, config.safety.forbidden_zones)
