"""Halts an arm for a person or an animal who comes near the rest of its trajectory, and goes on once they have left."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import Callable, Collection, Coroutine, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.cancelling import cancel_and_wait
from planbridge_bridge.motion.planning_scene import TORSO
from planbridge_bridge.motion.robot_description import RobotDescription
from planbridge_bridge.motion.swept_volume import ArmReach, SweptVolume
from planbridge_bridge.motion.trajectories import rest_of, samples
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import KnownThing, WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene import taxonomy
from planbridge_scene.geometry import Box, point

WATCH_SEC = 0.04
CLEAR_SEC = 0.5  # for which the way must stay free
REMEMBER_SEC = 10  # somebody who has left the camera's view may still be there
STILL = 0.05  # what has moved less has not moved


class InTheWayError(SkillError):
    """Somebody stayed in the arm's way."""

    code = ErrorCode.TRANSIENT


@dataclass
class _Motion:
    arm: str
    space: SweptVolume | ArmReach
    patience_sec: float
    noticed: set[str]  # who has been in its way, and counts until they are seen to have left


class Bystanders:
    """Execution monitoring for people and animals near an arm. Every arm's trajectories go through `follow`."""

    def __init__(
        self,
        config: Config,
        clients: Clients,
        backend: Backend,
        senses: Senses,
        description: RobotDescription,
        announce: Callable[[str], None],
    ) -> None:
        self._config, self._clients, self._backend, self._senses = config, clients, backend, senses
        self.description, self.announce = description, announce
        self._partners: dict[str, Box | None] = {}  # and where each stood when the motion was planned
        self._seen_at: dict[str, float] = {}

    @contextlib.contextmanager
    def working_with(self, people: Collection[str]) -> Iterator[None]:
        """The arm may come close to those with whom it exchanges a thing. It still must not touch them."""
        before, self._partners = self._partners, self._partners | dict.fromkeys(people)
        try:
            yield
        finally:
            self._partners = before

    def note_planning_scene(self, world: WorldState) -> None:
        """MoveIt plans round people as they stand now."""
        self._partners = {name: it.box if (it := world.things.get(name)) else None for name in self._partners}

    async def follow(
        self, arm: str, trajectory: Any, load_radius: float, execute: Callable[[Any], Coroutine[Any, Any, None]]
    ) -> None:
        """Have `execute` run the trajectory, or its parts between halts."""
        space = await self._space(arm, trajectory, load_radius)
        motion = _Motion(arm, space, self._config.safety.person_wait_sec, set())
        if somebody := await self._in_the_way(motion):
            await self._wait_for(somebody, motion)
        while somebody := await self._until_somebody_comes(execute(trajectory), motion):
            await self._clients.wait_until_still()
            await self._wait_for(somebody, motion)
            trajectory = rest_of(trajectory, await self._backend.joint_positions())
            if trajectory is None:
                return

    async def _space(self, arm: str, trajectory: Any, load_radius: float) -> SweptVolume | ArmReach:
        settings = self._config.arms[arm]
        if (chain := await self.description.chain(settings.tool_frame, trajectory)) and (path := samples(trajectory)):
            return SweptVolume(chain, self._senses.pose_of(chain.root), settings.grasp_point, path, load_radius)
        return ArmReach(self._senses.pose_of(self._config.frames.base), settings.reach[1] + load_radius)

    async def _until_somebody_comes(self, execution: Coroutine[Any, Any, None], motion: _Motion) -> KnownThing | None:
        """None once the execution has ended by itself. Either way the arm is then still."""
        moving = asyncio.create_task(execution)
        try:
            while not (await asyncio.wait([moving], timeout=WATCH_SEC))[0]:
                if (somebody := await self._in_the_way(motion)) and not moving.done():
                    return somebody
            moving.result()
            return None
        finally:
            await cancel_and_wait(moving)

    async def _wait_for(self, somebody: KnownThing, motion: _Motion) -> None:
        if somebody.is_person:
            self.announce("I have stopped my arm because you are close to it. Please step back, and I will go on.")
        else:
            self.announce(f"I have stopped my arm until the {taxonomy.name_of(somebody.category)} has moved away.")
        before = await self._senses.fresh_body()
        began = blocked_at = time.monotonic()
        while time.monotonic() - blocked_at < CLEAR_SEC:
            await asyncio.sleep(WATCH_SEC)
            if still_there := await self._in_the_way(motion):
                blocked_at = time.monotonic()
                if blocked_at - began > motion.patience_sec:
                    waited = self._config.safety.person_wait_sec
                    raise InTheWayError(f"{still_there.name} stayed in the way of the arm for {waited:g} s")
        motion.patience_sec -= time.monotonic() - began
        # They may have left something behind, of which the trajectory knows nothing.
        for name, thing in (await self._senses.fresh()).things.items():
            was = before.things.get(name)
            is_new = not was or math.dist(was.box.center, thing.box.center) > STILL
            if is_new and not thing.is_living and motion.space.nears(thing.box, 0):
                raise SkillError(f"{name} was put in the way of the arm while it waited", code=ErrorCode.TRANSIENT)

    async def _in_the_way(self, motion: _Motion) -> KnownThing | None:
        """On another thread, so that a cancel waits neither for perception's lock nor for the sums."""
        return await asyncio.to_thread(self._look, motion)

    def _look(self, motion: _Motion) -> KnownThing | None:
        world, now = self._senses.world(), time.monotonic()
        living = [thing for thing in world.things.values() if thing.is_living]
        self._seen_at = {it.name: now if it.in_view else self._seen_at.get(it.name, -math.inf) for it in living}
        present = [it for it in living if it.name in motion.noticed or now - self._seen_at[it.name] < REMEMBER_SEC]
        if present:
            motion.space.advance_to(world.hands[motion.arm].pose)
        somebody = next((it for it in present if self._is_too_near(it, motion.space)), None)
        if somebody:
            motion.noticed.add(somebody.name)
        return somebody

    def _is_too_near(self, somebody: KnownThing, space: SweptVolume | ArmReach) -> bool:
        box = somebody.box
        if somebody.name not in self._partners:
            return space.nears(box, self._config.safety.person_clearance)
        planned_round = self._partners[somebody.name]
        if planned_round and (_covers(box, planned_round) or _covers(planned_round, box)):
            return False
        return space.nears(replace(box, size=point(np.minimum(box.size, (TORSO, TORSO, math.inf)))), 0)


def _covers(box: Box, other: Box) -> bool:
    """As the box of somebody who reaches out covers that of their body."""
    return all(box.floor_distance(corner) < STILL for corner in other.footprint())
