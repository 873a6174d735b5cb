"""The mobile base, driven by Nav2."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any

from action_msgs.srv import CancelGoal
from nav2_msgs.action import NavigateToPose

from planbridge_bridge.config.body import BaseConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoAnswerError, ServerError, SkillError
from planbridge_bridge.motion.cancelling import run_to_completion
from planbridge_bridge.motion.error_descriptions import describe_nav2_error
from planbridge_bridge.motion.speed_limit import SpeedLimiter
from planbridge_bridge.motion.zones import ZoneWatch
from planbridge_bridge.ros.actions import Action, ActionOutcome, RejectedError
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.geometry_messages import write_pose
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Array, Pose, wrap_angle

RETRY_REJECTED_SEC = 0.2
HEADING_TOLERANCE = 0.6
LATE_TRANSFORM_CODES = (102, 202)  # Nav2's own tree gives up at the first hiccup of the localisation
LATE_TRANSFORM_RETRIES = 2
# It also gives up, with no code, when one of its servers takes 20 ms to acknowledge a request, as on a busy computer.
SLOW_SERVER_RETRIES = 5  # in a row that bring the robot nowhere new
PROGRESS_M = 0.25
CONTROLLER_CANCELS = 2  # the first may overtake a goal that the controller has not taken up yet
CONTROLLER_SEC = 1
SLOW_SERVER = "it gave no reason; on a busy computer, raise bt_navigator's default_server_timeout"
# Those of Nav2's planner and controller, without the ones that would end a drive to any other pose too.
BLOCKED_CODES = set(range(100, 300)) - {*LATE_TRANSFORM_CODES, 101, 201, 203}


class BlockedError(SkillError):
    """Nav2 found no way to this pose. Another one may do."""


class Base:
    """The client of `NavigateToPose`, which keeps to the speed limit and out of the forbidden zones."""

    def __init__(self, config: Config, settings: BaseConfig, clients: Clients, senses: Senses) -> None:
        self.settings = settings
        self._config, self._senses = config, senses
        self._action = clients.action(NavigateToPose, settings.action)
        namespace = self._action.name.rpartition("/")[0]
        self._controller = clients.optional_service(CancelGoal, f"{namespace}/follow_path/_action/cancel_goal")
        self.speed_limit = SpeedLimiter(config, settings, clients)
        self.zones = ZoneWatch(config, settings, senses)

    @property
    def is_ready(self) -> bool:
        return self._action.is_ready

    async def drive_to(self, pose: Pose) -> WorldState:
        """Drive to a pose on the map. Raises SkillError unless both Nav2 and TF say that the robot has arrived."""
        async with self.speed_limit.held():
            outcome = await self._persist(pose)
            for _ in range(LATE_TRANSFORM_RETRIES):
                if not outcome.succeeded and _code_of(outcome) in LATE_TRANSFORM_CODES:
                    await self._senses.fresh_body()
                    outcome = await self._persist(pose)
        if not outcome.succeeded:
            raise self.failure(outcome)
        world = await self._senses.fresh_body()
        away, turned = math.dist(world.base.position[:2], pose.position[:2]), wrap_angle(world.base.yaw - pose.yaw)
        if away > self.settings.arrival_tolerance or abs(turned) > HEADING_TOLERANCE:
            raise BlockedError(
                f"Nav2 reported success, but the robot is {away:.2f} m and {abs(math.degrees(turned)):.0f} degrees "
                "from the goal"
            )
        return world

    async def send(self, pose: Pose) -> ActionOutcome:
        """One goal, kept out of the zones. The caller holds the speed limit."""
        goal = NavigateToPose.Goal()
        goal.pose.header.frame_id = self._config.frames.map  # stamp 0 means the latest transform
        write_pose(pose, goal.pose.pose)
        return await self.zones.keep_out(self._navigate(goal), pose)

    async def _persist(self, pose: Pose) -> ActionOutcome:
        spots: list[Array] = []
        retries = 0
        while _is_slow_server(outcome := await self.send(pose)):
            here = (await self._senses.fresh_body()).base.position
            if all(math.dist(here, spot) > PROGRESS_M for spot in spots):  # a detour leads away from the goal
                spots, retries = [*spots, here], 0
            retries += 1
            if retries > SLOW_SERVER_RETRIES:
                break
        return outcome

    async def _navigate(self, goal: Any) -> ActionOutcome:
        try:
            outcome = await self._once_active(lambda: self._action.run_among_rivals(goal, self.settings.timeout_sec))
        except (asyncio.CancelledError, NoAnswerError):
            await run_to_completion(asyncio.create_task(self._stop_the_controller()))
            raise
        if outcome.gave_up:
            await run_to_completion(asyncio.create_task(self._stop_the_controller()))
        return outcome

    async def _stop_the_controller(self) -> None:
        """A navigator that has ended or died cannot cancel a path that was not acknowledged, so the robot drives on."""
        for _ in range(CONTROLLER_CANCELS):
            if self._controller.is_ready:
                with contextlib.suppress(ServerError):
                    await self._controller.call(CancelGoal.Request(), CONTROLLER_SEC)  # without an id, of all goals

    def failure(self, outcome: ActionOutcome) -> SkillError:
        error = BlockedError if _is_blocked(outcome) else ServerError
        why = (
            describe_nav2_error(outcome.result, SLOW_SERVER)
            if _is_slow_server(outcome)
            else describe_nav2_error(outcome.result)
        )
        return error(f"the goal on {self._action.name} {outcome.words}: {why}")

    async def once_active(self, action: Action, goal: Any, timeout_sec: float | None = None) -> ActionOutcome:
        return await self._once_active(lambda: action.run(goal, timeout_sec or self.settings.timeout_sec))

    async def _once_active(self, run: Callable[[], Awaitable[ActionOutcome]]) -> ActionOutcome:
        """Each of Nav2's servers exists before it is active, and rejects goals until then."""
        deadline = time.monotonic() + self._config.servers.wait_sec
        while True:
            try:
                return await run()
            except RejectedError as error:
                if time.monotonic() > deadline:
                    raise ServerError(f"{error}; is Nav2 active?") from None
            await asyncio.sleep(RETRY_REJECTED_SEC)


def is_worth_a_retry(outcome: ActionOutcome) -> bool:
    """Whether another goal may be reached, after this one was not."""
    return _is_blocked(outcome) or _is_slow_server(outcome) or _code_of(outcome) in LATE_TRANSFORM_CODES


def _is_slow_server(outcome: ActionOutcome) -> bool:
    return outcome.gave_up and _code_of(outcome) == 0


def _is_blocked(outcome: ActionOutcome) -> bool:
    """A goal without a code was taken over by somebody else, who must not be fought. Humble has no codes at all."""
    return _code_of(outcome) is None or _code_of(outcome) in BLOCKED_CODES


def _code_of(outcome: ActionOutcome) -> int | None:
    return getattr(outcome.result, "error_code", None)
