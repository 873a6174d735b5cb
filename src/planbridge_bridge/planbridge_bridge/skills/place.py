"""Setting a held thing down on, in or next to another."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from planbridge_bridge.errors import NoMotionPlanError, SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import MAX_WAYS, Arm
from planbridge_bridge.motion.delicate import may_break, may_spill
from planbridge_bridge.motion.floor_spots import FloorSpots
from planbridge_bridge.motion.grasps import before_front
from planbridge_bridge.motion.placement_spots import Payload, Surface, free_spots
from planbridge_bridge.motion.planning_scene import Attachment
from planbridge_bridge.perception.floor import distance_to
from planbridge_bridge.perception.relations import NEXT_TO
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way, how_shut, require_not_shut_away
from planbridge_bridge.skills.names import box_of
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Box, Pose
from planbridge_scene.taxonomy import is_a

RELEASE_GAP = 0.006
DEEPEST_REACH = 0.15  # into an open-topped container; from there a thing is dropped
HARMLESS_FALL = 0.08
WASTE_BINS = ("ashcan.n.01", "recycling_bin.n.01", "compost_bin.n.01", "dumpster.n.01")
HEAD_ROOM = 0.35  # what is within this height above a surface is in the way
SHELF_SHARES = (1.0, 0.7, 0.45)  # of its depth, from the front
OVER = 0.03  # between a carried thing and what it passes over
DETOUR_FOR_ROOM = 6.0  # a centimetre of room for the hand is worth this many farther from the handiest spot


class PlaceSkill(Manipulation):
    """The base class of the place skills, which differ in their surface and in the `relation` that must result."""

    relation: str
    handles = ("object", "target")

    @abstractmethod
    def surface(self, world: WorldState, target: str) -> Surface:
        """Where the thing may be set down for this target. Raises SkillError if the target has no such place."""

    def surfaces(self, world: WorldState, name: str, target: str) -> list[Surface]:
        """That one, and any that will do if the hand cannot get to it."""
        return [self.surface(world, target)]

    def workplace(self, world: WorldState, target: str, reach: tuple[float, float]) -> workplaces.Workplace:
        """Where the base may stand to reach the surface."""
        if floor := self.floor(world, target):
            return floor.workplace(reach)
        if target in world.furniture:
            return workplaces.for_top(world.furniture[target], reach)
        return workplaces.for_thing(world, target, reach)

    def floor(self, world: WorldState, target: str) -> FloorSpots | None:
        """The part of the floor that is meant, if the thing goes on the floor."""
        return None

    def cost(self, world: WorldState, arm: Arm, target: str, load: Payload, spots: Array) -> Array:
        """By default: in the middle of a thing, or straight ahead, where it hems in no other thing."""
        if floor := self.floor(world, target):
            return floor.cost(spots, load, arm.settings.handiest_spot)
        if target in world.things:
            return np.asarray(np.linalg.norm(spots - world.things[target].box.center[:2], axis=1))
        ahead = world.base.apply(arm.settings.handiest_spot)
        held = tuple(hand.held for hand in world.hands.values() if hand.held)
        gap = distance_to(_in_the_way(world, self.surface(world, target), held), spots) - max(load.size[:2]) / 2
        crowding = np.maximum(arm.end_effector.span - gap, 0)
        return np.asarray(np.linalg.norm(spots - ahead[:2], axis=1) + DETOUR_FOR_ROOM * crowding)

    async def manipulate(self, world: WorldState, *names: str) -> None:
        name, target = names
        arm = self.arm_holding(world, name)
        if any(hand.held == target for hand in world.hands.values()):
            raise SkillError(f"{target} is being carried", code=ErrorCode.PERMANENT)
        if target in world.things and world.things[target].is_person:
            raise SkillError(f"{target} is a person; use give", code=ErrorCode.PERMANENT)
        require_not_shut_away(world, target)
        self.surface(world, target)
        if self.relation == "inside" and (grip := arm.grip(world)):
            _require_head_room(world, grip, target)
        workplace = self.workplace(world, target, arm.settings.reach)
        _, way = await self.approach(target, workplace, [arm], lambda now, arm: self._ways(now, arm, name, target))
        width = arm.end_effector.span_to_release(world)
        await self.let_go_and_withdraw(arm, way[-2::-1], without=[name], span=width)
        if width < arm.end_effector.span:
            with stage("opening the hand"):  # after a restart, a half-open hand would seem to hold something
                await arm.end_effector.release()
        words = {"ontop": "on", "inside": "in", "nextto": "next to"}[self.relation]
        facts = {(self.relation, name, target), *([("nextto", target, name)] if self.relation == "nextto" else [])}
        await self.confirm(lambda now: bool(facts & now.scene.facts), f"{name} did not end up {words} {target}")

    def _ways(self, world: WorldState, arm: Arm, name: str, target: str) -> Iterator[Way]:
        grip = arm.grip(world)
        if not grip or grip.name != name:
            raise SkillError(f"{name} slipped out of the hand", code=ErrorCode.TRANSIENT)
        yield from self.ways_for(world, arm, grip, target)

    def ways_for(self, world: WorldState, arm: Arm, grip: Attachment, target: str) -> Iterator[Way]:
        name = grip.name
        surfaces, load = self.surfaces(world, name, target), arm.load(world, grip)
        zones, found = world.zones.values(), False
        for surface in surfaces:
            others = _in_the_way(world, surface, exempt=(name, target) if surface.overhang else (name,))
            spots = free_spots(
                surface, load, others, arm.settings, world.base, partial(self.cost, world, arm, target, load)
            )
            permitted = (spot for spot in spots if all(zone.distance(spot.center) >= spot.radius for zone in zones))
            for spot in islice(permitted, MAX_WAYS // len(surfaces)):
                found = True
                yield _way_to(world, arm, grip, spot, others)
        if not found:
            raise NoMotionPlanError(f"{target} has no free spot for {name} within reach", code=ErrorCode.PERMANENT)


class PlaceOn(PlaceSkill):
    """Sets the held thing on a piece of furniture, on another thing or on a room's floor."""

    name = "place_on"
    description = "Put the held object on top of a target within reach"
    parameters = {"object": string("The held object"), "target": string("What to put it on")}
    relation = "ontop"

    def floor(self, world: WorldState, target: str) -> FloorSpots | None:
        room = next((room for room, floor in world.floors.items() if floor == target), None)
        return FloorSpots(world, self.robot.config, room) if room else None

    def surface(self, world: WorldState, target: str) -> Surface:
        if self.floor(world, target):
            return _floor_in_reach(world, self.robot.arms[0])
        if target in world.furniture and not world.furniture[target].has_top:
            raise SkillError(f"{target} is open at its top; use place_inside", code=ErrorCode.PERMANENT)
        box = box_of(world, target)
        return Surface(_from_height(box, box.top), overhang=target in world.things)


