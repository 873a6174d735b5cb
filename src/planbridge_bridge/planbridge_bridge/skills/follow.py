"""The `follow` skill: driving behind a walking person."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.motion import base_placement
from planbridge_bridge.motion.base import BlockedError
from planbridge_bridge.motion.pursuit import Pursuit, pursuing
from planbridge_bridge.motion.workplaces import PERSONAL_SPACE, Mask, Workplace
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.sensing.stopwatch import Stopwatch
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.skills.companion import Companion, Trail, facing
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json
from planbridge_scene.geometry import Array, Point, Pose, point

STEP = 0.4  # less than this is swaying, or the detector's scatter
CLOSE_ENOUGH, WITH_THEM = 1.25, 1.7
BEHIND = math.radians(40)
MAX_BLOCKED = 3
GLANCES = tuple(map(math.radians, (50, -50, -100, 100)))


class Follow(Skill):
    """Keeps about a metre behind a person, and has succeeded once they have walked and stand still near the robot."""

    name = "follow"
    description = "Walk behind a person who is in sight, until they stop"
    parameters = {"person": string("The person to follow")}

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None and config.perception.can_detect

    async def run(self, arguments: Mapping[str, Any]) -> Json:
        assert self.robot.base
        person = await Companion.met(self.robot, arguments["person"])
        await self.robot.get_ready_to_drive()
        async with pursuing(self.robot.base) as pursuit:
            await _Following(self.robot, person, pursuit).run()
        return {"person": person.name}


class _Following:
    def __init__(self, robot: RobotInterface, person: Companion, pursuit: Pursuit) -> None:
        assert robot.config.base
        self._robot, self._person, self._pursuit, self._base = robot, person, pursuit, robot.config.base
        self._trail = Trail(point(robot.senses.world().base.position), person.position)
        self._last_step, self._still = person.position, Stopwatch(robot.senses.sensors.clock)
        self._has_set_off = False
        self._search: list[Pose] | None = None  # from where it has yet to look for them
        self._tried: list[Pose] = []  # since their last step

    async def run(self) -> None:
        person, pursuit = self._person, self._pursuit
        self._head_after(await person.look())
        while True:
            world = await person.look()
            blocked = pursuit.take_failure()
            if math.dist(person.position[:2], self._last_step[:2]) > STEP:
                self._note_step()
                self._head_after(world)
            elif blocked and len(self._tried) >= MAX_BLOCKED:
                raise blocked
            elif blocked and person.is_seen:
                self._head_after(world)
            elif not pursuit.is_driving and await self._has_ended(world):
                return

    def _note_step(self) -> None:
        self._trail.add(self._person.position)
        self._last_step, self._tried = self._person.position, []
        self._has_set_off, self._search = True, None
        self._still.restart()

    async def _has_ended(self, world: WorldState) -> bool:
        """For a robot that has nowhere to go."""
        person, escort = self._person, self._base.escort
        if not person.is_seen:
            await self._search_on()
            return False
        if self._still.seconds < (escort.still_sec if self._has_set_off else escort.patience_sec):
            return False
        world = person.see(await self._robot.senses.fresh())
        if not person.is_seen or math.dist(person.position[:2], self._last_step[:2]) > STEP:
            return False
        if not self._has_set_off:
            why = f"{person.name} did not set off within {escort.patience_sec:g} s"
            raise SkillError(why, code=ErrorCode.PERMANENT)
        if not person.is_within(WITH_THEM, world):
            raise BlockedError(f"{person.name} has stopped, but there is no free, permitted pose near them")
        return True

    async def _search_on(self) -> None:
        """They may have gone round a corner, or stepped out of the view as they set off."""
        person = self._person
        world = person.see(await self._robot.senses.fresh())
        if person.is_seen:
            return
        if self._search is None:
            heading = _direction(self._trail.back(STEP), person.position)
            x, y = person.position[:2] if self._has_set_off else world.base.position[:2]
            self._search = [Pose.at(x, y, 0, heading + glance) for glance in (0, *GLANCES)]
        if not self._search:
            raise SkillError(f"the robot has lost sight of {person.name}", code=ErrorCode.PERMANENT)
        self._pursuit.head_for(self._search.pop(0))

    def _head_after(self, world: WorldState) -> None:
        person = self._person
        for name, zone in world.zones.items():
            if zone.contains(person.position):
                raise RefusedError(f"{person.name} is in the forbidden zone '{name}'")
        is_close = person.is_within(CLOSE_ENOUGH, world)
        if pose := facing(world.base, person.position) if is_close else self._base_pose(world):
            self._tried.append(pose)
            self._pursuit.head_for(pose)

    def _base_pose(self, world: WorldState) -> Pose | None:
        """On the way that they came, if there is room."""
        focus = np.array(self._person.position[:2])
        back = _direction(self._person.position, self._trail.back(PERSONAL_SPACE[0]))

        def is_behind(spots: Array) -> Mask:
            offsets = spots - focus
            return np.asarray(np.cos(np.arctan2(offsets[:, 1], offsets[:, 0]) - back) > math.cos(BEHIND))

        workplaces = Workplace(focus[None], PERSONAL_SPACE, allows=is_behind), Workplace(focus[None], PERSONAL_SPACE)
        options = chain.from_iterable(base_placement.around(it, world, self._base) for it in workplaces)
        return next(filter(self._is_untried, options), None)

    def _is_untried(self, pose: Pose) -> bool:
        return all(math.dist(pose.position, tried.position) > STEP for tried in self._tried)


def _direction(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])
