"""The skills of one robot: built in, plugged in and configured."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import entry_points

from planbridge_bridge.errors import ConfigError
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.custom import Custom
from planbridge_bridge.skills.docking import Dock, Undock
from planbridge_bridge.skills.doors import Close, Open
from planbridge_bridge.skills.follow import Follow
from planbridge_bridge.skills.give import Give
from planbridge_bridge.skills.guide import Guide
from planbridge_bridge.skills.look_at import LookAt
from planbridge_bridge.skills.move import Move, Turn
from planbridge_bridge.skills.name_this import NameThis
from planbridge_bridge.skills.navigate import Navigate
from planbridge_bridge.skills.pick import Pick
from planbridge_bridge.skills.pick_place import PickPlace
from planbridge_bridge.skills.place import PlaceInside, PlaceNextTo, PlaceOn
from planbridge_bridge.skills.push import Push
from planbridge_bridge.skills.speak import Speak
from planbridge_bridge.skills.survey.skills import Survey, SurveyPassively
from planbridge_bridge.skills.switches import ToggleOff, ToggleOn
from planbridge_bridge.skills.take_picture import TakePicture
from planbridge_bridge.skills.wait import WaitSkill
from planbridge_scene.yaml_file import suggest

PLUGIN_GROUP = "planbridge.skills"
BUILT_IN: tuple[type[Skill], ...] = (
    *(Navigate, Pick, PlaceOn, PlaceInside, PlaceNextTo, PickPlace, Give, Push),
    *(Open, Close, ToggleOn, ToggleOff, LookAt, Speak),
    *(Move, Turn, WaitSkill, Dock, Undock, Follow, Guide, TakePicture, NameThis),
    *(Survey, SurveyPassively),
)


def skills_of(robot: RobotInterface, devices: Sequence[Skill] = ()) -> dict[str, Skill]:
    """By name. A plug-in or a custom skill replaces a built-in one of the same name."""
    settings = robot.config.skills
    _require_known(settings.without, [kind.name for kind in BUILT_IN], "skills", "without")
    skills = [kind(robot, {}) for kind in BUILT_IN if kind.suits(robot.config) and kind.name not in settings.without]
    skills += devices
    skills += [_plugin(name)(robot, options or {}) for name, options in settings.plugins.items()]
    skills += [Custom(robot, name, custom) for name, custom in settings.custom.items()]
    _require_known(robot.config.safety.confirm, [skill.name.lower() for skill in skills], "safety", "confirm")
    return {skill.name: skill for skill in {skill.name.lower(): skill for skill in skills}.values()}


def _plugin(name: str) -> type[Skill]:
    installed = entry_points(group=PLUGIN_GROUP)
    try:
        if name not in installed.names:
            raise LookupError(f"no such entry point in {PLUGIN_GROUP}; {suggest(name, installed.names)}")
        kind = installed[name].load()
        if not (isinstance(kind, type) and issubclass(kind, Skill)):
            raise TypeError(f"{installed[name].value} is not a subclass of planbridge_bridge.skill.Skill")
    except Exception as error:
        raise ConfigError(str(error), "skills", "plugins", name) from None
    return kind


def _require_known(names: list[str], known: list[str], *location: str) -> None:
    for index, name in enumerate(names):
        if name not in known:
            raise ConfigError(f"there is no skill '{name}'; {suggest(name, known)}", *location, index)
