"""The `push` skill: sliding a thing without grasping it."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from planbridge_bridge.errors import SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import hand_at, nearer_way_up
from planbridge_bridge.perception.relations import NEXT_TO
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way
from planbridge_bridge.skills.names import box_of
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Box, point

END_GAP = NEXT_TO / 3
START_GAP = 0.03
PALM_GAP = 0.015


class Push(Manipulation):
    """Pushes a thing in a straight line with the closed hand, if nothing lies in its path."""

    name = "push"
    description = "Push an object along its surface until it is next to a target. The hand must be empty"
    parameters = {"object": string("The object to push"), "target": string("What to push it towards")}
    handles = ("object", "target")

    async def manipulate(self, world: WorldState, *names: str) -> None:
        name, target = names
        supports = {fact[1]: fact[2] for fact in world.scene.facts if fact[0] == "ontop"}
        if name == target or name not in supports or supports[name] != supports.get(target):
            raise SkillError(f"{name} and {target} are not two things on the same surface", code=ErrorCode.PERMANENT)
        if _is_done(world, name, target):
            return
        box = world.things[name].box
        shift = _shift(box, world.things[target].box)
        _require_a_clear_track(world, name, shift)
        arm = self.free_arms(world, name)[0]
        with stage("closing the hand"):
            self.robot.senses.gripping(arm.name, None)
            await arm.end_effector.point()
        middle = (box.center + shift / 3)[None, :2]
        workplace = workplaces.Workplace(
            middle, arm.settings.reach, workplaces.for_thing(world, name, (0, 1)).square_to
        )
        _, way = await self.approach(name, workplace, [arm], lambda now, arm: _ways(now, arm, box_of(now, name), shift))
        direction = shift / np.linalg.norm(shift)
        end = way[-1].shifted(shift + START_GAP * direction)
        with stage("pushing"):
            await self.robot.update_planning_scene(self.robot.senses.world(), without=[name])
            await arm.move_straight([end])
        back = end.shifted(-START_GAP * direction)
        await self.withdraw(arm, [back, back.shifted(way[0].position - way[-1].position)], without=[name])
        await self.confirm(lambda now: _is_done(now, name, target), f"{name} did not end up next to {target}")


def _is_done(world: WorldState, name: str, target: str) -> bool:
    return bool({("nextto", name, target), ("nextto", target, name)} & world.scene.facts)


def _shift(box: Box, target: Box) -> Array:
    toward = np.array([target.center[0] - box.center[0], target.center[1] - box.center[1], 0.0])
    heading, distance = math.atan2(toward[1], toward[0]), float(np.linalg.norm(toward))
    way = distance - box.half_width(heading) - target.half_width(heading) - END_GAP
    return np.asarray(toward * way / distance)


def _require_a_clear_track(world: WorldState, name: str, shift: Array) -> None:
    box, heading = world.things[name].box, math.atan2(shift[1], shift[0])
    size = (np.linalg.norm(shift) + 2 * box.half_width(heading), 2 * box.half_width(heading + math.pi / 2), box.size[2])
    track = Box(point(box.center + shift / 2), point(size), heading)
    for other, thing in world.things.items():
        if other != name and thing.box.overlaps(track):
            raise SkillError(f"{other} is in the way", code=ErrorCode.PERMANENT)


def _ways(world: WorldState, arm: Arm, box: Box, shift: Array) -> Iterator[Way]:
    """With the hand pointing down, behind the thing."""
    heading, tool = math.atan2(shift[1], shift[0]), arm.end_effector
    behind = box.center - shift / np.linalg.norm(shift) * (box.half_width(heading) + tool.tip_radius + START_GAP)
    lowest = box.bottom + tool.tip + tool.tip_radius
    behind[2] = max(lowest, box.top - tool.length + PALM_GAP)
    for turn in (0, math.pi / 2):
        hand = nearer_way_up(hand_at(behind, heading + turn, math.pi / 2), arm.hand(world))
        yield [hand.shifted((0, 0, arm.settings.approach_distance)), hand]
