"""A skill's preconditions (`conditions`) are checked before it runs, and its `effects` after."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from planbridge_bridge.errors import SkillError
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.skill import Skill
from planbridge_bridge.world import WorldState
from planbridge_scene.goals import And, Atom, Goal, Not, holds, read_goal
from planbridge_scene.scene import RobotState, SceneError

VARIABLE = re.compile(r"\?([^\s()]+)")
LOOKS = 3


async def check_preconditions(skill: Skill, arguments: Mapping[str, Any]) -> None:
    """Raise SkillError unless the scene shows the skill's preconditions."""
    if skill.conditions and not await _shows(skill.robot.senses, bound_goal(skill.conditions, arguments), looks=1):
        raise SkillError(f"its conditions do not hold: {_bound(skill.conditions, arguments)}")


async def check_effects(skill: Skill, arguments: Mapping[str, Any]) -> None:
    """Assume the effects that cannot be sensed, and raise SkillError unless the scene then shows them all."""
    assume_effects(skill, arguments)
    if skill.effects and not await _shows(skill.robot.senses, bound_goal(skill.effects, arguments), LOOKS):
        raise SkillError(f"the sensors do not show its effects: {_bound(skill.effects, arguments)}")


def assume_effects(skill: Skill, arguments: Mapping[str, Any]) -> None:
    """What no sensor observes is taken on the skill's word."""
    if skill.effects:
        _assume(skill.robot.senses, bound_goal(skill.effects, arguments))


async def _shows(senses: Senses, goal: Goal, looks: int) -> bool:
    for _ in range(looks):
        if is_shown(goal, await senses.fresh()):
            return True
    return False


def is_shown(goal: Goal, world: WorldState) -> bool:
    """Raises SkillError if the goal names what is not there."""
    held = tuple(hand.held for hand in world.hands.values() if hand.held)
    try:
        return holds(goal, world.scene, RobotState(grasp=held, near=tuple(world.near)))
    except SceneError as error:
        raise SkillError(str(error)) from None


def _assume(senses: Senses, effects: Goal) -> None:
    if isinstance(effects, And):
        for part in effects.parts:
            _assume(senses, part)
    elif isinstance(stated := effects.part if isinstance(effects, Not) else effects, Atom):
        senses.assume([stated.fact], stated is effects)


def _bound(formula: str, arguments: Mapping[str, Any]) -> str:
    """Each argument becomes one word, so that a planner's text cannot change the formula's shape."""
    return VARIABLE.sub(
        lambda found: re.sub(r"[^\w.-]", "_", str(arguments[found[1]])) or "_" if found[1] in arguments else found[0],
        formula,
    )


def bound_goal(formula: str, arguments: Mapping[str, Any]) -> Goal:
    """A formula about a skill's parameters, for these arguments."""
    return read_goal(_bound(formula, arguments))
