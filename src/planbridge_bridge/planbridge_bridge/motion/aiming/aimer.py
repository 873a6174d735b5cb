"""What a head and an arm with a camera on its wrist have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from planbridge_scene.geometry import Array, Pose


@dataclass(frozen=True)
class Aim:
    """One pose from which a camera could look at a spot."""

    optical: Pose  # the camera's optical frame on the map
    joints: Mapping[str, float] = field(default_factory=dict)  # where they are known beforehand


class Aimer(ABC):
    """The interface of a part that points the camera named `camera`."""

    camera: str

    @abstractmethod
    async def aims_at(self, spot: Array) -> list[Aim]:
        """Ways to look at a spot on the map, or as near to it as the joints allow; the best first. Nothing moves."""

    @abstractmethod
    async def take(self, aim: Aim) -> bool:
        """Returns once the camera is seen to be there. False if no motion was found, so that none was made."""
