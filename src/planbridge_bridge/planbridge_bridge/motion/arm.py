"""One arm with its hand.

It takes hand poses on the map: z the way the hand approaches and y the way it closes, whatever the tool frame's axes.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from moveit_msgs.msg import MoveItErrorCodes

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, ServerError
from planbridge_bridge.motion import requests, upright
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.bystanders import Bystanders
from planbridge_bridge.motion.cancelling import run_to_completion
from planbridge_bridge.motion.controllers import Controllers
from planbridge_bridge.motion.delicate import may_spill
from planbridge_bridge.motion.end_effectors.kinds import end_effector_of
from planbridge_bridge.motion.error_descriptions import NOTHING_PLANS, describe_moveit_error
from planbridge_bridge.motion.grasps import angle_between
from planbridge_bridge.motion.inverse_kinematics import FULL_JOINTS
from planbridge_bridge.motion.low_dof import LowDofRequests, joints_of
from planbridge_bridge.motion.placement_spots import Payload
from planbridge_bridge.motion.planning_ahead import Plan, planned_during
from planbridge_bridge.motion.planning_scene import CONTACT, Attachment, Shape, grown, pad
from planbridge_bridge.motion.srdf import group_state
from planbridge_bridge.motion.trajectories import end_of, joined
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Box, Pose

MAX_WAYS, MORE_WAYS = 6, 18
WHOLE_PATH = 0.999
USEFUL_RETREAT = 0.3  # of the straight way out
HOME_TOLERANCE = 0.04
ROOM, ROUND_THE_REST = 0.015, 0.008
UPRIGHT_TRIES = 2
STILL_SEC, STILL = 0.1, 0.003
# What is wrong with the request or the server, so that another grasp would fare no better.
_NOT_THE_GOAL = (
    MoveItErrorCodes.INVALID_GROUP_NAME,
    MoveItErrorCodes.INVALID_LINK_NAME,
    MoveItErrorCodes.FRAME_TRANSFORM_FAILURE,
    MoveItErrorCodes.ROBOT_STATE_STALE,
    MoveItErrorCodes.COMMUNICATION_FAILURE,
    MoveItErrorCodes.PREEMPTED,
)

log = logging.getLogger(__name__)


class Arm:
    """Plans and executes one arm's motions through the back end, and keeps track of how it holds its load."""

    def __init__(
        self, name: str, config: Config, clients: Clients, backend: Backend, senses: Senses, bystanders: Bystanders
    ) -> None:
        self.name = name
        self.settings = config.arms[name]
        self.end_effector = end_effector_of(name, self.settings, clients, senses)
        self._has_moveit = config.moveit.backend != "none"
        self._controllers = (
            Controllers(clients, self.settings.controllers, config.moveit.execute_action) if self._has_moveit else None
        )
        self._bystanders = bystanders
        self._config, self._backend, self._senses = config, backend, senses
        closing, approach = (
            np.eye(3)["xyz".index(axis)] for axis in (self.settings.closing_axis, self.settings.approach_axis)
        )
        self._hand_in_tool = Pose(rotation=np.column_stack([np.cross(closing, approach), closing, approach]))
        self._home_joints = None if isinstance(self.settings.home, str) else self.settings.home
        self._home_in_base: Pose | None = None
        self._grip: Attachment | None = None
        self.touched: dict[str, list[Shape]] = {}  # what MoveIt has been shown shrunk, in the planning frame
        self.avoided: dict[str, list[Shape]] = {}  # furniture and the like, at its true size
        self.has_moved = False  # since it was last at home

    @property
    def plans_ahead(self) -> bool:
        """Whether a motion can be planned from where another one will end."""
        return self._backend.plans_while_moving

    def hand(self, world: WorldState) -> Pose:
        """The hand's present pose on the map."""
        return world.hands[self.name].pose @ self._hand_in_tool

    def note_grip(self, world: WorldState, name: str) -> None:
        """Remember how a thing sits in the hand, while it still stands upright."""
        self._grip = self.grip_at(self.hand(world), name, world.things[name].box)

    def grip_at(self, hand: Pose, name: str, box: Box) -> Attachment:
        """How a thing's box would be attached to the tool, if it were grasped at this hand pose."""
        return Attachment(name, box.size, self._hand_in_tool @ hand.inverse() @ box.pose)

    def grip(self, world: WorldState) -> Attachment | None:
        held = world.hands[self.name].held
        if held is None:
            self._grip = None
        elif not self._grip or self._grip.name != held:
            self.note_grip(world, held)
        return self._grip

    def hand_holding(self, grip: Attachment, thing: Pose) -> Pose:
        """Where the hand is when the held thing has this pose."""
        return thing @ grip.offset.inverse() @ self._hand_in_tool

    def load(self, world: WorldState, grip: Attachment) -> Payload:
        hand = self.hand_holding(grip, Pose())
        (x, y, _), (side_x, side_y, _) = hand.rotation[:, 2], hand.rotation[:, 1]
        if math.hypot(x, y) > 0.2:
            return Payload(grip.size, math.atan2(y, x), self.end_effector.span_to_release(world))
        # From above, two opposite headings fit. Take the one that turns the wrist less from how it is now.
        headings = (math.atan2(-side_x, side_y), math.atan2(side_x, -side_y))
        ahead = {heading: Pose.at(0, 0, 0, world.base.yaw - heading) @ hand for heading in headings}
        nearer = min(headings, key=lambda heading: angle_between(ahead[heading], self.hand(world)))
        return Payload(grip.size, nearer, self.end_effector.span_to_release(world))

    def is_home(self, world: WorldState) -> bool:
        if self._home_in_base is None or self.has_moved:
            return False
        return math.dist(self._hand_in_base(world).position, self._home_in_base.position) < HOME_TOLERANCE

    async def wait_until_at_rest(self) -> WorldState:
        """An arm coasts after a halt, and a controller may run on with a trajectory that nobody has stopped."""
        deadline = time.monotonic() + self._config.servers.stop_sec
        now = await self._senses.fresh_body()
        while time.monotonic() < deadline:
            await asyncio.sleep(STILL_SEC)
            before, now = now, await self._senses.fresh_body()
            if math.dist(self._hand_in_base(before).position, self._hand_in_base(now).position) < STILL:
                return now
        raise ServerError("the arm goes on moving, though its motion was stopped")

    async def plan(self, hand: Pose, span: float | None = None) -> Any:
        """A free motion, which keeps upright what may spill. With a `span`, the hand is taken to be open that wide."""
        *others, request = await self._requests_for(hand, span)
        for other in others:
            with contextlib.suppress(NoMotionPlanError):
                return await self._plan_upright(other, hand)
        return await self._plan_upright(request, hand)

    async def _plan_upright(self, request: Any, hand: Pose) -> Any:
        trajectory = await self._plan(request)
        if not upright.tips(poses := await self._poses_of_spillable(trajectory)):
            return trajectory
        if upright.tips([poses[0], poses[-1]]):
            raise NoMotionPlanError("the arm gets there only by tilting what the hand holds, which may spill")
        # Between two upright poses, a straight path only turns the thing about the vertical.
        now = self.hand(self._senses.world())
        higher = (0, 0, abs(hand.position[2] - now.position[2]))
        corner = now.shifted(higher) if hand.position[2] > now.position[2] else hand.shifted(higher)
        for way in ([now, hand], [now, corner, hand]):
            with contextlib.suppress(NoMotionPlanError):
                if not await self._spills(trajectory := await self.plan_straight(way)):
                    return trajectory
        for _ in range(UPRIGHT_TRIES if self._has_moveit else 0):  # without it, every try comes out alike
            if not await self._spills(trajectory := await self._plan(request)):
                return trajectory
        raise NoMotionPlanError("every motion that was found would tilt what the hand holds, which may spill")

    async def plan_straight(
        self, hands: Sequence[Pose], after: Any = None, least: float = WHOLE_PATH, span: float | None = None
    ) -> Any:
        """From the first pose, where the hand is now or at the end of the trajectory `after`, through the rest.

        With a `span`, the hand is taken to be open that wide.
        """
        request, share = await self._straight_request(hands[1:], after, span)
        response = await self._backend.plan_straight(request)
        self._check(response.error_code.val)
        # The service reports success however little of the path it found.
        if (fraction := max(response.fraction, 0) * share) < least:
            why = "" if self._has_moveit else f": {response.trouble}"
            raise NoMotionPlanError(f"only {fraction:.0%} of the straight path is free and within reach{why}")
        if requests.flips(response.solution, hands):
            raise NoMotionPlanError("the straight path would flip the arm")
        if await self._gives_way() and await self._spills(response.solution):
            raise NoMotionPlanError("the straight path would tilt what the hand holds, which may spill")
        if not hasattr(request, "max_velocity_scaling_factor"):
            requests.slow_down(response.solution, self._config.safety.arm_speed)
        return response.solution

    async def plan_approach(
        self, ways: Iterable[Sequence[Pose]], span: float | None = None
    ) -> tuple[Sequence[Pose], Any]:
        """The first way whose start can be reached and whose rest is a free straight path, with its trajectory."""
        ways = iter(ways)
        troubles, tried = [], list(islice(ways, MAX_WAYS))
        if not tried:
            raise NoMotionPlanError("the hand has no room there", code=ErrorCode.PERMANENT)
        if await self._gives_way():  # most ways are beyond such arms, which is soon known
            tried += islice(ways, MORE_WAYS)
        # The posture in which the arm meets a shelf may not fit under it. Then the planner finds the way in.
        only_the_end = [(way, way[-2:]) for way in tried if len(way) > 2][::2]
        for way, straight in [*zip(tried, tried, strict=True), *only_the_end]:
            try:
                free = await self.plan(straight[0], span)
                return way, joined(free, await self.plan_straight(straight, after=free, span=span))
            except NoMotionPlanError as error:
                log.debug("no way to %s: %s", way[-1].position.round(3), error)
                troubles.append(error)
        raise NoMotionPlanError(f"{troubles[0]} (ways tried: {len(troubles)}){await self._fault_in_set_up()}")

    async def rate_way(self, way: Sequence[Pose], width: float) -> float:
        """The fraction of a way's straight part that MoveIt finds, with the hand open this wide. Nothing moves."""
        try:
            free = await self.plan(way[0])
            request, share = await self._straight_request(way[1:], free, width)
            response = await self._backend.plan_straight(request)
            self._check(response.error_code.val)
        except NoMotionPlanError:
            return 0.0
        return 0.0 if requests.flips(response.solution, way) else min(max(share * response.fraction, 0.0), 1.0)

    async def execute(self, trajectory: Any) -> None:
        """It halts for as long as somebody is in its way."""
        if grip := self.grip(self._senses.world()):
            await self.end_effector.keep_hold()
        load_radius = float(np.linalg.norm(grip.offset.position)) + max(grip.size) / 2 if grip else 0.0
        await self._bystanders.follow(self.name, trajectory, load_radius, self._execute)

    async def _execute(self, trajectory: Any) -> None:
        self.has_moved = True
        joints = trajectory.joint_trajectory.joint_names
        code = None
        try:
            motion = self._backend.execute(trajectory)
            code = await (self._controllers.supervise(motion, joints) if self._controllers else motion)
        finally:
            if self._grip and code != MoveItErrorCodes.SUCCESS:
                await run_to_completion(asyncio.create_task(self.end_effector.arm_was_halted()))
        if code != MoveItErrorCodes.SUCCESS:
            raise ServerError(f"the arm did not follow its trajectory: {describe_moveit_error(code)}")

    async def move_straight(self, hands: Sequence[Pose]) -> None:
        await self.execute(await self.plan_straight([self.hand(self._senses.world()), *hands]))

    async def move_and_plan(
        self, motion: Coroutine[Any, Any, None], plan: Callable[[], Coroutine[Any, Any, Plan]]
    ) -> Plan:
        """What `plan` gives. It is called during the motion of arm or fingers, if the back end can plan then."""
        if self.plans_ahead:
            return await planned_during(motion, plan)
        await motion
        return await plan()

    async def plan_retreat(self, hands: Sequence[Pose], span: float | None = None) -> Any:
        """Straight out as far as it goes, or None.

        MoveIt often stops a little short, and a free motion out of a tight place grazes it.
        """
        way = [self.hand(self._senses.world()), *hands]
        if self._grip:
            with contextlib.suppress(NoMotionPlanError):
                return await self.plan_straight(way, span=span)
        # A path that is blocked would end with the shrunk load pressed into what blocks it.
        async with self._padded(0.0) if self._grip else contextlib.nullcontext():
            with contextlib.suppress(NoMotionPlanError):
                return await self.plan_straight(way, least=USEFUL_RETREAT, span=span)
        return None

    async def plan_home(self, after: Any = None, span: float | None = None) -> Any:
        """From where the arm is or from the end of the trajectory `after`, with the hand as it is or open to `span`."""
        request = requests.to_joints(self._config, self.settings, await self._home())
        requests.start_from(request, end_of(after) | self._hand_joints(span))
        with contextlib.suppress(NoMotionPlanError):  # sampling planners fail now and then
            return await self._plan(request)
        return await self._plan(request)

    async def go_home(self, trajectory: Any) -> WorldState:
        """Along what `plan_home` has given, or to about there if that would spill the load."""
        await self.execute(await self._carry_upright(trajectory) if await self._spills(trajectory) else trajectory)
        world = await self._senses.fresh_body()
        self._home_in_base, self.has_moved = self._hand_in_base(world), False
        return world

    def _hand_in_base(self, world: WorldState) -> Pose:
        return world.base.inverse() @ self.hand(world)

    async def _home(self) -> dict[str, float]:
        if self._home_joints is None:
            self._home_joints = group_state(await self._backend.srdf(), self.settings.group, str(self.settings.home))
        return self._home_joints

    async def _few_joints(self) -> LowDofRequests | None:
        """For an arm under MoveIt that has fewer than six."""
        if not (self._has_moveit and (tree := await self._bystanders.description.kinematics())):
            return None
        joints = joints_of(tree, self._config, self.settings, at_home=())
        if 0 < len(joints) < FULL_JOINTS:
            joints = joints_of(tree, self._config, self.settings, await self._home())
        is_few = 0 < len(joints) < FULL_JOINTS
        return LowDofRequests(self._config, self.settings, self._backend, tree, joints) if is_few else None

    async def _gives_way(self) -> bool:
        """Whether it has too few joints for a whole pose."""
        return bool(await self._few_joints()) if self._has_moveit else len(self.settings.home) < FULL_JOINTS

    def _load_in_tool(self) -> Pose | None:
        return self.settings.grasp_point @ self._grip.offset if self._grip else None

    async def _requests_for(self, hand: Pose, span: float | None) -> list[Any]:
        (tool,) = self._in_planning_frame([hand])
        if few := await self._few_joints():
            options = await few.to_pose(tool, self._load_in_tool())
        else:
            options = [requests.to_pose(self._config, self.settings, tool)]
        for request in options:
            requests.start_from(request, self._hand_joints(span))
        return options

    async def _straight_request(self, hands: Sequence[Pose], after: Any, span: float | None) -> tuple[Any, float]:
        """And the share of the path that it asks for."""
        tools, share = self._in_planning_frame(hands), 1.0
        if few := await self._few_joints():
            tools, share = await few.straight(tools, after, self._load_in_tool())
        request = requests.straight(self._config, self.settings, tools, after)
        requests.start_from(request, self._hand_joints(span))
        return request, share

    def _hand_joints(self, span: float | None) -> dict[str, float]:
        return {} if span is None else self.end_effector.joints_at(min(span, self.end_effector.span))

    async def _spills(self, trajectory: Any) -> bool:
        return upright.tips(await self._poses_of_spillable(trajectory))

    async def _poses_of_spillable(self, trajectory: Any) -> list[Pose]:
        """Along a trajectory. There are none if nothing held may spill, or if the URDF is not known."""
        if not self._grip:
            return []
        world = self._senses.world()
        if not ((grip := self.grip(world)) and may_spill(world, grip.name)):
            return []
        if not (chain := await self._bystanders.description.chain(self.settings.tool_frame, trajectory)):
            return []
        tools = await asyncio.to_thread(upright.tool_poses, chain, self._senses.pose_of(chain.root), trajectory)
        return [tool @ self.settings.grasp_point @ grip.offset for tool in tools]

    async def _carry_upright(self, way_home: Any) -> Any:
        """A motion to about where the way home ends, but with the held thing upright."""
        poses, world = await self._poses_of_spillable(way_home), self._senses.world()
        if not (poses and (grip := self.grip(world))):
            return way_home
        turns = (0.0,) if await self._gives_way() else (0.0, math.pi / 2, -math.pi / 2)
        for thing in upright.carrying_poses(poses[-1], world.base, self.load(world, grip).hand_heading, turns):
            try:
                return await self.plan(self.hand_holding(grip, thing))
            except NoMotionPlanError as error:
                log.debug("no way to carry it at %s: %s", thing.position.round(3), error)
        raise NoMotionPlanError(f"no way was found to carry {grip.name} upright, and it may spill")

    async def _plan(self, request: Any) -> Any:
        """Planners graze what they avoid. So furniture and what the hand holds or will touch get room, if they can."""
        # A plan can also fail for want of time, so a held thing gets its true size before it may scrape.
        for margin in (ROOM, 0.0) if self._grip else (ROOM,) if self.touched or self._to_keep_off else ():
            async with self._padded(margin):
                try:
                    code, trajectory = await self._backend.plan(request)
                except NoMotionPlanError:  # without MoveIt; the last try says why
                    code = MoveItErrorCodes.FAILURE
            if code in (MoveItErrorCodes.SUCCESS, *_NOT_THE_GOAL):
                break
        else:
            code, trajectory = await self._backend.plan(request)
        self._check(code)
        return trajectory

    @property
    def _to_keep_off(self) -> dict[str, list[Shape]]:
        return self.avoided if self._has_moveit else {}  # our own planner keeps a margin

    @contextlib.asynccontextmanager
    async def _padded(self, margin: float) -> AsyncIterator[None]:
        """For a while, the load and what the hand will touch are not shrunk but this much larger than they are."""
        grips = {self.name: self._grip} if self._grip else {}
        padded = grown(self.touched, margin) | grown(self._to_keep_off, margin and ROUND_THE_REST)
        await pad(self._backend, self._config, grips, margin, padded)
        yield
        await pad(self._backend, self._config, grips, -CONTACT, grown(self.touched, -CONTACT) | self._to_keep_off)

    async def _fault_in_set_up(self) -> str:
        """move_group gives one code for every failure. If the arm cannot even stay, the goal was not to blame."""
        if not self._has_moveit:
            return ""
        here = self._in_planning_frame([self.hand(self._senses.world())])[0]
        code, _ = await self._backend.plan(requests.to_pose(self._config, self.settings, here))
        return "" if code == MoveItErrorCodes.SUCCESS else f"; {NOTHING_PLANS}"

    def _check(self, code: int) -> None:
        if code != MoveItErrorCodes.SUCCESS:
            error = ServerError if code in _NOT_THE_GOAL else NoMotionPlanError
            raise error(f"MoveIt, group '{self.settings.group}': {describe_moveit_error(code)}")

    def _in_planning_frame(self, hands: Sequence[Pose]) -> list[Pose]:
        from_map = self._senses.pose_of(self._config.planning_frame).inverse()
        to_tool_frame = (self.settings.grasp_point @ self._hand_in_tool).inverse()
        return [from_map @ hand @ to_tool_frame for hand in hands]
