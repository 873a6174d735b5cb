"""Nav2's docking server, and the Create 3's `dock` and `undock`."""

from __future__ import annotations

import importlib
import math
from collections.abc import Generator
from typing import Any

from rclpy.node import Node

from planbridge_scene.geometry import Pose, wrap_angle
from planbridge_sim.messages import read_pose
from planbridge_sim.motion.path_follower import PathFollower
from planbridge_sim.motion.roadmap import Roadmap
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.navigation import NavigateToPoseServer
from planbridge_sim.simulation import Simulation

SPEED, TURN_RATE = 0.15, math.pi / 4  # whatever `speed_limit` says
DOCK_ID = "home_dock"
STAGING_OFFSET, PRESTAGING_TOLERANCE, DETECTED_WITHIN = 0.7, 0.5, 0.3
CREATE_APPROACH, CREATE_BACKS_OFF = 0.5, 0.4

Motion = Generator[None, None, None]


def docking_servers(node: Node, sim: Simulation, navigation: NavigateToPoseServer) -> list[SteppedActionServer]:
    """None where this ROS lacks their interfaces, as Humble's Nav2 does."""
    if not (sim.file.base and sim.file.base.docking and sim.dock):
        return []
    package, servers = _SERVERS[sim.file.base.docking]
    try:
        types = importlib.import_module(f"{package}.action")
        return [kind(node, sim, name, getattr(types, kind.action), navigation) for name, kind in servers.items()]
    except (ImportError, AttributeError):
        node.get_logger().warning(f"the robot cannot dock, since this ROS has no actions for it in {package}")
        return []


class _Docking(SteppedActionServer):
    action: str  # the name of its type

    fault_kinds = (*SteppedActionServer.fault_kinds, "miss")

    def __init__(
        self, node: Node, sim: Simulation, name: str, action_type: Any, navigation: NavigateToPoseServer
    ) -> None:
        super().__init__(node, sim, name, action_type)
        assert sim.dock
        self._navigation, self._dock = navigation, sim.dock

    def _approach(self, goal: Goal, lined_up_at: float) -> Motion:
        """A goal that misses ends where the straight part begins."""
        body, floor = self.sim.body, Roadmap([], 0)
        away = min(math.dist(body.base.position, self._dock.position), lined_up_at)
        try:
            for offset in (away, *([] if goal.suffers("miss") else [0.0])):
                x, y, _ = self._dock.apply((-offset, 0, 0))
                driver = PathFollower([(x, y)], self._dock.yaw, TURN_RATE)
                while velocity := driver.steer(
                    floor, tuple(body.base.position[:2]), body.base.yaw, SPEED, self.sim.step_sec
                ):
                    body.drive(*velocity)
                    yield
        finally:
            body.drive(0.0, 0.0)

    def _back_off(self, goal: Goal, distance: float, turn: float = 0.0) -> Motion:
        body, start = self.sim.body, self.sim.body.base
        try:
            while not goal.suffers("miss") and math.dist(body.base.position, start.position) < distance:
                body.drive(-SPEED, 0.0)
                yield
            while not goal.suffers("miss") and abs(wrap_angle(start.yaw + turn - body.base.yaw)) > 0.05:
                body.drive(0.0, TURN_RATE)
                yield
        finally:
            body.drive(0.0, 0.0)


class _Nav2Docking(_Docking):
    """A default result says `success`, also that of a goal that was aborted."""

    def accepts(self, request: Any) -> bool:
        return self._navigation.accepts(request)

    def failure(self, code: int | None) -> Any:
        code = self.type.Result.FAILED_TO_CONTROL if code is None else code % 2**16
        return self.type.Result(success=False, error_code=code)


class DockRobotServer(_Nav2Docking):
    """Nav2's DockRobot: drives onto the dock that the goal names by id or by pose."""

    action = "DockRobot"

    def run(self, goal: Goal) -> Steps:
        request, codes, sim = goal.request, self.type.Result, self.sim
        if request.use_dock_id and request.dock_id != DOCK_ID:
            return "abort", self.failure(codes.DOCK_NOT_IN_DB)
        if (frame := Pose() if request.use_dock_id else sim.frame(request.dock_pose.header.frame_id)) is None:
            return "abort", self.failure(codes.UNKNOWN)
        if sim.battery.is_docked:
            return "succeed", codes()
        expected = self._dock if request.use_dock_id else frame @ read_pose(request.dock_pose.pose)
        staging = expected @ Pose.at(-STAGING_OFFSET, 0)
        is_far = math.dist(staging.position, sim.body.base.position) >= PRESTAGING_TOLERANCE
        if request.navigate_to_staging_pose and is_far:
            status, _ = yield from self._navigation.drive(Goal(None, None), staging)
            if status != "succeed":
                return "abort", self.failure(codes.FAILED_TO_STAGE)
        if math.dist(expected.position, self._dock.position) > DETECTED_WITHIN or not sim.sees_dock():
            return "abort", self.failure(codes.FAILED_TO_DETECT_DOCK)
        yield from self._approach(goal, STAGING_OFFSET)
        return "succeed", codes()  # by default it goes by the pose, and does not ask the battery


class UndockRobotServer(_Nav2Docking):
    """Nav2's UndockRobot: backs off to the staging pose, and aborts if the robot is not docked."""

    action = "UndockRobot"

    def run(self, goal: Goal) -> Steps:
        if not self.sim.battery.is_docked:
            return "abort", self.type.Result()
        yield from self._back_off(goal, STAGING_OFFSET)
        return "succeed", self.type.Result()


class Create3DockServer(_Docking):
    """The Create 3's Dock, which rejects a goal unless the robot is off the dock and sees it."""

    action = "Dock"

    def accepts(self, request: Any) -> bool:
        return not self.goal and not self.sim.battery.is_docked and self.sim.sees_dock()

    def run(self, goal: Goal) -> Steps:
        yield from self._approach(goal, CREATE_APPROACH)
        return "succeed", self.type.Result(is_docked=True)


class Create3UndockServer(_Docking):
    """The Create 3's Undock: backs off and turns round. It rejects a goal unless the robot is docked."""

    action = "Undock"

    def accepts(self, request: Any) -> bool:
        return not self.goal and self.sim.battery.is_docked

    def run(self, goal: Goal) -> Steps:
        yield from self._back_off(goal, CREATE_BACKS_OFF, math.pi)
        return "succeed", self.type.Result(is_docked=False)


_SERVERS: dict[str, tuple[str, dict[str, type[_Docking]]]] = {
    "nav2": ("nav2_msgs", {"dock_robot": DockRobotServer, "undock_robot": UndockRobotServer}),
    "create3": ("irobot_create_msgs", {"dock": Create3DockServer, "undock": Create3UndockServer}),
}
