"""From a name as a planner wrote it to the scene's own."""

from __future__ import annotations

from collections.abc import Collection

from planbridge_bridge.config.values import scene_name
from planbridge_bridge.errors import SkillError
from planbridge_bridge.world import World
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene import taxonomy
from planbridge_scene.geometry import Box
from planbridge_scene.scene import Scene
from planbridge_scene.yaml_file import suggest

MAX_NAME_LENGTH = 200


def resolve(given: str, scene: Scene, also: Collection[str] = ()) -> str:
    """Any letter case will do, and so will a category of which there is just one."""
    if given in scene.things or given in also:
        return given
    given = given[:MAX_NAME_LENGTH]
    known = {name.lower(): name for name in (*scene.things, *also)}
    if name := known.get(word := scene_name(given)):
        return name
    synset = taxonomy.synset_for(given) if word and not word[-1].isdigit() else word
    alike = sorted(name for name, kind in scene.things.items() if kind == synset or kind.partition(".")[0] == word)
    if len(alike) > 1:
        raise SkillError(f"{given!r} could be any of {', '.join(alike[:10])}", code=ErrorCode.PERMANENT)
    if not alike:
        raise SkillError(
            f"there is no {given!r} in the scene; {suggest(given, known.values())}",
            code=ErrorCode.UNKNOWN_THING,
            subject=given,
        )
    return alike[0]


def box_of(world: World, name: str) -> Box:
    if name in world.things:
        return world.things[name].box
    if name in world.furniture:
        return world.furniture[name].box
    raise SkillError(f"{name} is a place, not a thing", code=ErrorCode.PERMANENT)
