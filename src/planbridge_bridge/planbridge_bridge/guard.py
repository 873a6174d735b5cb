"""Decides whether the robot may carry out an action. The planner is not trusted."""

from __future__ import annotations

import asyncio
import uuid
from collections.abc import Iterator
from typing import Any

from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm

from planbridge_bridge.config.safety import Safety
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.events import Events
from planbridge_bridge.names import box_of, resolve
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.skill import Skill
from planbridge_bridge.stop_latch import StopLatch
from planbridge_bridge.world import World
from planbridge_protocol.messages import Json
from planbridge_scene import taxonomy
from planbridge_scene.scene import SUPPORTS, category_in_name


class Guard:
    def __init__(self, node: Any, ros: RosThread, safety: Safety, latch: StopLatch, events: Events) -> None:
        self._ros, self._safety, self._latch, self._events = ros, safety, latch, events
        self._waiting: dict[str, asyncio.Future[bool]] = {}
        node.create_service(Confirm, "~/confirm", self._on_confirm)

    def stop_refusal(self) -> RefusedError:
        return RefusedError(f"the robot is stopped until {self._latch.release_service} is called")

    def check(self, skill: Skill, arguments: Json, world: World | None) -> Json:
        """The arguments with the scene's names for things. Without a world, only the names are checked."""
        if skill.moves and self._latch.engaged:
            raise self.stop_refusal()
        checked = dict(arguments)
        for key in skill.handles:
            if world is None:
                name = str(arguments[key]).lower()
                self._check_thing(name, category_in_name(name) or name)
                continue
            checked[key] = name = resolve(arguments[key], world.scene)
            for touched in _with_load(world, name):
                self._check_thing(touched, world.scene.things[touched])
            for zone_name, zone in self._safety.forbidden_zones.items():
                if zone.contains(box_of(world, name).center):
                    raise RefusedError(f"{name} is in the forbidden zone '{zone_name}'")
        return checked

    async def ask(self, skill: Skill, action: str, instruction_id: str) -> None:
        """Wait for a person's confirmation, if this skill needs one."""
        if skill.name.lower() not in self._safety.confirm:
            return
        request_id = uuid.uuid4().hex[:8]
        answer = self._waiting[request_id] = asyncio.get_running_loop().create_future()
        try:
            self._events.tell(Event.CONFIRMATION, instruction_id, action, request_id)
            await asyncio.wait([answer], timeout=self._safety.confirm_timeout_sec)
        finally:
            del self._waiting[request_id]
        if not answer.done():
            raise RefusedError(f"nobody confirmed {action} within {self._safety.confirm_timeout_sec:g} s")
        if not answer.result():
            raise RefusedError(f"a person did not allow {action}")

    def _on_confirm(self, request: Any, response: Any) -> Any:
        if answer := self._waiting.get(request.id):
            self._ros.settle(answer, request.allow)
        response.was_waiting = answer is not None
        return response

    def _check_thing(self, name: str, category: str) -> None:
        for forbidden in self._safety.forbidden_things:
            is_of_kind = taxonomy.name_of(category) == taxonomy.name_of(forbidden) or taxonomy.is_a(category, forbidden)
            if forbidden == name or (is_of_kind and not category_in_name(forbidden)):
                raise RefusedError(f"{name} is forbidden ('{forbidden}' in safety.forbidden_things)")


def _with_load(world: World, name: str) -> Iterator[str]:
    """A thing, and whatever would move with it."""
    if name not in world.scene.things:
        raise SkillError(f"{name} is not in the scene")
    yield name
    if name in world.things:
        for fact in world.scene.facts:
            if fact[0] in SUPPORTS and fact[2] == name:
                yield from _with_load(world, fact[1])
