"""What the servers and publishers of one simulated robot share."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from planbridge_scene.geometry import Pose
from planbridge_sim.faults import Faults
from planbridge_sim.options import Options
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.intrusion import Intrusion


class Simulation:
    def __init__(self, body: Body, world_path: Path, options: Options, use_sim_time: bool) -> None:
        self.body, self.world_path, self.options, self.use_sim_time = body, world_path, options, use_sim_time
        self.file = body.robot.file
        self.faults = Faults(options)
        self.speed = options.speed
        self.step_sec = 0.01  # how much simulated time passes before running goals are stepped again
        self.wake: Callable[[], None] = lambda: None  # to be called before anything starts to move
        self.clock_offset = 0.0
        self.topics: set[str] = set()
        self.silenced: set[str] = set()
        self.speech: deque[str] = deque(maxlen=1000)
        self.intrusion: Intrusion | None = None
        start = body.home.world.start
        self.odom = Pose.at(*start.at, 0, math.radians(start.facing_deg))

    @property
    def pace(self) -> float:
        """`speed`, but real time while a person is in the arm's way: nobody can react faster than in real time."""
        return min(self.speed, 1.0) if self.intrusion and self.intrusion.state == "in the way" else self.speed

    def now(self) -> float:
        return self.body.time + self.clock_offset if self.use_sim_time else time.time()

    def frame(self, name: str) -> Pose | None:
        """Any frame of the TF tree, on the map."""
        if name in self.body.robot.urdf.links:
            return self.body.pose_of(name)
        return {self.file.frames.map: Pose(), self.file.frames.odom: self.odom}.get(name)
