"""A base on the town's streets."""

from __future__ import annotations

import math
from collections.abc import Mapping

from planbridge_scene.furniture import Room
from planbridge_scene.geometry import Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import Placed, WorldFile
from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.home import WALL, SimHome
from planbridge_sim.physics.kinematic_body import MAX_COLLISIONS
from planbridge_sim.town.life.street_plan import StreetPlan
from planbridge_sim.town.life.streets import Streets

GRAZE = 0.05  # half a cell of the map


class TownBody(Body):
    """Its `home` is bare, and gives only the start and the bounds. The walls are those of `plan`."""

    def __init__(self, robot: SimRobot, streets: Streets, start: Spot) -> None:
        assert robot.file.base
        self.robot, self.plan = robot, StreetPlan(streets, robot.file.base.radius)
        rooms = {"town": Room(corners=[(0, 0), (streets.width, streets.height)])}
        self.home = SimHome(WorldFile.model_construct(version=1, start=Placed(at=start), rooms=rooms))
        self.time, self.spot, self.yaw = 0.0, start, 0.0
        self.base, self.base_velocity = Pose.at(*start, 0), (0.0, 0.0)
        self.positions, self.velocities = robot.start_positions(), {}

    def drive(self, speed: float, turn_rate: float) -> None:
        self.base_velocity = speed, turn_rate

    def advance(self, seconds: float) -> None:
        self.time += seconds
        if not self.moving:
            return
        distance, turn = (rate * seconds for rate in self.base_velocity)
        heading = self.yaw + turn / 2
        ahead = self.spot[0] + distance * math.cos(heading), self.spot[1] + distance * math.sin(heading)
        if (room := self.plan.room_at(ahead)) >= -GRAZE or room >= self.plan.room_at(self.spot):
            self.spot = ahead
        elif len(self.home.collisions) < MAX_COLLISIONS:
            self.home.collisions.append({"time": self.time, "with": WALL, "at": ahead})
        self.yaw += turn
        self.base = Pose.at(*self.spot, 0, self.yaw)

    def move_joints(self, targets: Mapping[str, float]) -> None:
        raise ValueError("the town's robot has no arm")

    def make_slippery(self, finger_joint: str, slippery: bool) -> None:
        raise ValueError("the town's robot has no hand")

    def held(self) -> list[str]:
        return []
