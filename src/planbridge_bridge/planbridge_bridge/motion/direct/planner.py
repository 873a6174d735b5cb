"""Plans the motions of one arm. It does no I/O, and so runs on any thread."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError
from planbridge_bridge.motion.arm_model import ArmModel, ArmModelError, Posture
from planbridge_bridge.motion.direct.collisions import CollisionBody, CollisionChecker, solids_of
from planbridge_bridge.motion.direct.paths import search
from planbridge_bridge.motion.direct.shapes import Boxes
from planbridge_bridge.motion.inverse_kinematics import OUT_OF_REACH, InverseKinematics
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_scene.geometry import Array, Pose

MAX_GOALS = 4


class ArmPlanner:
    """The built-in motion planner for one arm. Raises ArmModelError if the file does not fit the URDF."""

    def __init__(self, config: Config, name: str, tree: Kinematics, shapes: Mapping[str, Boxes]) -> None:
        self.settings = settings = config.arms[name]
        assert not isinstance(settings.home, str)
        commanded = {joint: settings.telescopes.get(joint, [joint]) for joint in settings.home}
        self.model = model = ArmModel(tree, config.planning_frame, settings.tool_frame, commanded)
        self.home = np.array(list(settings.home.values()), dtype=float)
        self.speeds = np.minimum(model.speeds, [settings.max_speeds.get(joint, np.inf) for joint in model.names])
        self.links, self.planning_sec = solids_of(shapes), config.moveit.planning_time_sec
        for joint, home, lower, upper, speed in zip(
            model.names, self.home, model.lower, model.upper, self.speeds, strict=True
        ):
            if not lower <= home <= upper:
                raise ArmModelError(f"`home` puts '{joint}' beyond its limits, which are {lower:g} and {upper:g}")
            if not np.isfinite(speed):
                raise ArmModelError(f"the URDF has no velocity limit for '{joint}'; give one in `max_speeds`")
        if not any(model.movers_of(link) for link in shapes):
            raise ArmModelError("the URDF has no collision shapes for the arm, so nothing could be avoided")


class MotionProblem:
    """An arm where its joints now are, among obstacles. A path is rows of states, and begins there."""

    def __init__(
        self,
        arm: ArmPlanner,
        positions: Mapping[str, float],
        loads: Sequence[CollisionBody],
        obstacles: Sequence[CollisionBody],
    ) -> None:
        self._arm, self._posture = arm, Posture(arm.model, positions)
        load = next((Pose(it.boxes.hull[0][:3, 3]) for it in loads if it.link == arm.model.tool), None)
        self._kinematics = InverseKinematics(self._posture, arm.settings.grasp_point, load)
        self._robot, self._obstacles = [*arm.links, *loads], obstacles

    def to_pose(self, tool: Pose) -> Array:
        return self._to_any(islice(self._kinematics.solutions(tool), MAX_GOALS))

    def to_joints(self, positions: Mapping[str, float]) -> Array:
        """Those that are not named stay."""
        names, start = self._arm.model.names, self._posture.start
        goal = np.array([positions.get(name, now) for name, now in zip(names, start, strict=True)])
        if (goal < self._arm.model.lower).any() or (goal > self._arm.model.upper).any():
            raise NoMotionPlanError("the goal is beyond a joint's limits")
        return self._to_any(iter([goal]))

    def straight(self, tools: Sequence[Pose]) -> tuple[Array, float, str]:
        """The part of the path that can be followed, its share of the whole, and what is wrong with the rest."""
        states, whole = self._kinematics.along(tools)
        collisions, trouble = self._collisions(), OUT_OF_REACH
        for index, (before, after) in enumerate(pairwise(states)):
            if hit := collisions.hit_between(before, after, collisions.touching):
                states, trouble = states[: index + 1], hit
                break
        return states, (len(states) - 1) / (whole - 1), trouble

    def _to_any(self, goals: Iterator[Array]) -> Array:
        if (first := next(goals, None)) is None:
            raise NoMotionPlanError(OUT_OF_REACH)
        start, collisions = self._posture.start, self._collisions()
        if hit := collisions.hit(start[None], collisions.touching):
            raise NoMotionPlanError(
                f"the arm cannot start from where it is: {hit.replace('would hit', 'seems to be in')}"
            )
        troubles, blocked = [], []
        for goal in chain([first], goals):
            if hit := collisions.hit(goal[None], collisions.touching):
                troubles.append(f"at the goal {hit}")
            elif hit := collisions.hit_between(start, goal, least := collisions.with_clearance(goal)):
                blocked.append((goal, least, hit))
            else:
                return np.array([start, goal])
        if not blocked:
            raise NoMotionPlanError(troubles[0])
        goal, least, hit = blocked[0]
        limits = self._posture.lower, self._posture.upper
        path = search(start, goal, limits, lambda a, b: not collisions.hit_between(a, b, least), self._arm.planning_sec)
        if path is None:
            raise NoMotionPlanError(f"on the way {hit}, and no way round was found")
        return path

    def _collisions(self) -> CollisionChecker:
        return CollisionChecker(self._posture, self._robot, self._obstacles, self._arm.home)
