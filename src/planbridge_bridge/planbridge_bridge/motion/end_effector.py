"""What skills know of whatever an arm holds things with. The kinds are in `end_effectors/`."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Box, Pose


@dataclass(frozen=True)
class GraspSite:
    """A thing to be grasped, and what is round it."""

    box: Box
    heading: float  # from which the arm comes most easily
    present: Pose  # of the hand
    obstacles: Sequence[Box]
    rivals: Sequence[Box]  # the things beside it, which must not be caught with it
    flat_first: bool  # there may be no room above it


class EndEffector(ABC):
    """The interface of a gripper or a suction cup.

    Lengths are in metres, in a hand pose: z is the way it approaches, and its origin the grasp point.
    """

    span: float  # the room that it needs across, when it is wide open
    tip: float  # how far it reaches beyond the grasp point
    length: float  # from the grasp point back to where it is bulky
    tip_radius: float
    leeway: float  # how far short of a grasp it may stop, and still hold

    @abstractmethod
    async def grasp(self, what: str) -> None:
        """Take hold of what is at the grasp point. Raises SkillError if the sensors say that nothing is."""

    @abstractmethod
    async def release(self, span: float = math.inf) -> None:
        """Let go and be ready for the next grasp, taking no more room than `span`."""

    @abstractmethod
    def is_holding(self) -> bool:
        """By its own sensors, whatever it may be that it holds."""

    @abstractmethod
    def grasps(self, site: GraspSite, span: float = math.inf) -> list[Pose]:
        """Hand poses at which it would take hold, the likeliest first."""

    @abstractmethod
    def why_not(self, box: Box) -> str | None:
        """Why no grasp can hold a thing of this size, in words that follow its name."""

    @abstractmethod
    def ease(self, box: Box) -> float:
        """From 0, for a thing that it only just holds, to 1."""

    async def point(self) -> None:  # noqa: B027
        """Take the shape in which it pushes things and presses buttons."""

    async def squeeze(self) -> bool:
        """Whether it meets something, when it may be holding it already."""
        return self.is_holding()

    async def keep_hold(self) -> None:  # noqa: B027
        """Restore the grip, if a stop may have slackened it."""

    async def arm_was_halted(self) -> None:  # noqa: B027
        """While it held something. If it shares the arm's controller, that has halted it too."""

    def span_for(self, box: Box) -> float:
        """The least room in which it gets at a thing."""
        return self.span

    def span_to_release(self, world: WorldState) -> float:
        """The least room in which it lets go of what it holds."""
        return self.span

    def joints_at(self, span: float) -> dict[str, float]:
        """The positions of its own joints, for a plan that is made before they move."""
        return {}
