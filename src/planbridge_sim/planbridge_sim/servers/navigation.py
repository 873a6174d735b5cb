"""Nav2's `navigate_to_pose`."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from typing import Any

from geometry_msgs.msg import PoseStamped
from lifecycle_msgs.msg import State
from lifecycle_msgs.srv import GetState
from nav2_msgs.action import NavigateToPose
from nav_msgs.msg import Path
from rclpy.node import Node

from planbridge_scene.geometry import Pose
from planbridge_sim.files.robot_file import BaseSpec
from planbridge_sim.messages import fill_pose, read_pose, write_duration, write_time
from planbridge_sim.motion.path_follower import TOLERANCE, PathFollower
from planbridge_sim.motion.roadmap import Roadmap, Spot
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.speed_limit import ControllerSpeed
from planbridge_sim.simulation import Simulation

FAILED_TO_MAKE_PROGRESS, TF_ERROR, GOAL_OUTSIDE_MAP, GOAL_OCCUPIED, NO_VALID_PATH = 105, 202, 204, 206, 208
STOCK_TOLERANCE = (0.25, 0.25)  # of Nav2's goal checker
PATIENCE_SEC = 10.0
MISS = 0.7  # metres short of the goal at which a false success is reported


class NavigateToPoseServer(SteppedActionServer):
    """Serves NavigateToPose: finds a path on the roadmap and drives the base along it."""

    fault_kinds = (*SteppedActionServer.fault_kinds, "block", "miss")

    def __init__(self, node: Node, sim: Simulation, base: BaseSpec) -> None:
        super().__init__(node, sim, base.server, NavigateToPose)
        self._base, self.tolerance = base, TOLERANCE
        self.active_from = time.monotonic() + sim.options.nav2_inactive_sec
        self._feedback = NavigateToPose.Feedback()
        self._feedback.current_pose.header.frame_id = sim.file.frames.map
        self._remaining = self._began = 0.0
        self.speed = ControllerSpeed(node, sim, base.max_speed)
        node.create_service(GetState, "~/get_state", self._tell_state)
        self._plans = node.create_publisher(Path, "plan", 1)

    def accepts(self, request: Any) -> bool:
        return time.monotonic() >= self.active_from

    def failure(self, code: int | None) -> Any:
        result = NavigateToPose.Result()
        if hasattr(result, "error_code"):  # Humble's result is empty
            result.error_code = FAILED_TO_MAKE_PROGRESS if code is None else code % 2**16
        return result

    def give_feedback(self, goal: Goal) -> None:
        feedback, pose = self._feedback, self._feedback.current_pose.pose
        feedback.current_pose.header.stamp = write_time(self.sim.now())
        fill_pose(pose.position, pose.orientation, self.sim.body.base)
        feedback.distance_remaining = self._remaining
        feedback.navigation_time = write_duration(self.sim.body.time - self._began)
        feedback.estimated_time_remaining = write_duration(self._remaining / self.speed.top_speed)
        goal.handle.publish_feedback(feedback)

    def run(self, goal: Goal) -> Steps:
        self._began = self.sim.body.time
        frame = self.sim.frame(goal.request.pose.header.frame_id)
        if frame is None:
            return "abort", self.failure(TF_ERROR)
        target = frame @ read_pose(goal.request.pose.pose)
        # The robot ends where it believes the goal to be, by the error that it has there.
        target = self.sim.misplacement(target.position).inverse() @ self.sim.misplacement() @ target
        x1, y1, x2, y2 = self.sim.body.home.world.bounds
        if not (x1 <= target.position[0] <= x2 and y1 <= target.position[1] <= y2):
            return "abort", self.failure(GOAL_OUTSIDE_MAP)
        return (yield from self.drive(goal, target))

    def drive(self, goal: Goal, target: Pose) -> Steps:
        """To a pose on the map. The docking server comes this way too."""
        try:
            return (yield from self._drive(goal, target))
        finally:
            self.sim.body.drive(0.0, 0.0)

    def reset(self) -> None:
        super().reset()
        self.active_from, self.tolerance = 0.0, TOLERANCE
        self.speed.reset()

    def _tell_state(self, _: Any, response: Any) -> Any:
        response.current_state.label = "active" if self.accepts(None) else "inactive"
        response.current_state.id = getattr(State, f"PRIMARY_STATE_{response.current_state.label.upper()}")
        return response

    def _show(self, way: Iterable[Spot]) -> None:
        if self._plans.get_subscription_count():
            path = Path(header=self._feedback.current_pose.header)
            for x, y in way:
                path.poses.append(stamped := PoseStamped(header=path.header))
                stamped.pose.position.x, stamped.pose.position.y = float(x), float(y)
            self._plans.publish(path)

    def roadmap(self) -> Roadmap:
        return Roadmap([box for _, box in self.sim.body.home.obstacles()], self._base.radius)

    def _drive(self, goal: Goal, target: Pose) -> Steps:
        body, destination = self.sim.body, _spot(target)
        driver, plan, changes, length = None, Roadmap([], 0), -1, math.inf
        nearest, progressed = math.inf, body.time
        while body.time - progressed < PATIENCE_SEC:
            here = _spot(body.base)
            if changes != body.home.rearrangements:
                changes = body.home.rearrangements
                plan = self.roadmap()
                driver = None
            if driver is None:
                if plan.room_at(destination) < min(0, plan.room_at(here) - 1e-3):
                    return "abort", self.failure(GOAL_OCCUPIED)
                if not (way := plan.way(here, destination)):
                    return "abort", self.failure(NO_VALID_PATH)
                driver, nearest = PathFollower(way, target.yaw, self._base.max_turn_rate, self.tolerance), math.inf
                length = driver.remaining(here)
                self._show(way)
            self._remaining = driver.remaining(here)
            if self._remaining < nearest - 0.02:
                nearest, progressed = self._remaining, body.time
            if goal.suffers("block") and self._remaining <= max(length / 2, 0.05):
                break
            velocity = driver.steer(plan, here, body.base.yaw, self.speed.for_this_cycle(), self.sim.step_sec)
            if velocity is None or (goal.suffers("miss") and self._remaining < MISS):
                return "succeed", NavigateToPose.Result()
            body.drive(*velocity)
            yield
        return "abort", self.failure(FAILED_TO_MAKE_PROGRESS)


def _spot(pose: Pose) -> Spot:
    return float(pose.position[0]), float(pose.position[1])
