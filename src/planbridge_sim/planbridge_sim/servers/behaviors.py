"""Nav2's `drive_on_heading`, `backup` and `spin`, with the behaviour server's default settings."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Generator
from typing import Any, ClassVar

from nav2_msgs import action
from rclpy.node import Node

from planbridge_scene.geometry import wrap_angle
from planbridge_sim.messages import read_seconds
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.navigation import NavigateToPoseServer
from planbridge_sim.simulation import Simulation

CYCLE_SEC, SIMULATE_AHEAD_SEC = 0.1, 2.0
MIN_TURN_RATE, MAX_TURN_RATE, TURN_ACCELERATION = 0.4, 1.0, 3.2

Velocities = Generator[tuple[float, float], None, str | None]  # one for each cycle, and then the name of an error


class _Behavior(SteppedActionServer):
    """It checks its progress once in a cycle, so it overshoots. It knows nothing of `speed_limit`."""

    fault_kinds = (*SteppedActionServer.fault_kinds, "miss")
    names: ClassVar[tuple[str, str]]  # of the server and of its type

    def __init__(self, node: Node, sim: Simulation, navigation: NavigateToPoseServer) -> None:
        super().__init__(node, sim, self.names[0], getattr(action, self.names[1]))
        self._navigation = navigation

    @abstractmethod
    def cycles(self, request: Any, share: float) -> Velocities:
        """With a `share` below 1 it ends early."""

    def accepts(self, request: Any) -> bool:
        return self._navigation.accepts(request)

    def failure(self, code: int | None) -> Any:
        return self._result("COLLISION_AHEAD", code)

    def run(self, goal: Goal) -> Steps:
        body, allowance = self.sim.body, read_seconds(goal.request.time_allowance)
        began, cycles = body.time, self.cycles(goal.request, 0.4 if goal.suffers("miss") else 1.0)
        try:
            while not 0 < allowance < body.time - began:
                self.sim.drive_within_limits(*next(cycles))
                cycle_began = body.time
                while body.time - cycle_began < CYCLE_SEC - self.sim.step_sec / 2:
                    yield
            return "abort", self._result("TIMEOUT")
        except StopIteration as end:
            return ("abort", self._result(end.value)) if end.value else ("succeed", self.type.Result())
        finally:
            body.drive(0.0, 0.0)

    def _result(self, error: str, code: int | None = None) -> Any:
        result = self.type.Result()
        if hasattr(result, "error_code"):  # Humble has no codes
            result.error_code = getattr(result, error) if code is None else code % 2**16
        return result


class DriveOnHeading(_Behavior):
    """Drives straight for a distance. A target off the x axis, or against the speed's sign, is invalid."""

    names = ("drive_on_heading", "DriveOnHeading")

    def cycles(self, request: Any, share: float) -> Velocities:
        distance, speed = self._signed(request.target.x, request.speed)
        if request.target.y or request.target.z or (distance > 0) != (speed > 0):
            return "INVALID_INPUT"
        body = self.sim.body
        start = body.base.position
        while (left := abs(distance) * share - math.dist(body.base.position, start)) > 0:
            x, y, _ = body.base.apply((math.copysign(min(abs(speed) * SIMULATE_AHEAD_SEC, left), speed), 0, 0))
            if self._navigation.roadmap().room_along(tuple(body.base.position[:2]), (x, y)) < 0:
                return "COLLISION_AHEAD"
            yield speed, 0.0
        return None

    def _signed(self, distance: float, speed: float) -> tuple[float, float]:
        return distance, speed


class BackUp(DriveOnHeading):
    """Drives straight backwards, whatever the signs in the request."""

    names = ("backup", "BackUp")

    def _signed(self, distance: float, speed: float) -> tuple[float, float]:
        return -abs(distance), -abs(speed)


class Spin(_Behavior):
    """Turns on the spot by an angle, slowing down towards its end."""

    names = ("spin", "Spin")

    def cycles(self, request: Any, share: float) -> Velocities:
        body, turned = self.sim.body, 0.0
        while (left := abs(request.target_yaw) * share - abs(turned)) >= 1e-6:
            yaw, rate = body.base.yaw, min(max(math.sqrt(2 * TURN_ACCELERATION * left), MIN_TURN_RATE), MAX_TURN_RATE)
            yield 0.0, math.copysign(rate, request.target_yaw)
            turned += wrap_angle(body.base.yaw - yaw)
        return None
