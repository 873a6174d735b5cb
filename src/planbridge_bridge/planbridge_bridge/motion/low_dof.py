"""Requests that MoveIt can meet for an arm with fewer than six joints.

Its solvers want the whole pose, of which such an arm reaches hardly any exactly. So it gets joint goals, and straight
paths as close-set poses that the arm does reach.
"""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Sequence
from itertools import dropwhile, islice
from typing import Any

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError
from planbridge_bridge.motion import requests
from planbridge_bridge.motion.arm_model import ArmModel, Posture
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.inverse_kinematics import FULL_JOINTS, OUT_OF_REACH, InverseKinematics
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.trajectories import end_of
from planbridge_scene.geometry import Pose

MAX_GOALS = 2


def joints_of(tree: Kinematics, config: Config, arm: ArmConfig, at_home: Collection[str]) -> list[str]:
    """Those that move the tool. A lift that `home` does not name is not in the planning group."""
    fixed = tree.above(config.planning_frame)
    driven = [it for it in tree.above(arm.tool_frame) if it.moves and not it.mimics and it not in fixed]
    return [it.name for it in dropwhile(lambda it: it.kind == "prismatic" and it.name not in at_home, driven)]


class LowDofRequests:
    """Solves inverse kinematics in MoveIt's place, for an arm with fewer than six degrees of freedom."""

    def __init__(
        self, config: Config, arm: ArmConfig, backend: Backend, tree: Kinematics, joints: Sequence[str]
    ) -> None:
        assert len(joints) < FULL_JOINTS
        self._config, self._arm, self._backend = config, arm, backend
        self._model = ArmModel(tree, config.planning_frame, arm.tool_frame, {name: [name] for name in joints})

    async def to_pose(self, tool: Pose, load: Pose | None) -> list[Any]:
        """Requests to try in turn."""
        kinematics = await self._kinematics(None, load)
        if not (goals := await asyncio.to_thread(list, islice(kinematics.solutions(tool), MAX_GOALS))):
            raise NoMotionPlanError(OUT_OF_REACH)
        return [requests.to_joints(self._config, self._arm, self._model.positions_at(goal)) for goal in goals]

    async def straight(self, tools: Sequence[Pose], after: Any, load: Pose | None) -> tuple[list[Pose], float]:
        """Poses along the path as far as the arm reaches, and their share of it."""
        kinematics = await self._kinematics(after, load)
        states, whole = await asyncio.to_thread(kinematics.along, tools)
        if len(states) < 2:
            raise NoMotionPlanError(OUT_OF_REACH)
        return [kinematics.pose_at(state) for state in states[1:]], (len(states) - 1) / (whole - 1)

    async def _kinematics(self, after: Any, load: Pose | None) -> InverseKinematics:
        positions = await self._backend.joint_positions() | end_of(after)
        return InverseKinematics(Posture(self._model, positions), self._arm.grasp_point, load)
