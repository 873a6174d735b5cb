"""Decides whether the robot may carry out an action. The planner is not trusted."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Iterator
from functools import partial

from planbridge_bridge.config.safety import SafetyConfig
from planbridge_bridge.conversation.confirmations import Confirmations
from planbridge_bridge.conversation.questions import doubts_in_words, question_for
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.execution.changes import changes_of, may_change_the_scene
from planbridge_bridge.execution.stop_latch import StopLatch
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.names import box_of, resolve
from planbridge_bridge.world import SensorError, WorldState
from planbridge_protocol.messages import Json
from planbridge_scene.hazards.judge import Hazard, Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.hazards.rules import HazardRules
from planbridge_scene.scene import SUPPORTS, category_in_name

_MAX_ALLOWED = 256


class Guard:
    """Checks each action against the stop latch, forbidden things and zones, and the hazard rules.

    A refusal is a RefusedError.
    """

    def __init__(self, safety: SafetyConfig, latch: StopLatch, confirmations: Confirmations) -> None:
        self._safety, self._latch, self._confirmations = safety, latch, confirmations
        self._rules = HazardRules(safety.hazard_rules)
        self._allowed: deque[tuple[str, str]] = deque(maxlen=_MAX_ALLOWED)  # instruction and doubt

    def stop_refusal(self) -> RefusedError:
        return RefusedError(f"the robot is stopped until {self._latch.release_service} is called")

    def check(self, skill: Skill, arguments: Json, world: WorldState | None) -> Json:
        """The arguments with the scene's names for things. Without a world, only the names are checked."""
        if skill.moves and self._latch.engaged:
            raise self.stop_refusal()
        checked = self.check_things(skill, arguments, world)
        for hazard in self._hazards(skill, checked, world) if world else ():
            if not hazard.is_doubt:
                raise RefusedError(hazard.worded())
        return checked

    def check_things(self, skill: Skill, arguments: Json, world: WorldState | None) -> Json:
        """The part of `check` that forbids things and zones."""
        checked = dict(arguments)
        for key in skill.handles:
            if world is None:
                name = str(arguments[key]).lower()
                self._check_thing(name, category_in_name(name) or name)
                continue
            checked[key] = name = resolve(arguments[key], world.scene)
            for touched in _with_load(world, name):
                self._check_thing(touched, world.scene.things[touched])
            for zone_name, zone in world.zones.items():
                if name not in world.floors.values() and zone.contains(box_of(world, name).center):
                    raise RefusedError(f"{name} is in the forbidden zone '{zone_name}'")
        return checked

    async def ask(self, skill: Skill, arguments: Json, action: str, instruction_id: str) -> None:
        """Wait for a person's confirmation, if the skill or a hazard rule wants one."""
        doubts = []
        if world := _believed(skill):
            with contextlib.suppress(SkillError):  # `admit` has the last word, after a fresh look
                doubts = self._doubts(skill, self.check(skill, arguments, world), world, instruction_id)
        if doubts:
            await self._confirmations.ask(action, instruction_id, partial(doubts_in_words, doubts))
            self._allowed.extend((instruction_id, doubt.key) for doubt in doubts)
        elif skill.name.lower() in self._safety.confirm:
            await self._confirmations.ask(action, instruction_id, partial(question_for, skill, arguments))

    async def admit(self, skill: Skill, arguments: Json, instruction_id: str, has_looked: bool) -> Json:
        """The check at the last moment before an action runs, and so after `ask`.

        `has_looked` says that the action before it has ended with a look, which may do for this one too.
        """
        world = await skill.robot.senses.fresh(still=has_looked) if skill.handles else _believed(skill)
        checked = self.check(skill, arguments, world)
        if world and (doubts := self._doubts(skill, checked, world, instruction_id)):
            raise SkillError(f"the scene has changed, so a person must be asked first: {doubts[0].worded()}")
        return checked

    def _doubts(self, skill: Skill, checked: Json, world: WorldState, instruction_id: str) -> list[Hazard]:
        """A person's yes holds for the rest of its instruction, so that a retry asks nothing again."""
        return [it for it in self._hazards(skill, checked, world) if (instruction_id, it.key) not in self._allowed]

    def _hazards(self, skill: Skill, checked: Json, world: WorldState) -> list[Hazard]:
        if not (changes := changes_of(skill, checked, world, self._rules)):
            return []
        return Judge(self._rules, SceneLayout(world.scene)).hazards(changes, [checked[key] for key in skill.handles])

    def _check_thing(self, name: str, category: str) -> None:
        if forbidden := self._safety.rule_against(name, category):
            raise RefusedError(f"{name} is forbidden ('{forbidden}' in safety.forbidden_things)")


def _believed(skill: Skill) -> WorldState | None:
    """The world as last sensed, if it bears on this skill. A robot that senses nothing may still work a device."""
    try:
        return skill.robot.senses.world() if may_change_the_scene(skill) else None
    except SensorError:
        return None


def _with_load(world: WorldState, name: str) -> Iterator[str]:
    """A thing, and whatever would move with it."""
    if name not in world.scene.things:
        raise SkillError(f"{name} is not in the scene")
    yield name
    if name in world.things:
        for fact in world.scene.facts:
            if fact[0] in SUPPORTS and fact[2] == name:
                yield from _with_load(world, fact[1])
