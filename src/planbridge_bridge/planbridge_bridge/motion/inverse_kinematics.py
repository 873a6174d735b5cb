"""Joint positions for poses of the tool, by SciPy's bounded least squares.

With fewer than six joints the hand's position and tilt are kept, and its heading about the vertical gives way. That
is the freedom that an upright thing has to spare, whether it is to be grasped, carried or set down. On the way
there the tilt gives way too, where it must: a short arm points straight down only near the table.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from planbridge_bridge.motion.arm_model import ArmModelError, Posture, cross_matrix
from planbridge_scene.geometry import Array, Pose, rotation_about

FULL_JOINTS = 6
POSITION_TOLERANCE, NEARLY = 0.002, 0.01
FULL_TOLERANCE, TILT_TOLERANCE, PASSING_TILT = 0.01, 0.1, 0.7  # radians
EMPTY_TURN, LOADED_TURN = math.radians(25), math.radians(95)  # how far the heading may give way
# The metres that a radian of tilt, of heading and of a joint's travel count for.
FULL_WEIGHTS, YIELDING_WEIGHTS = (0.2, 0.2, 1e-3), (0.012, 0.002, 1e-4)
INSIDE_LIMITS = 1e-3
ALIKE = 0.1  # of two solutions, in how far they give way
SAMPLES, SEEDS, EVALUATIONS = 1500, 6, 40
STEP, TURN_STEP = 0.01, 0.05  # along a straight path, in metres and radians
JUMP = 0.35  # of a joint, within one such step
OUT_OF_REACH = "the arm cannot get its hand into that pose within its joints' limits"


def least_squares() -> Any:
    """Imported late, since most arms do without it."""
    try:
        from scipy.optimize import least_squares
    except ImportError as error:
        raise ArmModelError(f"this arm needs SciPy ({error}); sudo apt install python3-scipy") from None
    return least_squares


class InverseKinematics:
    """A numerical solver for one arm.

    It takes poses of the tool frame. What gives way turns about the middle of the load, or else the grasp point.
    """

    def __init__(self, posture: Posture, grasp_point: Pose, load: Pose | None) -> None:
        self._posture, self._point = posture, (load or grasp_point).position
        self._lower, self._upper = posture.lower + INSIDE_LIMITS, posture.upper - INSIDE_LIMITS
        if len(posture.start) >= FULL_JOINTS:
            self._weights, self._tolerances = FULL_WEIGHTS, (FULL_TOLERANCE, FULL_TOLERANCE)
        else:
            self._weights = YIELDING_WEIGHTS
            self._tolerances = PASSING_TILT, LOADED_TURN if load else EMPTY_TURN

    def pose_at(self, state: Array) -> Pose:
        pose = self._posture.tool(state)[0]
        return Pose(pose[:3, 3], pose[:3, :3])

    def solutions(self, goal: Pose) -> Iterator[Array]:
        """Those that give way least first, and among them the nearest."""
        start, found = self._posture.start, []
        nearest, off = first = self._solve(goal, start)
        if nearest is not None and off < ALIKE:
            found.append(nearest)
            yield nearest
        tries = [first, *(self._solve(goal, seed) for seed in self._seeds(goal))]
        solved = [(state, off) for state, off in tries if state is not None]
        least = min((off for _, off in solved), default=0.0)
        for state, _ in sorted(solved, key=lambda it: ((it[1] - least) // ALIKE, math.dist(it[0], start))):
            if all(np.abs(state - known).max() > JUMP for known in found):
                found.append(state)
                yield state

    def along(self, goals: Sequence[Pose]) -> tuple[Array, int]:
        """States on straight lines through the goals, from the start and as far as it goes; and how many all takes."""
        states, (first, given_way) = [self._posture.start], self._as_asked(goals[0])
        poses = [pose for before, after in pairwise([first, *goals]) for pose in self._between(before, after)]
        for pose in poses:
            state, _ = self._solve(pose, states[-1], given_way, is_last=pose is poses[-1])
            if state is None or np.abs(state - states[-1]).max() > JUMP:
                break
            states.append(state)
        return np.array(states), len(poses) + 1

    def _solve(
        self, goal: Pose, seed: Array, given_way: float = 0.0, is_last: bool = False
    ) -> tuple[Array | None, float]:
        """`given_way` is how far the heading is off already, and may stay so. The last pose keeps its tilt.

        Gives the state, if there is one, and how far it gives way.
        """
        state, away, tilt, turn = self._descend(goal, seed, 1.0)
        if POSITION_TOLERANCE < away < NEARLY:  # it may have traded some position for orientation
            state, away, tilt, turn = self._descend(goal, state, 0.25)
        most_tilt = min(self._tolerances[0], TILT_TOLERANCE) if is_last else self._tolerances[0]
        is_there = (
            away <= POSITION_TOLERANCE and tilt <= most_tilt and turn <= max(self._tolerances[1], 1.2 * given_way)
        )
        return state if is_there else None, tilt + turn

    def _descend(self, goal: Pose, seed: Array, scale: float) -> tuple[Array, float, float, float]:
        """The best state near the seed, and how far its position, its tilt and its heading are off."""
        seed = np.clip(seed, self._lower + INSIDE_LIMITS, self._upper - INSIDE_LIMITS)
        tilt, heading, travel = (scale * weight for weight in self._weights)
        target, (ahead, _, up) = goal.apply(self._point), goal.rotation  # the frame's x and z, as the tool sees them
        last: dict[str, Array] = {}

        def errors(change: Array) -> Array:
            pose, shifts, turns = self._posture.tool(seed + change)
            lever, forward, upward = (pose[:3, :3] @ vector for vector in (self._point, ahead, up))
            rates = [shifts + turns @ cross_matrix(lever), tilt * turns @ cross_matrix(upward)]
            rates += [heading * turns @ cross_matrix(forward), travel * np.eye(len(seed))]
            last["jacobian"] = np.hstack(rates).T
            off = pose[:3, 3] + lever - target, tilt * (upward - (0, 0, 1)), heading * (forward - (1, 0, 0))
            return np.concatenate([*off, travel * change])

        result = least_squares()(
            errors,
            np.zeros(len(seed)),
            lambda _: last["jacobian"],  # SciPy asks for it only where it has just evaluated
            bounds=(self._lower - seed, self._upper - seed),
            ftol=1e-3,
            xtol=1e-4,
            gtol=1e-14,
            max_nfev=EVALUATIONS,
        )
        away, tilted, turned = result.fun[:9].reshape(3, 3) / np.array([[1], [tilt], [heading]])
        return seed + result.x, math.hypot(*away), math.hypot(*tilted), abs(math.atan2(turned[1], 1 + turned[0]))

    def _seeds(self, goal: Pose) -> Array:
        """Those of many states that come nearest to the goal."""
        states = np.random.default_rng(0).uniform(self._lower, self._upper, (SAMPLES, len(self._lower)))
        poses = self._posture.links(states, [self._posture.model.tool])[:, 0]
        away = np.linalg.norm(poses[:, :3, 3] - goal.position, axis=1)
        turned = np.linalg.norm(poses[:, :3, :3] - goal.rotation, axis=(1, 2))
        return np.asarray(states[np.argsort(away + 0.15 * turned)[:SEEDS]])

    def _as_asked(self, first_goal: Pose) -> tuple[Pose, float]:
        """Where the tool is, but for the angle by which its heading has given way, which is no turn to be made."""
        now = self.pose_at(self._posture.start)
        angle, tilt = _turn(now, first_goal)[1], math.dist(now.rotation[2], first_goal.rotation[2])
        if len(self._lower) >= FULL_JOINTS or tilt > 2 * TILT_TOLERANCE or angle > LOADED_TURN + TILT_TOLERANCE:
            return now, 0.0
        return Pose(now.apply(self._point) - first_goal.rotation @ self._point, first_goal.rotation), angle

    def _between(self, start: Pose, end: Pose) -> list[Pose]:
        axis, angle = _turn(start, end)
        first, last = start.apply(self._point), end.apply(self._point)
        steps = max(math.ceil(math.dist(first, last) / STEP), math.ceil(angle / TURN_STEP), 1)
        poses = []
        for share in np.linspace(0, 1, steps + 1)[1:]:
            rotation = start.rotation @ rotation_about(axis.tolist(), share * angle)
            poses.append(Pose(first + share * (last - first) - rotation @ self._point, rotation))
        return poses


def _turn(start: Pose, end: Pose) -> tuple[Array, float]:
    """The axis, in the first pose's frame, and the angle."""
    quaternion = np.array((start.inverse() @ end).quaternion)
    quaternion *= math.copysign(1, quaternion[3])
    sine = float(np.linalg.norm(quaternion[:3]))
    return quaternion[:3] / (sine or 1.0), 2 * math.atan2(sine, quaternion[3])
