"""The robot as skills see it: its senses, base and arms, and the moves that all skills share."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from typing import TYPE_CHECKING, TypeVar

from planbridge_bridge.config.base_skills import DockConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, ServerError, SkillError, stage
from planbridge_bridge.motion import base_placement, planning_scene
from planbridge_bridge.motion.aiming.head import Head
from planbridge_bridge.motion.aiming.wrist import Wrist
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.base import Base, BlockedError
from planbridge_bridge.motion.base_correction import correct_base_pose
from planbridge_bridge.motion.behaviors import Behaviors
from planbridge_bridge.motion.bystanders import Bystanders, InTheWayError
from planbridge_bridge.motion.checkpoint import Checkpoint
from planbridge_bridge.motion.direct.backend import DirectBackend
from planbridge_bridge.motion.docking import DockClient, dock_of
from planbridge_bridge.motion.gaze import Gaze
from planbridge_bridge.motion.grasps import backed_off
from planbridge_bridge.motion.move_group import MoveGroupBackend
from planbridge_bridge.motion.moveit_py.backend import MoveItPyBackend
from planbridge_bridge.motion.near_the_hand import NearTheHand
from planbridge_bridge.motion.robot_description import RobotDescription, UrdfSource
from planbridge_bridge.motion.workplaces import Workplace
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.optional_actions import OptionalActions
from planbridge_bridge.ros.services import POLL_SEC
from planbridge_bridge.ros.speech import Speech
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.store.album import Album
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose

if TYPE_CHECKING:
    from planbridge_bridge.sensing.mapper import Mapper

DISCOVERY_SEC, AFTER_NAV2_SEC = 2.0, 0.5
MAX_BASE_POSES = 3
ANOTHER_SIDE = 0.5  # from a base pose that was blocked
ANOTHER_BASE_POSE = 0.15  # from one at which no motion was found
ON_HANDLE = 0.05
REACH_WITHOUT_ARM = (0.5, 1.1)

Result = TypeVar("Result")


class RobotInterface:
    """A skill's `self.robot`. `base`, `behaviors`, `dock` and `mapper` are None on a robot that lacks them."""

    def __init__(self, config: Config, clients: Clients, senses: Senses) -> None:
        self.config, self.clients, self.senses = config, clients, senses
        self.base = Base(config, config.base, clients, senses) if config.base else None
        self.checkpoint = Checkpoint(clients.node)
        self.behaviors: Behaviors | None = None
        self.dock: DockClient | None = None
        if self.base:
            optional = OptionalActions(clients)
            self.behaviors = Behaviors(config, self.base, optional, senses, self.checkpoint)
            self.dock = dock_of(config, self.base, optional, senses)
            optional.look()
        self.album = Album(clients.node, config.skills.pictures)
        self._moveit: Backend | None = None
        self.arms: list[Arm] = []
        self.speech = Speech(clients, config.skills)
        self.on_announcement: Callable[[str], None] = lambda _: None
        urdf = UrdfSource(clients, config) if config.arms or config.head else None
        if urdf and config.arms:
            self._moveit = _backend(config, clients, senses, urdf)
            description = RobotDescription(urdf, self._moveit)
            self.bystanders = Bystanders(config, clients, self._moveit, senses, description, self.announce)
            self.arms = [Arm(name, config, clients, self._moveit, senses, self.bystanders) for name in config.arms]
        head = Head(config, config.head, clients, senses, urdf) if urdf and config.head else None
        cameras = config.perception.cameras
        wrists = [
            Wrist(it, arm, senses, self.update_planning_scene)
            for arm in self.arms
            for it in cameras
            if cameras[it].arm == arm.name
        ]
        self.near_the_hand = NearTheHand(config, senses)
        self.gaze = Gaze(config, senses, head, wrists)
        self.mapper: Mapper | None = None
        if config.perception.depth_cameras:
            from planbridge_bridge.sensing import mapper  # SciPy takes long to load

            self.mapper = mapper.Mapper(senses, lambda text: self.on_announcement(text))

    @property
    def reach(self) -> tuple[float, float]:
        """The least and the greatest working distance from the base, in metres."""
        return self.arms[0].settings.reach if self.arms else REACH_WITHOUT_ARM

    def close(self) -> None:
        if self._moveit:
            self._moveit.close()

    async def find_servers(self) -> None:
        """Wait briefly for discovery of the behaviour and docking servers, which mostly appear with Nav2's."""
        if not (self.base and self.behaviors and self.dock):
            return
        deadline = time.monotonic() + DISCOVERY_SEC
        has_dock = self.base.settings.dock != DockConfig()
        while time.monotonic() < deadline:
            if self.behaviors.can_move and self.behaviors.can_turn and (self.dock.is_found or not has_dock):
                return
            if self.base.is_ready:
                deadline = min(deadline, time.monotonic() + AFTER_NAV2_SEC)
            await asyncio.sleep(POLL_SEC)

    def is_docked(self) -> bool:
        """Whether the robot is known to be on its dock, and has a server to undock with."""
        return bool(self.dock and self.dock.is_found and self.dock.is_docked())

    async def look(self, timeout_sec: float = 5, still: bool = False) -> WorldState:
        """As `Senses.fresh`, and with a depth camera the furniture in view is measured too."""
        since = self.senses.sensors.clock.now()
        world = await self.senses.fresh(timeout_sec, still)
        return await self.mapper.measure(since, world) if self.mapper else world

    def require_in_place(self, name: str) -> None:
        """Raise SkillError if depth has shown that a piece of furniture is gone from its place."""
        if self.mapper and name in self.mapper.furnishing.missing:
            raise SkillError(f"{name} is gone from its place; a survey may find it", code=ErrorCode.PERMANENT)

    async def get_ready_to_drive(self) -> None:
        """With the arms tucked in, the head at rest, and off the dock, which Nav2 takes for an obstacle."""
        await self.stow()
        await self.gaze.rest()
        if self.dock and self.is_docked() and "undock" not in self.config.skills.without:
            with stage("undocking"):
                await self.dock.undock()

    async def drive(self, poses: Iterable[Pose], where: str, to_work: bool = False) -> WorldState:
        """Go to the first of these poses that can be reached, with the arms tucked in. `to_work`, go there exactly."""
        assert self.base
        await self.get_ready_to_drive()
        blocked: list[Pose] = []
        trouble = f"there is no free, permitted pose for {where}"
        for pose in poses:
            if len(blocked) < MAX_BASE_POSES and _is_apart(pose, blocked, ANOTHER_SIDE):
                try:
                    with stage(f"driving to {where}"):
                        world = await self.base.drive_to(pose)
                        return await self._correct_base_pose(pose) if to_work else world
                except BlockedError as error:
                    blocked.append(pose)
                    trouble = f"{error} (sides tried: {len(blocked)})"
        raise BlockedError(trouble)

    async def plan_with_base_placement(
        self, name: str, workplace: Workplace, plan: Callable[[WorldState], Awaitable[Result]]
    ) -> Result:
        """Call `plan`, shifting the base round the furniture if the work is out of reach or no motion is found."""
        world = self.senses.world()
        if not self.base:
            return await plan(world)
        if name not in world.near and name not in world.floors.values():
            raise SkillError(f"{name} is out of reach; navigate to it first", code=ErrorCode.OUT_OF_REACH, subject=name)
        tried: list[Pose] = []
        workplace = workplace.for_arm(self.arms[0].settings) if self.arms else workplace
        while True:
            if tried or not base_placement.suits(workplace, world.base):
                options = base_placement.around(workplace, world, self.base.settings)
                untried = (pose for pose in options if _is_apart(pose, tried, ANOTHER_BASE_POSE))
                await self.drive(untried, name, to_work=True)
                world = await self.look(still=True)
            self.require_in_place(name)
            try:
                return await plan(world)
            except NoMotionPlanError:
                tried.append(world.base)
                options = base_placement.around(workplace, world, self.base.settings)
                if len(tried) == MAX_BASE_POSES or not any(
                    _is_apart(pose, tried, ANOTHER_BASE_POSE) for pose in options
                ):
                    raise

    async def update_planning_scene(
        self, world: WorldState, touched: Collection[str] = (), without: Collection[str] = ()
    ) -> None:
        """Bring the planning scene up to date. The hand may graze what is `touched`, and meet what it is `without`."""
        assert self._moveit
        world = self.near_the_hand.corrected(world)
        boxes = planning_scene.obstacles(self.config, world, touched)
        grips = {arm.name: grip for arm in self.arms if (grip := arm.grip(world))}
        frame = self.senses.pose_of(self.config.planning_frame)
        with stage("updating the planning scene"):
            kept = {name: parts for name, parts in boxes.items() if name not in without}
            await planning_scene.synchronise(self._moveit, self.config, frame, kept, grips)
        self.bystanders.note_planning_scene(world)
        shrunk = {name: world.things[name].box for name in touched if name in kept and not world.things[name].is_living}
        # A box that is made from depth may be a centimetre short.
        rough = {name for name, it in world.things.items() if self.mapper and not it.is_living and name not in touched}
        avoided = {name: parts for name, parts in kept.items() if parts and (name in world.furniture or name in rough)}
        for arm in self.arms:
            arm.touched = {name: planning_scene.shapes_of([box], frame) for name, box in shrunk.items()}
            arm.avoided = {name: planning_scene.shapes_of(parts, frame) for name, parts in avoided.items()}

    async def stow(self) -> None:
        """Bring each arm home from wherever a stop or a failure has left it. What it holds stays held."""
        for arm in self.arms:
            world = self.senses.world()
            if not arm.is_home(world):
                with stage("stowing the arm"):
                    world = await (arm.wait_until_at_rest() if arm.has_moved else self.senses.fresh_body())
                    await self._stow(arm, world)

    @contextlib.asynccontextmanager
    async def arms_left_safe(self) -> AsyncIterator[None]:
        """Stow after a failure. An interrupt is no failure: after one, nothing moves."""
        try:
            yield
        except InTheWayError:
            raise  # the arm stays still beside them
        except SkillError as failure:
            try:
                await self.clients.wait_until_still()
                await self.stow()
            except (SkillError, SensorError) as error:
                failure.args = (f"{failure.args[0]}; the arm is not stowed ({error})",)
            raise

    def announce(self, text: str) -> None:
        """Say something aloud, and pass it on to `on_announcement`."""
        self.speech.say(text)
        self.on_announcement(text)

    async def _correct_base_pose(self, goal: Pose) -> WorldState:
        if self.arms and self.behaviors and self.behaviors.can_turn:
            await correct_base_pose(goal, math.radians(self.arms[0].settings.arc_deg), self.behaviors, self.senses)
        return self.senses.world()

    async def _stow(self, arm: Arm, world: WorldState) -> None:
        hand = arm.hand(world)
        if any(is_on_the_handle(hand, piece) for piece in world.furniture.values()) and not world.hands[arm.name].held:
            await arm.end_effector.release()
            world = await self.senses.fresh_body()
        close_by = [name for name, thing in world.things.items() if thing.box.distance(hand.position) < ON_HANDLE]
        await self.update_planning_scene(world, touched=close_by)
        if arm.has_moved:
            with contextlib.suppress(ServerError):  # the way home may be free all the same
                if retreat := await arm.plan_retreat([backed_off(hand, arm.settings.lift_distance)]):
                    await arm.execute(retreat)
        await arm.go_home(await arm.plan_home())


def _backend(config: Config, clients: Clients, senses: Senses, urdf: UrdfSource) -> Backend:
    if config.moveit.backend == "none":
        return DirectBackend(clients, config, senses.sensors, urdf)
    if config.moveit.backend == "moveit_py":
        return MoveItPyBackend(clients, config)
    return MoveGroupBackend(clients, config.moveit)


def _is_apart(pose: Pose, others: list[Pose], distance: float) -> bool:
    return all(math.dist(pose.position[:2], other.position[:2]) >= distance for other in others)


def is_on_the_handle(hand: Pose, piece: Furniture) -> bool:
    """Whether the hand is on the track of a piece's handle, at any opening."""
    return bool(piece.handled) and piece.opening_nearest(hand.position)[1] < ON_HANDLE
