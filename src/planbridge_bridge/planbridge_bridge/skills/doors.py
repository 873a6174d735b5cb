"""Opening and closing hinged doors and drawers by their handles."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import backed_off, bearing, hand_at, nearer_way_up
from planbridge_bridge.motion.planning_scene import moving_part
from planbridge_bridge.robot import is_on_the_handle
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import wrap_angle

TRACK_STEP = 0.05  # metres between the straight pieces that make up the handle's arc
DONE_WITHIN = 0.1  # of the wanted opening
# How far the hand may turn round the bar towards the robot, and its pitch. A hand square to the panel is tried first.
HOLDS = ((0.0, 0.0), (math.radians(30), 0.0), (math.radians(30), math.radians(20)))


class MoveHandle(Manipulation):
    """Grips a handle and moves it along its track to `opening`, from 0 for shut to 1 for fully open."""

    opening: float
    handles = ("object",)

    @classmethod
    def suits(cls, config: Config) -> bool:
        return any(arm.end_effector.holds_handles for arm in config.arms.values())

    async def manipulate(self, world: WorldState, *names: str) -> None:
        (name,) = names
        piece = world.furniture.get(name)
        if not piece or not piece.handled:
            raise SkillError(f"{name} has no door or drawer in the furniture map")
        # A door that is only remembered to be so is gone to, and felt by its handle.
        is_known = ("remembered", name) not in world.scene.facts
        was_cut_short = any(is_on_the_handle(hand.pose, piece) for hand in world.hands.values())
        if self._is_done(world, name) and is_known and not was_cut_short:
            return
        arm = next((arm for arm in self.free_arms(world, name) if arm.settings.end_effector.holds_handles), None)
        if not arm:
            held = next(hand.held for hand in world.hands.values() if hand.held)
            why = f"no hand that can pull a handle is free: holding {held}"
            raise SkillError(why, code=ErrorCode.HAND_NOT_FREE, subject=held)
        base = self.robot.config.base
        workplace = workplaces.for_handle(piece, arm.settings.reach, base.radius + base.clearance if base else 0)
        track, approach, pull = await self.robot.plan_with_base_placement(
            name, workplace, lambda now: self._get_ready(now, arm, name)
        )
        with stage("approaching the handle"):
            await arm.execute(approach)
        with stage("gripping the handle"):
            self.robot.senses.gripping(arm.name, None)
            await arm.end_effector.grasp("the handle")
        with stage("moving the handle"):
            await arm.execute(pull)
        await self.let_go_and_withdraw(arm, [backed_off(track[-1], arm.settings.lift_distance)])
        await self.confirm(lambda now: self._is_done(now, name), f"{name} did not {self.name} fully")

    def _is_done(self, world: WorldState, name: str) -> bool:
        stated = world.scene.facts if self.opening else world.scene.denied
        return ("open", name) in stated and abs(world.openings.get(name, 0.0) - self.opening) < DONE_WITHIN

    async def _get_ready(self, world: WorldState, arm: Arm, name: str) -> tuple[Way, Any, Any]:
        """Open the hand, and `_plan` meanwhile."""

        async def open_hand() -> None:
            with stage("opening the hand"):
                await arm.end_effector.release()

        if any(camera.arm == arm.name for camera in self.robot.config.perception.cameras.values()):
            await open_hand()  # closed fingers may hide the handle from it
            return await self._plan(await self.look_closely(world, name), arm, name)
        seen = await self.look_closely(world, name)
        return await arm.move_and_plan(open_hand(), lambda: self._plan(seen, arm, name))

    async def _plan(self, world: WorldState, arm: Arm, name: str) -> tuple[Way, Any, Any]:
        """The handle's track, and the trajectories to it and along it, for an open hand."""
        trouble, span = None, arm.end_effector.span
        for pivot, pitch in HOLDS:
            track = _track(world, arm, world.furniture[name], world.openings.get(name, 0.0), self.opening, pivot, pitch)
            try:
                await self.robot.update_planning_scene(world)
                with stage("planning the approach"):
                    _, approach = await arm.plan_approach(
                        [[backed_off(track[0], arm.settings.lift_distance), track[0]]], span
                    )
                await self.robot.update_planning_scene(world, without=[moving_part(name)])
                with stage("planning the handle's track"):
                    return track, approach, await arm.plan_straight(track, after=approach, span=span)
            except NoMotionPlanError as error:
                trouble = trouble or error
        assert trouble
        raise trouble


class Open(MoveHandle):
    """Pulls a door or a drawer open, unless it is seen to be open already."""

    name = "open"
    description = "Open a door, drawer or container within reach. The hand must be empty"
    parameters = {"object": string("What to open")}
    opening = 1.0


class Close(MoveHandle):
    """Shuts a door or a drawer by its handle, unless it is seen to be shut already."""

    name = "close"
    description = "Close a door, drawer or container within reach. The hand must be empty"
    parameters = {"object": string("What to close")}
    opening = 0.0


def _track(world: WorldState, arm: Arm, piece: Furniture, start: float, end: float, pivot: float, pitch: float) -> Way:
    length = math.dist(piece.handle(start).position, piece.handle(end).position)
    track, previous = [], arm.hand(world)
    for opening in np.linspace(start, end, 2 + int(1.2 * length / TRACK_STEP)):
        handle = piece.handle(opening)
        square = handle.yaw + math.pi
        turn = np.clip(wrap_angle(bearing(world.base, handle.position) - square), -pivot, pivot)
        previous = nearer_way_up(hand_at(handle.position, square + turn, pitch), previous)
        track.append(previous)
    return track