class PlaceInside(PlaceSkill):
    """Puts the held thing into a container, a drawer or a cupboard. What may break or spill is never dropped."""

    name = "place_inside"
    description = "Put the held object inside an open target within reach"
    parameters = {"object": string("The held object"), "target": string("What to put it in")}
    relation = "inside"

    def surface(self, world: WorldState, target: str) -> Surface:
        if target in world.things:  # a bowl or the like: let go just above its rim
            box = world.things[target].box
            return Surface(_from_height(box.grown(-min(box.size[:2]) / 2.2), box.top), overhang=True)
        piece, opening = world.furniture.get(target), world.openings.get(target, 0.0)
        if not piece or not (hollow := piece.hollow(opening)):
            raise SkillError(f"{target} has no inside in the furniture map", code=ErrorCode.PERMANENT)
        if how := how_shut(world, target):
            raise SkillError(f"{target} is {how}", code=ErrorCode.SHUT, subject=target)
        if piece.drawer:
            hollow = workplaces.pulled_out_part(piece, opening)
        if not piece.has_top:
            hollow = _from_height(hollow, max(hollow.bottom, hollow.top - DEEPEST_REACH))
        return Surface(hollow, walled=True)

    async def manipulate(self, world: WorldState, *names: str) -> None:
        name, target = names
        if not _would_suffer_from_the_fall(world, name, target):
            return await super().manipulate(world, name, target)
        with stage(f"{name} may break or spill, so it is not dropped into {target}"):
            if target in world.things:
                raise SkillError("the hand does not get to its bottom", code=ErrorCode.PERMANENT)
            await super().manipulate(world, name, target)

    def surfaces(self, world: WorldState, name: str, target: str) -> list[Surface]:
        whole, piece = self.surface(world, target), world.furniture.get(target)
        if piece and (hollow := piece.hollow()) and _would_suffer_from_the_fall(world, name, target):
            return [Surface(_from_height(hollow, hollow.bottom), walled=True)]
        if not piece or piece.drawer:
            return [whole]
        if piece.has_top:  # the arm may not get to the back
            return [replace(whole, area=_front_of(whole.area, share)) for share in SHELF_SHARES]
        return [whole, Surface(_from_height(whole.area, piece.box.top + RELEASE_GAP))]  # for a hand that lies level

    def workplace(self, world: WorldState, target: str, reach: tuple[float, float]) -> workplaces.Workplace:
        if target in world.furniture:
            return workplaces.for_hollow(world.furniture[target], world.openings.get(target, 0.0), reach)
        return super().workplace(world, target, reach)

    def cost(self, world: WorldState, arm: Arm, target: str, load: Payload, spots: Array) -> Array:
        piece = world.furniture.get(target)
        if piece and piece.has_top and not piece.drawer:  # fill it from the back, so that later things get in too
            return np.asarray((spots - piece.at) @ piece.frame.rotation[:2, 0])
        return np.asarray(np.linalg.norm(spots - self.surface(world, target).area.center[:2], axis=1))


