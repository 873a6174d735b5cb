"""Has an arm's controllers follow a trajectory, and judges by the joints whether they did."""

from __future__ import annotations

import asyncio
import contextlib
import time
from typing import Any

import numpy as np
from control_msgs.action import FollowJointTrajectory
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.errors import ServerError
from planbridge_bridge.motion.arm_model import ArmModel
from planbridge_bridge.motion.cancelling import run_to_completion
from planbridge_bridge.motion.direct.joint_states import JointStates
from planbridge_bridge.ros.actions import ActionOutcome
from planbridge_bridge.ros.clients import Clients
from planbridge_scene.geometry import Array

# In radians, and for a joint that slides in metres. Hobby servos sag by a degree or two.
ARRIVED, STILL = (0.06, 0.02), (0.002, 0.0005)
STILL_SEC, SETTLE_SEC = 0.1, 3.0  # of the robot's time
CANCEL_SEC, HOLD_SEC = 0.2, 0.1


def trajectory_message(names: list[str], times: Array, states: Array) -> Any:
    """Positions alone: a spline could leave the path that was checked, and Stretch takes velocities for limits."""
    points = [JointTrajectoryPoint(positions=state) for state in states.tolist()]
    for point, seconds in zip(points, times.tolist(), strict=True):
        point.time_from_start.sec, point.time_from_start.nanosec = divmod(round(seconds * 1e9), 10**9)
    return JointTrajectory(joint_names=names, points=points)


def joints_by_action(arm: ArmConfig) -> dict[str, list[str]]:
    """The joints that each `FollowJointTrajectory` action moves. A lift may have its own."""
    joints: dict[str, list[str]] = {}
    for name in arm.home:
        action = arm.lift.action if arm.lift and arm.lift.joint == name else arm.controllers[0]
        joints.setdefault(action, []).append(name)
    return joints


class Execution:
    """Splits a trajectory among an arm's controllers, and halts them all if one fails."""

    def __init__(
        self, clients: Clients, settings: ArmConfig, joints: JointStates, timeout_sec: float, stop_sec: float
    ) -> None:
        self._joints, self._timeout_sec, self._stop_sec = joints, timeout_sec, stop_sec
        self._columns = {
            clients.action(FollowJointTrajectory, action): [list(settings.home).index(name) for name in names]
            for action, names in joints_by_action(settings).items()
        }

    async def follow(self, model: ArmModel, times: Array, states: Array) -> None:
        """Execute a trajectory. Raises ServerError if the joints do not follow. However it ends, the arm is still."""
        now = await self._state(model)
        if off := _off(model, now, states[0]):
            raise ServerError(f"the arm has moved since its motion was planned: {off}")
        if len(states) < 2:
            return
        goals = self._send(model, times, np.vstack([now, states[1:]]))
        try:
            for ending in asyncio.as_completed(goals):
                if not (outcome := await ending).succeeded and not all(goal.done() for goal in goals):
                    raise ServerError(f"the arm did not follow its trajectory: {_words(outcome)}")
            if off := await self._settle(model, states[-1]):
                said = "; ".join(_words(goal.result()) for goal in goals if not goal.result().succeeded)
                raise ServerError(f"the arm did not follow its trajectory: {off}" + (f" ({said})" if said else ""))
        except (asyncio.CancelledError, Exception):
            for goal in goals:
                goal.cancel()
            await run_to_completion(asyncio.create_task(self._halt(model, goals)))
            raise

    def _send(self, model: ArmModel, times: Array, states: Array) -> list[asyncio.Task[ActionOutcome]]:
        goals, states = [], np.clip(states, model.lower, model.upper)  # a joint may read a little beyond its limit
        for action, columns in self._columns.items():
            trajectory = trajectory_message([model.names[column] for column in columns], times, states[:, columns])
            goal = FollowJointTrajectory.Goal(trajectory=trajectory)
            goals.append(asyncio.create_task(action.run(goal, self._timeout_sec + times[-1])))
        return goals

    async def _settle(self, model: ArmModel, goal: Array) -> str | None:
        """What is amiss, if anything. By default a controller reports success as soon as the time is up."""
        state, began, deadline = await self._state(model), self._joints.stamp_sec, time.monotonic() + self._timeout_sec
        while not _within(model, state, goal, STILL):
            state, is_still = await self._watch(model, state)
            is_late = self._joints.stamp_sec - began > SETTLE_SEC or time.monotonic() > deadline
            if is_late or (is_still and not _off(model, state, goal)):
                break
        return _off(model, state, goal)

    async def _halt(self, model: ArmModel, goals: list[asyncio.Task[ActionOutcome]]) -> None:
        """Some drivers, such as Stretch's, go on after a cancel. A goal to stay where it is takes the other's place."""
        await asyncio.wait(goals, timeout=CANCEL_SEC)
        with contextlib.suppress(ServerError, asyncio.TimeoutError):
            state, is_still = await asyncio.wait_for(self._look_twice(model), self._stop_sec)
            if not is_still or not all(goal.done() for goal in goals):
                holds = self._send(model, np.array([0, HOLD_SEC]), np.array([state, state]))
                await asyncio.wait(holds, timeout=self._stop_sec)
                for hold in holds:
                    hold.cancel()
                goals = [*goals, *holds]
        await asyncio.gather(*goals, return_exceptions=True)

    async def _look_twice(self, model: ArmModel) -> tuple[Array, bool]:
        return await self._watch(model, await self._state(model))

    async def _watch(self, model: ArmModel, before: Array) -> tuple[Array, bool]:
        """The state a moment later, and whether it is the same."""
        began, deadline = self._joints.stamp_sec, time.monotonic() + self._stop_sec
        while _within(model, state := await self._state(model), before, STILL):
            if abs(self._joints.stamp_sec - began) >= STILL_SEC or time.monotonic() > deadline:
                return state, True
        return state, False

    async def _state(self, model: ArmModel) -> Array:
        return model.state_in(await self._joints.fresh(model.shares))


def _within(model: ArmModel, state: Array, other: Array, tolerances: tuple[float, float]) -> bool:
    return bool((np.abs(state - other) <= np.where(model.slides, tolerances[1], tolerances[0])).all())


def _off(model: ArmModel, state: Array, wanted: Array) -> str | None:
    for name, slides, actual, position in zip(model.names, model.slides, state, wanted, strict=True):
        if abs(actual - position) > ARRIVED[bool(slides)]:
            return f"'{name}' is at {actual:.3f} and not at {position:.3f}"
    return None


def _words(outcome: ActionOutcome) -> str:
    return f"its goal {outcome.words}: {outcome.result.error_string or f'code {outcome.result.error_code}'}"
