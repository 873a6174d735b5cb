"""A gripper with fingers. What it has done is read from its joints, since controllers tell it in so many ways.

They succeed while the fingers still move, abort a good grasp, or never end the goal at all.
"""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from dataclasses import dataclass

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
LOOK_SEC = 0.02
# For how long fingers that are short of their target must have stood still:
GRIPPED_SEC = 0.09  # if they are on the thing or handle that they were to close on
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
        wanted, fingers = min(span, self.span), self._fingers()
        is_so_already = fingers.at_rest and fingers.direction >= 0 and abs(fingers.reading - wanted) <= END_STOP
        if is_so_already and self._action.is_ready:
            return
        self._may_be_slack = True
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
        stroke = _Stroke(target, squeezing, is_gripping, start := self._fingers(), start)
        seconds = travel_sec(self._settings, target - start.reading)
        goal, goes_on = finger_goal(self._kind, self._settings, target, seconds), stroke.holds if squeezing else None
        running = asyncio.create_task(self._action.run(goal, self._settings.timeout_sec, goes_on=goes_on))
        # Fingers that grip are still from the start. An answer takes wall time, however fast the robot's clock runs.
        answered_by = time.monotonic() + is_gripping * STALLED_SEC
        try:
            while not (await asyncio.wait([running], timeout=LOOK_SEC))[0]:
                stroke.latest = self._fingers()
                if not self._action.is_ready:  # fingers that no goal has reached say nothing by standing still
                    answered_by = time.monotonic() + STALLED_SEC
                is_still = stroke.still_sec(start.stamp + seconds) >= STALLED_SEC and time.monotonic() > answered_by
                if self._has_gripped(stroke) or (is_still and (stroke.has_begun() or stroke.has_arrived())):
                    return stroke.latest.reading, None
            outcome = running.result()
        finally:
            await cancel_and_wait(running)
        await self._until_settled(stroke, outcome)
        return stroke.latest.reading, outcome

    async def _until_settled(self, stroke: _Stroke, outcome: ActionOutcome) -> None:
        deadline, ended_at = time.monotonic() + self._settings.timeout_sec, self._fingers().stamp
        while True:
            await (self._senses.fresh_body() if stroke.squeezing else asyncio.sleep(LOOK_SEC / 2))
            stroke.latest = latest = self._fingers()
            if self._has_gripped(stroke) or (stroke.has_arrived() and (latest.at_rest or not stroke.squeezing)):
                return
            if stroke.has_begun():
                is_stalled = latest.at_rest and getattr(outcome.result, "stalled", False)
                if is_stalled or stroke.still_sec(stroke.start.stamp) >= SETTLED_SEC:
                    return
            elif stroke.still_sec(ended_at) >= STALLED_SEC:
                if not stroke.squeezing and latest.reading >= OPEN_SHARE * stroke.target:  # as open as they get
                    return
                raise ServerError(f"the goal on {self._action.name} {outcome.words}, and the fingers did not move")
            if time.monotonic() > deadline:
                raise NoAnswerError(f"the fingers did not come to rest within {self._settings.timeout_sec:g} s")

    def _has_gripped(self, stroke: _Stroke) -> bool:
        """The goal then goes on squeezing. A trajectory controller's is awaited, since it may give up."""
        if stroke.is_gripping or not stroke.squeezing or self._settings.type == "FollowJointTrajectory":
            return False
        is_firm = stroke.holds() and stroke.still_sec(stroke.start.stamp) >= GRIPPED_SEC
        return is_firm and self._senses.has_hold(self._name)


@dataclass
class _Stroke:
    """One motion of the fingers, as their joints show it."""

    target: float
    squeezing: bool
    is_gripping: bool  # from the start
    start: Touch
    latest: Touch

    def has_begun(self) -> bool:
        return self.is_gripping or abs(self.latest.reading - self.start.reading) > END_STOP

    def has_arrived(self) -> bool:
        return abs(self.latest.reading - self.target) <= END_STOP

    def holds(self) -> bool:
        return self.has_begun() and _rest_on_something(self.latest)

    def still_sec(self, since: float) -> float:
        return self.latest.stamp - max(self.latest.moved_at, since)


def _rest_on_something(fingers: Touch) -> bool:
    return fingers.at_rest and fingers.is_on_something and fingers.direction <= 0
