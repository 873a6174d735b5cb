"""What the stand-in servers and the sensors need from a robot. A physics engine can stand behind it."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.physics.home import SimHome
from planbridge_sim.solids import pose_of

MAX_STEP_SEC = 0.04  # of simulated time


class Body(ABC):
    """Commands take effect as time advances. The attributes are the state, which `advance` keeps true."""

    robot: SimRobot
    home: SimHome
    time: float  # simulated seconds
    base: Pose  # of the URDF's root link, on the map
    base_velocity: tuple[float, float]  # forwards and turning
    positions: dict[str, float]  # of every driven joint
    velocities: dict[str, float]  # of the joints that are moving

    @abstractmethod
    def drive(self, speed: float, turn_rate: float) -> None:
        """Keep the base at this velocity."""

    @abstractmethod
    def move_joints(self, targets: Mapping[str, float]) -> None:
        """Bring joints to these positions and hold them there. Fingers stop at whatever is between them."""

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Let simulated time pass."""

    @abstractmethod
    def make_slippery(self, finger_joint: str, slippery: bool) -> None:
        """Whether the thing that these fingers close on slips out once it is lifted."""

    @abstractmethod
    def held(self) -> list[str]:
        """The things that are truly in the robot's hands."""

    def steps_in(self, wall_sec: float, speed: float, busy: bool) -> tuple[int, float]:
        """How many steps to take for the real time that has passed, and how long each is."""
        steps = max(math.ceil(wall_sec * speed / MAX_STEP_SEC), 1) if busy else 1
        return steps, wall_sec * speed / steps

    def is_held_back(self, targets: Mapping[str, float]) -> bool:
        """Whether something keeps joints so far from their targets that a controller would give up."""
        return False

    def switch_suction(self, hand: str, on: bool) -> None:
        raise NotImplementedError

    def is_sealed(self, hand: str) -> bool:
        return False

    def slacken(self, finger_joint: str) -> None:  # noqa: B027
        """These fingers no longer squeeze. A body with forces knows that by itself."""

    def close(self) -> None:  # noqa: B027
        """End whatever runs beside this process."""

    @property
    def moving(self) -> bool:
        return any(self.base_velocity) or bool(self.velocities)

    def link_poses(self) -> dict[str, Array]:
        """In the root link's frame."""
        return self.robot.urdf.link_poses(self.positions)

    def pose_of(self, link: str) -> Pose:
        """On the map."""
        return self.base @ pose_of(self.link_poses()[link])

    def appearance(self) -> object:
        """Stays equal for as long as nothing has moved."""
        return self.home, self.home.changes, self.base, tuple(self.positions.values())