class PlaceNextTo(PlaceSkill):
    """Sets the held thing beside another on the same surface, or on the floor beside a piece of furniture."""

    name = "place_next_to"
    description = "Put the held object next to a target within reach"
    parameters = {"object": string("The held object"), "target": string("What to put it next to")}
    relation = "nextto"

    def floor(self, world: WorldState, target: str) -> FloorSpots | None:
        if piece := world.furniture.get(target):
            room = next(fact[2] for fact in world.scene.facts if fact[:2] == ("inroom", target))
            return FloorSpots(world, self.robot.config, room, beside=piece)
        return None

    def surface(self, world: WorldState, target: str) -> Surface:
        if target in world.furniture:
            return _floor_in_reach(world, self.robot.arms[0])
        for fact in world.scene.facts:
            if fact[0] in ("ontop", "inside") and fact[1] == target and fact[2] in world.furniture:
                return (PlaceOn if fact[0] == "ontop" else PlaceInside)(self.robot, {}).surface(world, fact[2])
        box = box_of(world, target)
        return Surface(_from_height(box.grown(2 * NEXT_TO), box.bottom))

    def cost(self, world: WorldState, arm: Arm, target: str, load: Payload, spots: Array) -> Array:
        if target in world.furniture:
            return super().cost(world, arm, target, load, spots)
        gap = distance_to([box_of(world, target)], spots) - min(load.size[:2]) / 2
        return np.where(
            gap < 0.7 * NEXT_TO, gap + 0.1 * np.linalg.norm(spots - world.base.position[:2], axis=1), np.inf
        )


def _would_suffer_from_the_fall(world: WorldState, name: str, target: str) -> bool:
    """If it were let go at the rim. What is thrown away may fall."""
    if name not in world.things or not (may_break(world, name) or may_spill(world, name)):
        return False
    if any(is_a(world.scene.things[target], kind) for kind in WASTE_BINS):
        return False
    if piece := world.furniture.get(target):
        return bool(piece.inside) and not piece.has_top and not piece.drawer
    return box_of(world, target).size[2] > HARMLESS_FALL


def _from_height(box: Box, height: float) -> Box:
    """The space above a box's footprint, from this height up."""
    return replace(box, center=(*box.center[:2], height + HEAD_ROOM / 2), size=(*box.size[:2], HEAD_ROOM))


def _floor_in_reach(world: WorldState, arm: Arm) -> Surface:
    reach, side = arm.settings.reach[1], Pose.at(0, 0, 0, math.radians(arm.settings.facing_deg))
    ahead = Box((reach / 2, 0, 0), (1.5 * reach, 2 * reach, 0)).seen_from_parent_of(world.base @ side)
    return Surface(_from_height(ahead, 0.0))


def _front_of(box: Box, share: float) -> Box:
    depth = box.size[0]
    return Box(((1 - share) * depth / 2, 0, 0), (share * depth, *box.size[1:])).seen_from_parent_of(box.pose)


def _require_head_room(world: WorldState, grip: Attachment, target: str) -> None:
    piece = world.furniture.get(target)
    if piece and piece.has_top and (hollow := piece.hollow()) and grip.size[2] > hollow.size[2]:
        raise SkillError(f"{grip.name} is too tall for {target}", code=ErrorCode.PERMANENT)


def _in_the_way(world: WorldState, surface: Surface, exempt: tuple[str, ...]) -> list[Box]:
    boxes = [thing.box for name, thing in world.things.items() if name not in exempt] + list(world.obstacles)
    if not surface.walled:
        boxes += [piece.box for piece in world.furniture.values()]
    space = surface.area.grown(0.15)
    lowest = surface.area.bottom + 0.015
    return [box for box in boxes if box.top > lowest and box.bottom < surface.area.top and box.floor_gap(space) < 0]


def _way_to(world: WorldState, arm: Arm, grip: Attachment, spot: Box, others: list[Box]) -> Way:
    down = arm.hand_holding(grip, spot.pose).shifted((0, 0, RELEASE_GAP))
    height = max(arm.settings.approach_distance, spot.top - down.position[2] + 2 * OVER)  # to clear it afterwards
    for name, piece in world.furniture.items():
        if workplaces.reached_from_front(piece, spot):
            outside = before_front(piece, down, spot.radius)
            lane = np.linspace(down.position[:2], outside.position[:2], 12)
            passed = [box.top for box in others if distance_to([box], lane).min() < arm.end_effector.span]
            # A hand that stands before and behind the thing would drag it out again, unless it rises above it.
            astride = abs(float(down.rotation[:, 1] @ piece.frame.rotation[:, 0])) > 0.2
            up = (0, 0, max(height * astride, OVER + max(top - spot.bottom for top in [spot.bottom, *passed])))
            return [outside.shifted(up), down.shifted(up), down]
        hollow = piece.hollow(world.openings.get(name, 0.0))
        if hollow and hollow.floor_distance(spot.center) == 0 and spot.bottom < hollow.top:
            height = max(height, hollow.top - spot.bottom + OVER)
    return [down.shifted((0, 0, height)), down]
