"""Answers MoveIt's planning requests."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from moveit_msgs.msg import MoveItErrorCodes as Codes
from shape_msgs.msg import SolidPrimitive

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.messages import read_pose
from planbridge_sim.motion.arm_paths import PoseGoal, SimArmPlanner
from planbridge_sim.motion.chain import SerialChain
from planbridge_sim.motion.trajectory import Trajectory
from planbridge_sim.servers.planning_scene import PlanningScene
from planbridge_sim.simulation import Simulation
from planbridge_sim.solids import matrix


class PlanningError(Exception):
    """There is no plan. `code` is the MoveItErrorCodes value to answer with."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class MotionPlanning:
    """One request: a group, a start state and the scene as it is now."""

    def __init__(self, sim: Simulation, scene: PlanningScene, group: str, start_state: Any, seed: int) -> None:
        self._robot, self._group, self._scene = sim.body.robot, group, scene.fork()
        self.positions = dict(sim.body.positions)
        if start_state is not None:
            self._scene.apply_state(start_state)
            given = zip(start_state.joint_state.name, start_state.joint_state.position, strict=False)
            self.positions |= {name: position for name, position in given if name in self.positions}
        if not np.isfinite(list(self.positions.values())).all():
            raise PlanningError(Codes.INVALID_ROBOT_STATE, "the start state is not finite")
        if not self._robot.groups.get(group):
            raise PlanningError(Codes.INVALID_GROUP_NAME, f"there is no group '{group}'")
        tools = [arm.tool_frame for arm in self._robot.file.arms if arm.group == group]
        for joint in (joint for tool in tools for joint in self._robot.urdf.joints_above(tool)):
            if joint.mimics and joint.mimics[0] in self._robot.groups[group]:
                why = f"the simulated MoveIt cannot plan for the mimic joint '{joint.name}'; set `moveit.backend: none`"
                raise PlanningError(Codes.INVALID_GROUP_NAME, why)
        try:
            self._chain = SerialChain(self._robot.urdf, self._robot.groups[group], self.positions)
        except ValueError as error:
            raise PlanningError(Codes.INVALID_GROUP_NAME, f"group '{group}': {error}") from None
        random = np.random.default_rng([sim.options.seed, seed])
        self._paths = SimArmPlanner(self._chain, self._scene.collisions(self._chain), random)

    def to_goal(self, request: Any) -> Trajectory:
        limits = request.path_constraints
        if limits.joint_constraints or limits.position_constraints or limits.orientation_constraints:
            raise PlanningError(Codes.PLANNING_FAILED, "the simulator does not plan with path constraints")
        if not request.goal_constraints:
            raise PlanningError(Codes.INVALID_GOAL_CONSTRAINTS, "there is no goal")
        if contact := self._paths.collisions.contact(self._chain.start):
            raise PlanningError(Codes.START_STATE_IN_COLLISION, f"at the start, {contact}")
        goals = next((states for goal in request.goal_constraints for states in self._states_for(goal)), None)
        if goals is None:
            raise PlanningError(Codes.FAILURE, "no state meets the goal without a collision")
        if (path := self._paths.path_to(goals)) is None:
            raise PlanningError(Codes.FAILURE, "no path to the goal was found")
        return self._timed(path, request)

    def straight(self, request: Any, share: float) -> tuple[Trajectory, float]:
        """With a `share` below 1, only that much of the path is given."""
        if not request.max_step > 1e-9 or not request.waypoints:
            raise PlanningError(Codes.FAILURE, "a straight path needs waypoints and a positive max_step")
        frame, mount = (
            self._locate(request.header),
            self._mount(request.link_name or self._robot.tips.get(self._group, "")),
        )
        waypoints = [frame @ matrix(read_pose(waypoint)) for waypoint in request.waypoints]
        path, fraction = self._paths.straight(mount, waypoints, request.max_step, request.avoid_collisions)
        steps = int((len(path) - 1) * share)
        return self._timed(path[: steps + 1], request), fraction * steps / max(len(path) - 1, 1)

    def _states_for(self, goal: Any) -> Iterator[Array]:
        chain = self._chain
        if goal.position_constraints:
            yield from self._paths.states_for(self._pose_goal(goal))
            return
        wanted = {constraint.joint_name: constraint.position for constraint in goal.joint_constraints}
        if not wanted.keys() & set(chain.names) or not np.isfinite(list(wanted.values())).all():
            raise PlanningError(Codes.INVALID_GOAL_CONSTRAINTS, "the goal has no position and no joint of the group")
        # MoveIt, too, brings a joint goal within the limits instead of refusing it.
        state = np.clip([wanted.get(name, self.positions[name]) for name in chain.names], chain.lower, chain.upper)
        if self._paths.collisions.free(state[None])[0]:
            yield state[None]

    def _pose_goal(self, goal: Any) -> PoseGoal:
        position = goal.position_constraints[0]
        region, offset = position.constraint_region, position.target_point_offset
        if not region.primitives or not region.primitive_poses or not region.primitives[0].dimensions:
            raise PlanningError(Codes.INVALID_GOAL_CONSTRAINTS, "the position constraint has no region")
        mount = self._mount(position.link_name) @ matrix(Pose.at(offset.x, offset.y, offset.z))
        target = self._locate(position.header) @ matrix(read_pose(region.primitive_poses[0]))
        shape = region.primitives[0]
        inner_radius = min(shape.dimensions) * (1 if shape.type == SolidPrimitive.SPHERE else 0.5)
        position_slack = np.full(3, inner_radius / math.sqrt(3))
        if not goal.orientation_constraints:
            target[:3, :3] = (self._chain.frames(self._chain.start[None])[-1, 0] @ mount)[:3, :3]
            return PoseGoal(mount, target, position_slack, np.full(3, math.pi))
        turn = goal.orientation_constraints[0]
        q = turn.orientation
        wanted = self._locate(turn.header) @ matrix(Pose.from_quaternion((0, 0, 0), (q.x, q.y, q.z, q.w)))
        target[:3, :3] = (wanted @ np.linalg.inv(self._mount(turn.link_name)) @ mount)[:3, :3]
        slack = [turn.absolute_x_axis_tolerance, turn.absolute_y_axis_tolerance, turn.absolute_z_axis_tolerance]
        return PoseGoal(mount, target, position_slack, np.minimum(np.abs(slack), math.pi))

    def _mount(self, link: str) -> Array:
        if (mount := self._chain.mount_at_end(link)) is None:
            raise PlanningError(Codes.INVALID_LINK_NAME, f"'{link}' is no link at the end of group '{self._group}'")
        return mount

    def _locate(self, header: Any) -> Array:
        try:
            return self._scene.locate(header.frame_id)
        except LookupError as error:
            raise PlanningError(Codes.FRAME_TRANSFORM_FAILURE, str(error)) from None

    def _timed(self, path: Array, request: Any) -> Trajectory:
        # A scaling of 0 means full speed. Humble's request for a straight path has no scaling.
        given = (getattr(request, f"max_{kind}_scaling_factor", 0) for kind in ("velocity", "acceleration"))
        speed, acceleration = (max(share, 1e-3) if 0 < share <= 1 else 1.0 for share in given)
        limits = np.array([self._robot.urdf.joints[name].velocity for name in self._chain.names])
        return Trajectory.along(self._chain.names, path, limits, speed, acceleration)
