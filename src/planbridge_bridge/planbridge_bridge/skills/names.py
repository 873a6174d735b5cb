"""From a name as a planner wrote it to the scene's own."""

from __future__ import annotations

from collections.abc import Collection

from planbridge_bridge.errors import SkillError
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Box, Point
from planbridge_scene.names import MAX_NAME_LENGTH, things_called
from planbridge_scene.scene import Scene
from planbridge_scene.yaml_file import suggest

HIGHEST_TOP = 1.1


def resolve(given: str, scene: Scene, also: Collection[str] = ()) -> str:
    """Any letter case will do, and so will a category of which there is just one."""
    alike, given = things_called(given, scene, also), given[:MAX_NAME_LENGTH]
    if len(alike) > 1:
        raise SkillError(f"{given!r} could be any of {', '.join(alike[:10])}", code=ErrorCode.PERMANENT)
    if not alike:
        raise SkillError(
            f"there is no {given!r} in the scene; {suggest(given, [*scene.things, *also])}",
            code=ErrorCode.UNKNOWN_THING,
            subject=given,
        )
    return alike[0]


def box_of(world: WorldState, name: str) -> Box:
    """The box of a thing or a piece of furniture. Raises SkillError for any other name."""
    if name in world.things:
        return world.things[name].box
    if name in world.furniture:
        return world.furniture[name].box
    raise SkillError(f"{name} is a place, not a thing", code=ErrorCode.PERMANENT)


def focus_of(world: WorldState, name: str) -> Point:
    """Where to look: at a thing's middle, and at the top of a piece of furniture unless it is a tall one."""
    box = box_of(world, name)
    return (*box.center[:2], min(box.top, HIGHEST_TOP)) if name in world.furniture else box.center
