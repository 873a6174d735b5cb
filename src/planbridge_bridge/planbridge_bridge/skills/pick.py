"""The `pick` skill, and the approaches to a grasp that it tries."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from itertools import chain

from planbridge_bridge.errors import NoMotionPlanError, SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.end_effector import GraspSite
from planbridge_bridge.motion.grasps import backed_off, bearing, before_front
from planbridge_bridge.motion.vessels import vessel_of, walls_of
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way, require_not_shut_away
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Function
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Box

TALL = 0.14
OVER_RIM = 0.025


class Pick(Manipulation):
    """Grasps a thing with a free hand that fits it. A thing that is held already counts as picked."""

    name = "pick"
    description = "Pick up an object within reach. The hand must be empty"
    parameters = {"object": string("The object to pick up")}
    handles = ("object",)

    def function(self) -> Function:
        if len(self.robot.arms) < 2:
            return super().function()
        description = "Pick up an object within reach. The robot has two hands, and one must be empty"
        return super().function().model_copy(update={"description": description})

    async def manipulate(self, world: WorldState, *names: str) -> None:
        (name,) = names
        if any(hand.held == name for hand in world.hands.values()):
            return
        if name not in world.things or world.things[name].is_person:
            raise SkillError(f"{name} cannot be carried", code=ErrorCode.PERMANENT)
        require_not_shut_away(world, name)
        box, free = world.things[name].box, self.free_arms(world, name)
        if not (arms := [arm for arm in free if not arm.end_effector.why_not(box)]):
            raise SkillError(f"{name} {free[0].end_effector.why_not(box)}", code=ErrorCode.PERMANENT)
        try:
            arm, way = await self._approach(name, arms, math.inf)
        except NoMotionPlanError:
            if not _is_hemmed_in(world, name, arms[0].end_effector.span):
                raise
            vessel = vessel_of(world, name)
            with stage(f"the hand finds no room round {name} in {vessel}") if vessel else contextlib.nullcontext():
                arm, way = await self._approach(name, arms, arms[0].end_effector.span_for(box))
        await self._grasp(name, arm, way)

    async def pick_by(self, name: str, arm: Arm, way: Way, opening: float) -> None:
        """Along a way that has been tried out, or else another."""
        await self._grasp(name, *await self._approach(name, [arm], opening, [way]))

    async def _grasp(self, name: str, arm: Arm, way: Way) -> None:
        vessel = vessel_of(self.robot.senses.world(), name)
        with stage("grasping"):
            self.robot.senses.gripping(arm.name, name)
            await arm.end_effector.grasp(name)
            close_look = self.robot.near_the_hand
            world = close_look.with_the_box_of(name, close_look.corrected(self.robot.senses.world()))
            if (held := world.hands[arm.name].held) != name:
                await arm.end_effector.release()  # nothing has been lifted yet
                raise SkillError(
                    f"the hand closed on {held or 'something else'} and not on {name}", code=ErrorCode.TRANSIENT
                )
            arm.note_grip(world, name)
        await self.withdraw(arm, _way_out(world, arm, name, way, vessel))
        await self.confirm(lambda now: now.hands[arm.name].held == name, f"{name} slipped out of the hand")

    async def _approach(self, name: str, arms: list[Arm], opening: float, first: Sequence[Way] = ()) -> tuple[Arm, Way]:
        with stage("opening the hand"):
            for arm in arms:
                self.robot.senses.gripping(arm.name, None)
                await arm.end_effector.release(opening)
        workplace = workplaces.for_thing(self.robot.senses.world(), name, arms[0].settings.reach)
        return await self.approach(
            name, workplace, arms, lambda now, arm: chain(first, ways_to_grasp(now, arm, name, opening)), [name]
        )


def _other_things(world: WorldState, name: str) -> list[Box]:
    vessel = vessel_of(world, name)
    others = [thing.box for other, thing in world.things.items() if other not in (name, vessel)]
    return [*others, *world.obstacles, *(walls_of(world.things[vessel].box) if vessel else [])]


def _obstacles(world: WorldState, name: str) -> list[Box]:
    return _other_things(world, name) + [
        box for key, piece in world.furniture.items() for box in piece.solids(world.openings.get(key, 0.0))
    ]


def _is_hemmed_in(world: WorldState, name: str, span: float) -> bool:
    box = world.things[name].box
    return bool(vessel_of(world, name)) or any(
        other.top > box.center[2] and other.distance(box.center) < span for other in _obstacles(world, name)
    )


def _is_beside(other: Box, box: Box, span: float) -> bool:
    return other.floor_distance(box.center) > 0 and other.floor_gap(box) < span


def _cupboard_of(world: WorldState, name: str) -> Furniture | None:
    box = world.things[name].box
    return next((piece for piece in world.furniture.values() if workplaces.reached_from_front(piece, box)), None)


def ways_to_grasp(world: WorldState, arm: Arm, name: str, opening: float) -> Iterator[Way]:
    """Hand waypoints from a pre-grasp pose to each grasp, the likeliest first. `opening` is in metres."""
    if name not in world.things:
        raise SkillError(f"{name} is no longer where it was", code=ErrorCode.TRANSIENT)
    box, cupboard = world.things[name].box, _cupboard_of(world, name)
    # From above, the hand would not fit under a shelf: this one's, or with a tall thing the next one's.
    flat_first = bool(cupboard) or box.size[2] > TALL
    # What bears the thing or rides on it is no rival.
    rivals = [it for it in _other_things(world, name) if _is_beside(it, box, min(opening, arm.end_effector.span))]
    site = GraspSite(box, bearing(world.base, box.center), arm.hand(world), _obstacles(world, name), rivals, flat_first)
    for grasp in arm.end_effector.grasps(site, opening):
        before = backed_off(grasp, arm.settings.approach_distance)
        yield [before_front(cupboard, before), before, grasp] if cupboard else [before, grasp]


def _way_out(world: WorldState, arm: Arm, name: str, way: Way, vessel: str | None) -> Way:
    box = world.things[name].box
    rim = world.things[vessel].box.top if vessel and vessel in world.things else box.bottom
    lifted = way[-1].shifted((0, 0, max(arm.settings.lift_distance, rim - box.bottom + OVER_RIM)))
    if cupboard := _cupboard_of(world, name):
        return [lifted, before_front(cupboard, lifted, box.radius)]
    for piece_name, piece in world.furniture.items():
        hollow = piece.hollow(world.openings.get(piece_name, 0.0))
        if hollow and hollow.distance(box.center) == 0:
            return [lifted.shifted((0, 0, hollow.top - box.bottom))]
    return [lifted]
