"""Answers the requests that would go to MoveIt."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from typing import Any

import numpy as np
from moveit_msgs.msg import MoveItErrorCodes, RobotTrajectory

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.arm_model import ArmModelError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.direct.execution import Execution, trajectory_message
from planbridge_bridge.motion.direct.joint_states import JointStates
from planbridge_bridge.motion.direct.planner import ArmPlanner, MotionProblem
from planbridge_bridge.motion.direct.scene import CollisionScene
from planbridge_bridge.motion.direct.shapes import Boxes, link_shapes
from planbridge_bridge.motion.direct.timing import timed
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.requests import goal_pose_of, group_of
from planbridge_bridge.motion.robot_description import UrdfSource
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.geometry_messages import pose_from
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_scene.geometry import Array


@dataclass(frozen=True)
class StraightPath:
    """As the response to GetCartesianPath, and with what ends the path."""

    error_code: Any
    fraction: float
    solution: Any
    trouble: str


def read_robot(config: Config, urdf: str) -> tuple[Kinematics, dict[str, Boxes]]:
    """It reads the meshes. Raises ArmModelError."""
    if not (tree := Kinematics(urdf)).links:
        raise ArmModelError("the URDF cannot be read, or has no joints; a xacro file must be expanded first")
    return tree, link_shapes(urdf, config.urdf.parent if config.urdf else None)


class DirectBackend(Backend):
    """The back end for `moveit.backend: none`.

    Where there is no motion it raises NoMotionPlanError, which says why. Its trajectories are of the URDF's joints.
    """

    def __init__(self, clients: Clients, config: Config, sensors: Sensors, source: UrdfSource) -> None:
        self._config, self._source, self._scene = config, source, CollisionScene()
        self._joints = JointStates(sensors, config.perception.joint_states, config.servers.wait_sec)
        self._executions = {
            name: Execution(clients, arm, self._joints, config.moveit.timeout_sec, config.servers.stop_sec)
            for name, arm in config.arms.items()
        }
        self._by_group = {group_of(arm): name for name, arm in config.arms.items()}
        self._planners: dict[str, ArmPlanner] = {}

    async def srdf(self) -> str:
        return ""

    async def urdf(self) -> str:
        return self._source.text

    async def plan(self, request: Any) -> tuple[int, Any]:
        arm, problem = await self._problem(request)
        (goal,) = request.goal_constraints
        if goal.joint_constraints:
            path = await asyncio.to_thread(
                problem.to_joints, {joint.joint_name: joint.position for joint in goal.joint_constraints}
            )
        else:
            path = await asyncio.to_thread(problem.to_pose, goal_pose_of(request))
        return MoveItErrorCodes.SUCCESS, _trajectory(arm, path, request)

    async def plan_straight(self, request: Any) -> Any:
        arm, problem = await self._problem(request)
        path, fraction, trouble = await asyncio.to_thread(problem.straight, list(map(pose_from, request.waypoints)))
        return StraightPath(
            MoveItErrorCodes(val=MoveItErrorCodes.SUCCESS), fraction, _trajectory(arm, path, request), trouble
        )

    async def execute(self, trajectory: Any) -> int:
        names, points = list(trajectory.joint_trajectory.joint_names), trajectory.joint_trajectory.points
        name, model = next((name, it.model) for name, it in self._planners.items() if list(it.model.shares) == names)
        times = np.array([point.time_from_start.sec + point.time_from_start.nanosec / 1e9 for point in points])
        states = np.array([model.state_in(dict(zip(names, point.positions, strict=True))) for point in points])
        await self._executions[name].follow(model, times, states)
        return int(MoveItErrorCodes.SUCCESS)

    async def scene(self) -> Any:
        arms = (await self._arms()).values()
        positions, scene = (
            await self._joints.fresh([name for it in arms for name in it.model.placed_by]),
            self._scene.names(),
        )
        scene.robot_state.joint_state.name = list(positions)
        scene.robot_state.joint_state.position = list(positions.values())
        return scene

    async def apply(self, diff: Any) -> bool:
        self._scene.apply(diff)
        return True

    async def _arms(self) -> dict[str, ArmPlanner]:
        if not self._planners:
            tree, shapes = await asyncio.to_thread(read_robot, self._config, await self._source.awaited())
            self._planners = {name: ArmPlanner(self._config, name, tree, shapes) for name in self._config.arms}
        return self._planners

    async def _problem(self, request: Any) -> tuple[ArmPlanner, MotionProblem]:
        arm, given = (await self._arms())[self._by_group[request.group_name]], request.start_state.joint_state
        positions = await self._joints.fresh(arm.model.placed_by) | dict(zip(given.name, given.position, strict=True))
        return arm, MotionProblem(arm, positions, self._scene.loads, self._scene.obstacles)


def _trajectory(arm: ArmPlanner, path: Array, request: Any) -> Any:
    """Humble's request for a straight path has no speed. The arm slows that path down itself."""
    times, states = timed(path, arm.speeds * getattr(request, "max_velocity_scaling_factor", 1.0))
    positions = np.array([list(arm.model.positions_at(state).values()) for state in states])
    return RobotTrajectory(joint_trajectory=trajectory_message(list(arm.model.shares), times, positions))
