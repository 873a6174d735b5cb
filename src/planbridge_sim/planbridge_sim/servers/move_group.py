"""MoveIt's `move_group`. As on Humble, a cancel request stops nothing; `stop` on the event topic does."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

from control_msgs.action import FollowJointTrajectory
from moveit_msgs.action import ExecuteTrajectory, MoveGroup
from moveit_msgs.msg import MoveItErrorCodes as Codes
from moveit_msgs.srv import ApplyPlanningScene, GetCartesianPath, GetPlanningScene
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import String

from planbridge_scene.escapes import inert
from planbridge_sim.faults import Fault
from planbridge_sim.motion.trajectory import Trajectory
from planbridge_sim.servers.arm_controller import follow, read_trajectory, write_trajectory
from planbridge_sim.servers.goal_server import Goal, SteppedActionServer, Steps
from planbridge_sim.servers.motion_planning import MotionPlanning, PlanningError
from planbridge_sim.servers.planning_scene import PlanningScene
from planbridge_sim.servers.server import Server, ServiceServer
from planbridge_sim.simulation import Simulation

START_TOLERANCE = 0.01


class _Executing(SteppedActionServer):
    fault_kinds = (*SteppedActionServer.fault_kinds, "miss")
    heeds_cancel = False

    def __init__(self, node: Node, sim: Simulation, name: str, action_type: Any) -> None:
        super().__init__(node, sim, name, action_type)
        self._cut_short: tuple[Goal, Trajectory] | None = None  # with what was left of its trajectory
        self._handing_over: Future | None = None
        self.on_orphan: Callable[[Trajectory], Future | None] = lambda _: None

    def failure(self, code: int | None) -> Any:
        return self.type.Result(error_code=Codes(val=Codes.CONTROL_FAILED if code is None else code))

    def interruption(self) -> Any:
        return self.failure(Codes.PREEMPTED)

    def reset(self) -> None:
        super().reset()
        self._handing_over = None

    def _get_ready_to_die(self) -> bool:
        """The controller must have the rest before anybody sees the death, or a cancel would come too early."""
        goal = self.goal
        self._end_in_silence()
        if self._cut_short and self._cut_short[0] is goal:
            self._handing_over = self.on_orphan(self._cut_short[1])
        return not self._handing_over or bool(self._handing_over.done())

    def _execute(self, goal: Goal, trajectory: Trajectory, result: Any) -> Steps:
        began = self.sim.body.time
        try:
            arrived = yield from follow(self.sim, trajectory, 0.5 if goal.suffers("miss") else 1.0)
        except GeneratorExit:  # the arm halts here, which may be long before the server is gone
            self._cut_short = goal, trajectory.after(self.sim.body.time - began)
            raise
        result.error_code.val = Codes.SUCCESS if arrived else Codes.CONTROL_FAILED
        return "succeed" if arrived else "abort", result


class MoveActionServer(_Executing):
    """`move_action`: plans in a copy of the planning scene, and executes unless told only to plan."""

    def __init__(self, node: Node, sim: Simulation, scene: PlanningScene) -> None:
        super().__init__(node, sim, sim.file.moveit.move, MoveGroup)
        self._scene = scene

    def run(self, goal: Goal) -> Steps:
        request, options, began = goal.request.request, goal.request.planning_options, time.monotonic()
        scene = self._scene.fork()
        options.planning_scene_diff.is_diff = True
        scene.apply(options.planning_scene_diff)
        start_state = request.start_state if options.plan_only else None  # what is executed starts where the arm is
        try:
            planning = MotionPlanning(self.sim, scene, request.group_name, start_state, self.received)
            trajectory = planning.to_goal(request)
        except PlanningError as error:
            if error.code == Codes.INVALID_GROUP_NAME:  # a fault of the set-up, which no other try will mend
                self.node.get_logger().error(inert(f"{self.name}: {error}"), once=True)
            self.node.get_logger().debug(inert(f"{self.name}: {error}"))
            return "abort", self.failure(Codes.FAILURE if options.plan_only else error.code)
        result = MoveGroup.Result(error_code=Codes(val=Codes.SUCCESS), planning_time=time.monotonic() - began)
        result.trajectory_start = scene.robot_state(planning.positions)
        result.planned_trajectory.joint_trajectory = write_trajectory(trajectory)
        if options.plan_only:
            return "succeed", result
        return (yield from self._execute(goal, trajectory, result))


class ExecuteTrajectoryServer(_Executing):
    """`execute_trajectory`, which fails a trajectory that does not start where the arm is."""

    single_minded = True

    def __init__(self, node: Node, sim: Simulation) -> None:
        super().__init__(node, sim, sim.file.moveit.execute, ExecuteTrajectory)

    def run(self, goal: Goal) -> Steps:
        message, body = goal.request.trajectory.joint_trajectory, self.sim.body
        trajectory = read_trajectory(message, body)
        for name, position in zip(message.joint_names, message.points[0].positions, strict=True):
            if abs(position - body.positions[name]) > START_TOLERANCE:
                raise ValueError(f"the trajectory starts with {name} at {position:.3f}, not {body.positions[name]:.3f}")
        return (yield from self._execute(goal, trajectory, ExecuteTrajectory.Result()))


class MoveGroupStandIn:
    """The actions, services and parameters of `move_group`, around one planning scene."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        self._node, self._sim, names = node, sim, sim.file.moveit
        node.declare_parameter("robot_description", sim.body.robot.urdf_text)
        node.declare_parameter("robot_description_semantic", sim.body.robot.srdf_text)
        self.scene = PlanningScene(sim)
        self._actions = [MoveActionServer(node, sim, self.scene), ExecuteTrajectoryServer(node, sim)]
        self.servers: list[Server] = [
            *self._actions,
            ServiceServer(node, sim, names.cartesian_path, GetCartesianPath, self._straight_path, ("partial",)),
            ServiceServer(node, sim, names.apply_scene, ApplyPlanningScene, self._apply_scene),
            ServiceServer(node, sim, names.get_scene, GetPlanningScene, self._get_scene),
        ]
        node.create_subscription(String, names.event_topic, self._hear_event, 100)
        groups = sim.body.robot.groups
        self._controllers = {
            frozenset(groups[arm.group]): ActionClient(node, FollowJointTrajectory, arm.trajectory_server)
            for arm in sim.file.arms
        }
        for action in self._actions:
            action.on_orphan = self._leave_to_controller

    def _leave_to_controller(self, rest: Trajectory) -> Future | None:
        """The real move_group has given the whole trajectory to the controller, which goes on when it dies."""
        controller = self._controllers.get(frozenset(rest.names))
        if not (controller and controller.server_is_ready()):
            return None
        return controller.send_goal_async(FollowJointTrajectory.Goal(trajectory=write_trajectory(rest)))

    def _hear_event(self, event: Any) -> None:
        for action in self._actions:
            # A stop that comes while a goal is still being planned is lost.
            if event.data == "stop" and action.goal and action.goal.begun:
                action.goal.stopped = True

    def _straight_path(self, request: Any, fault: Fault | None) -> Any:
        response = GetCartesianPath.Response()
        try:
            planning = MotionPlanning(self._sim, self.scene, request.group_name, request.start_state, 0)
            trajectory, response.fraction = planning.straight(request, 0.5 if fault and fault.kind == "partial" else 1)
        except (PlanningError, ValueError) as error:
            self._node.get_logger().error(inert(f"{self._sim.file.moveit.cartesian_path}: {error}"))
            response.error_code.val = error.code if isinstance(error, PlanningError) else Codes.FAILURE
            return response
        # Despite its name, MoveIt leaves the last state here.
        response.start_state = self.scene.robot_state(planning.positions | trajectory.at(math.inf))
        response.solution.joint_trajectory = write_trajectory(trajectory)
        response.error_code.val = Codes.SUCCESS  # whatever the fraction
        return response

    def _apply_scene(self, request: Any, _: Fault | None) -> Any:
        return ApplyPlanningScene.Response(success=self.scene.apply(request.scene))

    def _get_scene(self, request: Any, _: Fault | None) -> Any:
        return GetPlanningScene.Response(scene=self.scene.describe(request.components.components))
