"""What the servers and publishers of one simulated robot share."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.faults import Faults
from planbridge_sim.options import Options
from planbridge_sim.physics.battery import SimBattery
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.intrusion import Intrusion

WALKING_PACE = 4.0
ERROR_TURNS_IN = 5.0  # metres
DOCK_SEEN_WITHIN, DOCK_SEEN_ASIDE = 1.5, math.radians(50)


class Simulation:
    """One robot's body, with its clock, its faults and its options."""

    def __init__(self, body: Body, world_path: Path, options: Options, use_sim_time: bool) -> None:
        self.body, self.world_path, self.options, self.use_sim_time = body, world_path, options, use_sim_time
        self.file = body.robot.file
        self.faults = Faults(options)
        self.speed = options.speed
        self.step_sec = 0.01  # how much simulated time passes before running goals are stepped again
        self.wake: Callable[[], None] = lambda: None  # to be called before anything starts to move
        self.clock_offset = 0.0
        self.moved_sec = 0.0  # the simulated time in which the base or a joint has moved
        self.topics: set[str] = set()
        self.silenced: set[str] = set()
        self.speech: deque[str] = deque(maxlen=1000)
        self.intrusion: Intrusion | None = None
        self.has_walkers = False
        self.gripper_quirk: str | None = None  # how a goal ends whose fingers have met a thing
        self.battery = SimBattery(body)
        start, dock = body.home.world.start, body.home.world.dock
        self.dock = Pose.at(*dock.at, 0, math.radians(dock.facing_deg)) if dock else None
        self.odom = Pose.at(*start.at, 0, math.radians(start.facing_deg))

    @property
    def pace(self) -> float:
        """`speed`, but less while a person is in the arm's way or walks: the robot's reactions take real time."""
        if self.intrusion and self.intrusion.state == "in the way":
            return min(self.speed, self.intrusion.pace)
        return min(self.speed, WALKING_PACE) if self.has_walkers else self.speed

    def drive_within_limits(self, speed: float, turn_rate: float) -> None:
        """As the base's controller takes a command."""
        if base := self.file.base:
            self.body.drive(
                min(max(speed, -base.max_speed), base.max_speed),
                min(max(turn_rate, -base.max_turn_rate), base.max_turn_rate),
            )

    def sees_dock(self) -> bool:
        """Whether the robot is in front of the dock, and near enough to find its way onto it."""
        if not self.dock:
            return False
        x, y, _ = self.dock.inverse().apply(self.body.base.position)
        return math.hypot(x, y) < DOCK_SEEN_WITHIN and abs(math.atan2(y, 0.2 - x)) < DOCK_SEEN_ASIDE

    def now(self) -> float:
        return self.body.time + self.clock_offset if self.use_sim_time else time.time()

    def frame(self, name: str) -> Pose | None:
        """Any frame of the TF tree, on the map."""
        if name in self.body.robot.urdf.links:
            return self.body.pose_of(name)
        return {self.file.frames.map: self.misplacement().inverse(), self.file.frames.odom: self.odom}.get(name)

    def misplacement(self, where: Array | None = None) -> Pose:
        """From where the base is to where TF says. As a particle filter's, the error turns as the robot drives."""
        if not (self.options.localisation_error and self.file.base):
            return Pose()
        x, y, _ = self.body.base.position if where is None else where
        direction = self.options.seed + math.tau * (x + 0.7 * y) / ERROR_TURNS_IN
        return Pose.at(*(self.options.localisation_error * part(direction) for part in (math.cos, math.sin)))
