"""What an action would change in the scene, for the guard to judge before it runs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.effects import bound_goal, is_shown
from planbridge_bridge.world import WorldState
from planbridge_scene import taxonomy
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or
from planbridge_scene.grounding import Grounding
from planbridge_scene.hazards.judge import Change, Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.hazards.rules import HazardRules
from planbridge_scene.scene import Scene, SceneError

# The built-in skills declare no effects, since planners know them by name.
_EFFECTS = {
    "pick": "(grasped ?object)",
    "place_on": "(ontop ?object ?target)",
    "pick_place": "(ontop ?object ?target)",
    "place_inside": "(inside ?object ?target)",
    "place_next_to": "(nextto ?object ?target)",
    "push": "(nextto ?object ?target)",
    "give": "(has ?person ?object)",
    "open": "(open ?object)",
    "close": "(not (open ?object))",
    "toggle_on": "(toggled_on ?object)",
    "toggle_off": "(not (toggled_on ?object))",
}
_REMOTE = "_control"  # how the skills of `home.devices` end
_ALL = "all"


def may_change_the_scene(skill: Skill) -> bool:
    """Whether `changes_of` can have anything to say."""
    return bool(skill.effects or skill.handles) or _is_remote_control(skill)


def changes_of(skill: Skill, arguments: Mapping[str, Any], world: WorldState, rules: HazardRules) -> list[Change]:
    """`arguments` have the scene's names for things."""
    scene = world.scene
    if skill.effects:
        effects = bound_goal(skill.effects, arguments)
        with contextlib.suppress(SceneError):  # the skill may bring a thing into the scene
            effects = Grounding(scene).ground(effects)
        return list(_literals(effects, world))
    if _is_remote_control(skill):
        kind, device = skill.name.removesuffix(_REMOTE), str(arguments.get("name", _ALL))
        devices = skill.parameters.get("name", {}).get("enum", [_ALL]) if device == _ALL else [device]
        switched = {thing for name in devices for thing in _devices(kind, name, scene)}
        return [(("toggled_on", thing), arguments["state"] == "on") for thing in sorted(switched)]
    if (known := _EFFECTS.get(skill.name)) and all(f"?{key}" in known for key in skill.handles):
        return list(_literals(bound_goal(known, arguments), world))
    # Nothing tells what this skill does. It may address a grown person, and is taken to grasp any other thing.
    named = [arguments[key] for key in skill.handles if skill.moves]
    return [(("grasped", name), True) for name in named if not _is_adult(name, scene, rules)]


def _is_remote_control(skill: Skill) -> bool:
    return skill.name.endswith(_REMOTE) and "state" in skill.parameters


def _is_adult(name: str, scene: Scene, rules: HazardRules) -> bool:
    return taxonomy.is_person(scene.things[name]) and "young" not in Judge(rules, SceneLayout(scene)).groups(name)


def _devices(kind: str, name: str, scene: Scene) -> list[str]:
    """What a device of the house may be in the scene: the thing of its name, or else any of its kind in its room."""
    words = taxonomy.name_of(name)
    if named := [thing for thing in scene.things if taxonomy.name_of(thing) == words]:
        return named
    rooms = {fact[1]: taxonomy.name_of(fact[2]) for fact in scene.facts if fact[0] == "inroom" and len(fact) == 3}
    its_rooms = {room for room in rooms.values() if f" {room} " in f" {words} "}
    alike = [thing for thing, category in scene.things.items() if taxonomy.is_a(category, kind)]
    return [thing for thing in alike if not its_rooms or thing not in rooms or rooms[thing] in its_rooms]


def _literals(effects: Goal, world: WorldState, true: bool = True) -> Iterator[Change]:
    """All that effects may bring about. An `imply` whose condition is false holds already, and brings nothing."""
    if isinstance(effects, Atom):
        yield effects.fact, true
    elif isinstance(effects, Not):
        yield from _literals(effects.part, world, not true)
    elif isinstance(effects, And | AtLeast) or (isinstance(effects, Or) and not is_shown(effects, world)):
        for part in effects.parts:
            yield from _literals(part, world, true)
