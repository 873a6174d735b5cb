"""Moving a thing in one go, and telling beforehand how feasible that is."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, SkillError
from planbridge_bridge.motion.arm import MAX_WAYS, WHOLE_PATH, Arm
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way, require_not_shut_away
from planbridge_bridge.skills.names import box_of
from planbridge_bridge.skills.pick import Pick, ways_to_grasp
from planbridge_bridge.skills.place import PlaceOn
from planbridge_bridge.world import WorldState
from planbridge_protocol.affordances import WORTH_TRYING, Affordance
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.scene import SUPPORTS

TIGHT_GRIP = 0.7  # what a thing that only just fits the hand costs; with REMEMBERED, still worth trying
REMEMBERED = 0.85  # the same for each thing whose place the camera does not confirm


@dataclass(frozen=True)
class _Best:
    fraction: float = 0.0
    way: Way = ()


@dataclass(frozen=True)
class _Trial:
    affordance: Affordance
    arm: Arm | None = None
    grasp: Way = ()
    opening: float = math.inf


class PickPlace(Manipulation):
    """Picks and places as one action, for a fixed arm. Both halves are planned before the grasp."""

    name = "pick_place"
    description = "Pick up an object and place it on top of a target"
    parameters = {"object": string("The object to move"), "target": string("What to put it on")}
    handles = ("object", "target")

    @classmethod
    def suits(cls, config: Config) -> bool:
        return bool(config.arms) and not config.base

    async def rate(self, arguments: Mapping[str, Any]) -> Affordance:
        return (await self._try_out(self.robot.senses.world(), arguments["object"], arguments["target"])).affordance

    async def manipulate(self, world: WorldState, *names: str) -> None:
        name, target = names
        world = await self.look_closely(world, name)
        trial = await self._try_out(world, name, target)  # nothing is picked up that could not be put down
        if not trial.affordance.is_feasible:
            raise NoMotionPlanError(trial.affordance.reason, code=ErrorCode.PERMANENT)
        if trial.arm and trial.grasp:
            await Pick(self.robot, {}).pick_by(name, trial.arm, trial.grasp, trial.opening)
        await PlaceOn(self.robot, {}).manipulate(self.robot.senses.world(), name, target)

    async def _try_out(self, world: WorldState, name: str, target: str) -> _Trial:
        if name not in world.things or world.things[name].is_person:
            raise SkillError(f"{name} cannot be carried", code=ErrorCode.PERMANENT)
        holders = [arm for arm in self.robot.arms if world.hands[arm.name].held == name]
        far = [it for it in ([target] if holders else [name, target]) if self._is_out_of_reach(world, it)]
        if far:
            return _Trial(Affordance(score=0, reason=f"{far[0]} is out of reach", out_of_reach=far))
        _require_clear(world, name, target)
        trials = []
        for arm in holders or self.free_arms(world, name):
            trials.append(await self._try_with(arm, world, name, target))
            if trials[-1].affordance.is_feasible:
                break
        return max(trials, key=lambda trial: trial.affordance.score)

    def _is_out_of_reach(self, world: WorldState, name: str) -> bool:
        if name not in world.things:
            return False  # some part of a piece of furniture may be in reach
        distance = math.dist(world.things[name].box.center[:2], world.base.position[:2])
        return not any(arm.settings.reach[0] <= distance <= arm.settings.reach[1] for arm in self.robot.arms)

    async def _try_with(self, arm: Arm, world: WorldState, name: str, target: str) -> _Trial:
        box, tool = box_of(world, name), arm.end_effector
        width, grasp, opening = min(box.size[:2]), _Best(), tool.span
        if not (grip := arm.grip(world)):
            if why_not := tool.why_not(box):
                return _Trial(Affordance(score=0, reason=f"{name} {why_not}"))
            await self.robot.update_planning_scene(world, touched=[name])
            for opening in dict.fromkeys([tool.span, tool.span_for(box)]):
                found = await _best_of(
                    arm, _with_shallower(ways_to_grasp(world, arm, name, opening), tool.leeway), opening
                )
                grasp = max(found, grasp, key=lambda best: best.fraction)
                if grasp.fraction >= WHOLE_PATH:
                    break
            if grasp.fraction < WHOLE_PATH:
                return _blocked(grasp.fraction, name)
            grip = arm.grip_at(grasp.way[-1], name, box)
            world = replace(world, hands={**world.hands, arm.name: replace(world.hands[arm.name], width=width)})
        await self.robot.update_planning_scene(world, without=[name])
        place = await _best_of(arm, PlaceOn(self.robot, {}).ways_for(world, arm, grip, target), width)
        if place.fraction < WHOLE_PATH:
            return _blocked(place.fraction, target)
        unseen = sum(it in world.things and not world.things[it].in_view for it in (name, target))
        score = (TIGHT_GRIP + (1 - TIGHT_GRIP) * tool.ease(box)) * REMEMBERED**unseen
        return _Trial(Affordance(score=round(score, 3)), arm, grasp.way, opening)


def _require_clear(world: WorldState, name: str, target: str) -> None:
    if name == target:
        raise SkillError(f"{name} cannot be put on itself", code=ErrorCode.PERMANENT)
    for thing in (name, target):
        require_not_shut_away(world, thing)
    for fact in sorted(world.scene.facts):
        if fact[0] in SUPPORTS and fact[2] == name and (fact[0] == "ontop" or fact[1] == target):
            raise SkillError(f"{name} is under {fact[1]}", code=ErrorCode.PERMANENT)


def _with_shallower(ways: Iterable[Way], leeway: float) -> Iterator[Way]:
    """Other headings and slopes first, and then the likeliest with the hand less far down."""
    yield from (likeliest := list(islice(ways, MAX_WAYS)))
    for way in likeliest[:2] if leeway else ():
        yield [pose.shifted((0, 0, leeway)) for pose in way]


async def _best_of(arm: Arm, ways: Iterable[Way], width: float) -> _Best:
    best = _Best()
    for way in ways:
        if (fraction := await arm.rate_way(way, width)) > best.fraction:
            best = _Best(fraction, way)
        if fraction >= WHOLE_PATH:
            break
    return best


def _blocked(fraction: float, name: str) -> _Trial:
    """Part of a way is not worth trying, but more of it rates higher."""
    reason = f"only {fraction:.0%} of the straight path to {name} is free and within reach"
    return _Trial(Affordance(score=math.floor(1000 * fraction * WORTH_TRYING) / 1000, reason=reason))
