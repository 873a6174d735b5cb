"""The two ways to survey: the robot drives, or a person does."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import RefusedError, SkillError, stage
from planbridge_bridge.motion.base import BlockedError
from planbridge_bridge.motion.base_placement import spots_over
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.perception.view import is_same_pose
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.covering import Covering
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.furniture import Room
from planbridge_scene.geometry import Array, Pose
from planbridge_scene.taxonomy import name_of
from planbridge_scene.yaml_file import FileError

if TYPE_CHECKING:
    from planbridge_bridge.skills.survey.findings import Findings

SPACING = 0.5  # of the points that stand for a room
BY_AN_OBSTACLE = 0.3
HEIGHTS = (0.4, 0.9)  # at which the open floor is looked at, and what stands round it
RIM_SPACING = 0.25
CLOSER_LOOKS = 2
NEW_VIEW = 0.15
STILL = 0.05  # for a frame that is not smeared
POLL_SEC, KEEP_SEC, LONGEST_SEC = 0.1, 10, 3500

log = logging.getLogger(__name__)


class Surveying(Skill):
    """The base class of the survey skills. What was found is saved even after a failure or a stop."""

    @classmethod
    def suits(cls, config: Config) -> bool:
        return bool(config.perception.depth_cameras)

    async def run(self, arguments: Mapping[str, Any]) -> None:
        from planbridge_bridge.skills.survey.findings import Findings  # SciPy takes long to load

        robot, world = self.robot, await self.robot.senses.fresh_body()
        assert robot.mapper
        robot.senses.depth_views()
        if robot.base and not world.floor_map:
            why = f"a survey needs Nav2's map, but {robot.senses.health()['map']}"
            raise SkillError(why, code=ErrorCode.PERMANENT)
        try:
            findings = await asyncio.to_thread(Findings, robot, world.floor_map)
            await asyncio.to_thread(findings.keep)  # a file that cannot be written is noticed before the robot sets off
            robot.mapper.on_renamed = findings.rename
            try:
                await self.survey(findings)
            except BaseException:
                asyncio.get_running_loop().run_in_executor(None, _keep, findings)  # a stop does not wait for it
                raise
            await asyncio.to_thread(findings.keep, is_finished=True)
        except FileError as error:
            raise SkillError(str(error), code=ErrorCode.PERMANENT) from None
        finally:
            robot.mapper.on_renamed = None
        plan, path = robot.senses.floor_plan, robot.senses.home_files.path
        robot.on_announcement(f"The home has {len(plan.rooms)} room(s) and {len(plan.furniture)} piece(s): see {path}.")

    @abstractmethod
    async def survey(self, findings: Findings) -> None:
        """Gather views of the home, calling `look` at each."""

    async def look(self, findings: Findings) -> WorldState:
        with stage("looking"):
            world = await self.robot.look()
        await asyncio.to_thread(findings.take_pictures)
        return world


class Survey(Surveying):
    """Visits the rooms that are not yet surveyed, the nearest first."""

    name = "survey"
    description = "Survey the home: drive through every room, and learn its rooms and furniture"
    phrases = tuple(f"{verb} the {home}" for verb in ("survey", "learn", "explore") for home in ("home", "house"))

    async def survey(self, findings: Findings) -> None:
        async with self.robot.arms_left_safe() if self.robot.gaze.uses_an_arm else contextlib.nullcontext():
            world = await self.look(findings)
            if not findings.areas:
                await self._look_closer(findings, None)
            left, missed = [area for area in findings.areas if area not in findings.done], 0
            while left:
                left.remove(area := min(left, key=lambda it: it.distance(world.base.position)))
                trouble = await self._survey_room(findings, area)
                await asyncio.to_thread(findings.keep)
                world, missed = self.robot.senses.world(), missed + bool(trouble)
                count = f"Room {len(findings.areas) - len(left)} of {len(findings.areas)}"
                self.robot.on_announcement(f"{count}, {_contents(world, area)}.{trouble}")
        if missed and not findings.done:
            raise SkillError("the robot could not get round any room", code=ErrorCode.PERMANENT)

    async def _survey_room(self, findings: Findings, area: Room) -> str:
        """What has kept the robot from seeing all of it."""
        try:
            if not await self._see(findings, _points_of(area, self.robot.senses.world())):
                return " I could not get in, or see in."
            await self._look_closer(findings, area)
        except (BlockedError, RefusedError) as error:
            return f" I have not seen all of it: {error}."
        findings.done.append(area)
        return ""

    async def _look_closer(self, findings: Findings, area: Room | None) -> None:
        """At the pieces of which it is not known where they end."""
        assert self.robot.mapper
        for _ in range(CLOSER_LOOKS):
            seen = list(self.robot.mapper.furnishing.seen.values())
            rims = [it.unseen for it in seen if not area or area.contains(it.furniture.at)]
            await self._see(findings, _thinned(np.concatenate([np.empty((0, 3)), *rims]), RIM_SPACING))

    async def _see(self, findings: Findings, points: Array) -> bool:
        """Whether any of them came into view."""
        senses, unseen = self.robot.senses, np.ones(len(points), dtype=bool)

        async def look() -> WorldState:
            world = await self.look(findings)
            for view in senses.depth_views().values():
                shown = unseen & view.frames(points)
                unseen[shown] = ~senses.unobstructed(view.pose.position, points[shown])
            return world

        covering = Covering(self.robot, look, senses.depth_views)
        covering.hindrances = (BlockedError, RefusedError)
        await covering.cover("the room", senses.world(), lambda _: points[unseen], tries=1, avoid=[])
        return not unseen.all()


class SurveyPassively(Surveying):
    """Measures whenever the camera rests at a new view, while a person teleoperates the robot."""

    name = "survey_passively"
    description = "Learn the rooms and furniture without moving, while a person drives the robot, until it is stopped"
    phrases = ("survey passively", "learn the home while I drive")
    moves = False

    async def survey(self, findings: Findings) -> None:
        senses, began, known = self.robot.senses, time.monotonic(), set(self.robot.senses.floor_plan.furniture)
        measured: Pose | None = None
        before: Pose | None = None
        kept_at = began
        while time.monotonic() < began + LONGEST_SEC:
            await asyncio.sleep(POLL_SEC)
            pose, last = next(iter(senses.depth_views().values())).pose, before
            before = pose
            if (last and not is_same_pose(pose, last, STILL)) or (measured and is_same_pose(pose, measured, NEW_VIEW)):
                continue
            measured, world = pose, await self.look(findings)
            if new := sorted(world.furniture.keys() - known):
                known.update(new)
                self.robot.on_announcement(f"Found {', '.join(name_of(world.scene.things[it]) for it in new)}.")
            if new or time.monotonic() > kept_at + KEEP_SEC:
                kept_at = time.monotonic()
                await asyncio.to_thread(findings.keep)


def _keep(findings: Findings) -> None:
    try:
        findings.keep()
    except (FileError, SensorError) as error:
        log.warning("the last part of the survey was not saved: %s", error)


def _points_of(area: Room, world: WorldState) -> Array:
    """Over the open floor, and higher beside whatever the map shows, where the furniture stands."""
    spots = np.array([spot for spot in spots_over(area) if area.contains(spot)]).reshape(-1, 2)
    room = Floor(world, 0.0).room_for_a_thing(spots)
    layers = spots[room >= BY_AN_OBSTACLE], spots[(room > 0.05) & (room < BY_AN_OBSTACLE)]
    raised = [np.column_stack([it, np.full(len(it), height)]) for it, height in zip(layers, HEIGHTS, strict=True)]
    return _thinned(np.concatenate(raised), SPACING)


def _thinned(points: Array, spacing: float) -> Array:
    return points[np.unique(np.floor(points / spacing), axis=0, return_index=True)[1]]


def _contents(world: WorldState, area: Room) -> str:
    kinds = Counter(name_of(world.scene.things[name]) for name, it in world.furniture.items() if area.contains(it.at))
    inner = [spot for spot in spots_over(area) if area.contains(spot)]
    name = max(
        world.rooms, key=lambda it: sum(map(world.rooms[it].contains, inner[:: len(inner) // 20 + 1])), default=""
    )
    listed = ", ".join(kind if count == 1 else f"{kind} ({count})" for kind, count in sorted(kinds.items()))
    return f"{name.replace('_', ' ') or 'unnamed'}: {listed or 'no furniture'}"
