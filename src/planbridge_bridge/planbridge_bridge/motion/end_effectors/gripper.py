"""A gripper with fingers. What it has done is read from its joints, since controllers tell it in so many ways.

They succeed while the fingers still move, abort a good grasp, or never end the goal at all.
"""

from __future__ import annotations

import asyncio
import contextlib
import math
import time

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.end_effectors import GripperConfig
from planbridge_bridge.errors import ConfigError, NoAnswerError, ServerError, SkillError
from planbridge_bridge.motion.cancelling import cancel_and_wait
from planbridge_bridge.motion.end_effector import EndEffector, GraspSite
from planbridge_bridge.motion.end_effectors.finger_goals import finger_goal, travel_sec
from planbridge_bridge.motion.end_effectors.finger_grasps import FINGER_HALF_WIDTH, FINGER_PLAY, finger_grasps
from planbridge_bridge.perception.touch import Touch
from planbridge_bridge.perception.touches.fingers import END_STOP
from planbridge_bridge.ros.actions import ActionOutcome
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import interface
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Box, Pose

NARROW_PLAY = 0.035  # between the thing and fingers that open no farther than they must, in all
LEEWAY = 0.012
EMPTY_WIDTH = 0.004
OPEN_SHARE = 0.9
SQUEEZES = (0.01, 0.004, 0.0015)  # how much narrower than a thing fingers are told to be, if not told to close
LOOK_SEC = 0.05
# For how long fingers that are short of their target must have stood still:
SETTLED_SEC = 0.25  # if the goal has ended
STALLED_SEC = 1.5  # if it goes on, or if they have not even started; longer than ros2_control's `stall_timeout`


class Gripper(EndEffector):
    """Commands fingers through `GripperCommand`, `ParallelGripperCommand` or `FollowJointTrajectory`."""

    def __init__(self, name: str, arm: ArmConfig, settings: GripperConfig, clients: Clients, senses: Senses) -> None:
        try:
            self._kind = interface(f"control_msgs/{settings.type}", "action")
        except ValueError as error:
            raise ConfigError(str(error), "arms", name, "gripper", "type") from None
        self._name, self._arm, self._settings, self._senses = name, arm, settings, senses
        self._action = clients.action(self._kind, settings.action)
        self._shares_the_arms_controller = self._action.name in map(clients.node.resolve_topic_name, arm.controllers)
        self.span, self.tip, self.length = settings.max_width, settings.fingertip, settings.finger_length
        self.tip_radius, self.leeway = FINGER_HALF_WIDTH, LEEWAY
        self._target = 0.0  # of the last close
        self._may_be_slack = False  # a controller whose goal is cancelled holds its position, and so stops squeezing

    async def grasp(self, what: str) -> None:
        if await self._close() <= EMPTY_WIDTH:
            raise SkillError(
                f"the fingers closed on nothing; {what} was missed or has slipped", code=ErrorCode.TRANSIENT
            )

    async def release(self, span: float = math.inf) -> None:
        wanted, self._may_be_slack = min(span, self.span), True
        width, _ = await self._move(wanted, squeezing=False)
        self._may_be_slack = False
        if width < OPEN_SHARE * wanted:
            raise ServerError(f"the fingers opened only {width * 1000:.0f} mm")

    def is_holding(self) -> bool:
        return _rest_on_something(self._fingers())

    async def point(self) -> None:
        await self._close()

    async def squeeze(self) -> bool:
        return await self._close(is_gripping=True) > EMPTY_WIDTH

    async def keep_hold(self) -> None:
        if self._may_be_slack and self._fingers().is_on_something:  # a soft thing pushes slack fingers apart
            await self._move(self._target, squeezing=True, is_gripping=True)
            self._may_be_slack = False

    async def arm_was_halted(self) -> None:
        if self._shares_the_arms_controller:
            self._may_be_slack = True
            with contextlib.suppress(SkillError, SensorError):  # it is tried again before the arm next moves
                await self.keep_hold()

    def grasps(self, site: GraspSite, span: float = math.inf) -> list[Pose]:
        as_opened = self._settings.model_copy(update={"max_width": min(span, self.span)})
        return finger_grasps(site, as_opened, self._arm.grasp_pitches_deg, math.radians(self._arm.arc_deg))

    def why_not(self, box: Box) -> str | None:
        width = min(box.size[:2])
        return f"is {width * 1000:.0f} mm wide, too wide for the gripper" if width + FINGER_PLAY > self.span else None

    def ease(self, box: Box) -> float:
        return min(max(self.span - min(box.size[:2]) - FINGER_PLAY, 0) / NARROW_PLAY, 1)

    def span_for(self, box: Box) -> float:
        return min(min(box.size[:2]) + NARROW_PLAY, self.span)

    def span_to_release(self, world: WorldState) -> float:
        return min(world.hands[self._name].width + NARROW_PLAY, self.span)

    def joints_at(self, span: float) -> dict[str, float]:
        return self._settings.positions_for(span)

    def _fingers(self) -> Touch:
        return self._senses.touch(self._name)

    async def _close(self, is_gripping: bool = False) -> float:
        self._may_be_slack, self._target = True, 0.0
        width, outcome = await self._move(self._target, squeezing=True, is_gripping=is_gripping)
        # A trajectory controller that gives up holds its position. It presses on for a goal within its tolerance.
        for squeeze in SQUEEZES if self._settings.type == "FollowJointTrajectory" and width > EMPTY_WIDTH else ():
            if outcome and outcome.succeeded:
                break
            self._target = max(width - squeeze, 0.0)
            width, outcome = await self._move(self._target, squeezing=True, is_gripping=True)
        self._may_be_slack = False
        return width

    async def _move(
        self, target: float, squeezing: bool, is_gripping: bool = False
    ) -> tuple[float, ActionOutcome | None]:
        """The width at which the fingers settle, and how the goal ended. One that squeezes a thing is left to go on."""
        start = latest = self._fingers()

        def has_begun() -> bool:
            return is_gripping or abs(latest.reading - start.reading) > END_STOP

        def have_arrived() -> bool:
            return abs(latest.reading - target) <= END_STOP

        def holds() -> bool:
            return has_begun() and _rest_on_something(latest)

        seconds, timeout_sec = travel_sec(self._settings, target - start.reading), self._settings.timeout_sec
        goal = finger_goal(self._kind, self._settings, target, seconds)
        running = asyncio.create_task(self._action.run(goal, timeout_sec, goes_on=holds if squeezing else None))
        # Fingers that grip are still from the start. An answer takes wall time, however fast the robot's clock runs.
        answered_by = time.monotonic() + is_gripping * STALLED_SEC
        try:
            while not (await asyncio.wait([running], timeout=LOOK_SEC))[0]:
                latest = self._fingers()
                if not self._action.is_ready:  # fingers that no goal has reached say nothing by standing still
                    answered_by = time.monotonic() + STALLED_SEC
                is_still = _still_sec(latest, start.stamp + seconds) >= STALLED_SEC
                if (has_begun() or have_arrived()) and is_still and time.monotonic() > answered_by:
                    return latest.reading, None
            outcome = running.result()
        finally:
            await cancel_and_wait(running)
        deadline, ended_at = asyncio.get_running_loop().time() + timeout_sec, self._fingers().stamp
        while True:
            await self._senses.fresh_body()
            latest = self._fingers()
            is_stalled = has_begun() and getattr(outcome.result, "stalled", False)
            if latest.at_rest and (is_stalled or have_arrived()):
                return latest.reading, outcome
            if has_begun() and _still_sec(latest, start.stamp) >= SETTLED_SEC:
                return latest.reading, outcome
            if not has_begun() and _still_sec(latest, ended_at) >= STALLED_SEC:
                if not squeezing and latest.reading >= OPEN_SHARE * target:  # they were as open as they get
                    return latest.reading, outcome
                raise ServerError(f"the goal on {self._action.name} {outcome.words}, and the fingers did not move")
            if asyncio.get_running_loop().time() > deadline:
                raise NoAnswerError(f"the fingers did not come to rest within {timeout_sec:g} s")


def _still_sec(fingers: Touch, since: float) -> float:
    return fingers.stamp - max(fingers.moved_at, since)


def _rest_on_something(fingers: Touch) -> bool:
    return fingers.at_rest and fingers.is_on_something and fingers.direction <= 0
