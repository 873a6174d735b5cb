"""An action as a question to a person. It is made of the action itself, since the planner's words are not trusted."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Sequence
from functools import partial

from planbridge_bridge.errors import SkillError
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.names import resolve
from planbridge_bridge.world import SensorError
from planbridge_protocol.messages import Json
from planbridge_scene import taxonomy
from planbridge_scene.hazards.judge import Hazard
from planbridge_scene.scene import Scene, category_in_name

LANGUAGES = ("en", "ru", "zh")
# The scene's names are English and cannot be declined, so Russian has them in brackets.
_BUILT_IN = {
    "navigate": ("May I go to {object}?", "Можно подъехать туда ({object})?", "我可以去{object}那里吗？"),
    "look_at": ("May I look at {object}?", "Можно посмотреть туда ({object})?", "我可以看看{object}吗？"),
    "pick": ("May I pick up {object}?", "Можно взять это ({object})?", "我可以拿起{object}吗？"),
    "place_on": (
        "May I put {object} on {target}?",
        "Можно положить это ({object}) туда ({target})?",
        "我可以把{object}放在{target}上吗？",
    ),
    "place_inside": (
        "May I put {object} in {target}?",
        "Можно положить это ({object}) внутрь ({target})?",
        "我可以把{object}放进{target}吗？",
    ),
    "place_next_to": (
        "May I put {object} next to {target}?",
        "Можно положить это ({object}) рядом с тем ({target})?",
        "我可以把{object}放在{target}旁边吗？",
    ),
    "give": (
        "May I hand {object} to {person}?",
        "Можно передать это ({object}) этому человеку ({person})?",
        "我可以把{object}递给{person}吗？",
    ),
    "push": (
        "May I push {object} next to {target}?",
        "Можно придвинуть это ({object}) к тому ({target})?",
        "我可以把{object}推到{target}旁边吗？",
    ),
    "open": ("May I open {object}?", "Можно открыть это ({object})?", "我可以打开{object}吗？"),
    "close": ("May I close {object}?", "Можно закрыть это ({object})?", "我可以关上{object}吗？"),
    "toggle_on": ("May I switch on {object}?", "Можно включить это ({object})?", "我可以开启{object}吗？"),
    "toggle_off": ("May I switch off {object}?", "Можно выключить это ({object})?", "我可以关掉{object}吗？"),
    "follow": ("May I follow {person}?", "Можно ехать за этим человеком ({person})?", "我可以跟着{person}吗？"),
    "take_picture": (
        "May I take a picture of {object}?",
        "Можно снять это ({object})?",
        "我可以给{object}拍照吗？",
    ),
}
_BUILT_IN["pick_place"] = _BUILT_IN["place_on"]
_GIVE_YOU = ("May I hand you {object}?", "Можно передать вам это ({object})?", "我可以把{object}递给你吗？")
_OTHER = ("May I {}?", "Можно сделать это: {}?", "我可以这样做吗：{}？")


def question_for(skill: Skill, arguments: Json, language: str) -> str:
    """Every argument is in it."""
    scene, column = _scene_of(skill), LANGUAGES.index(language)
    names = {key: _in_the_scene(str(value), scene) for key, value in arguments.items()}
    people = [name for name, kind in scene.things.items() if taxonomy.is_person(kind)] if scene else []
    templates = _BUILT_IN.get(skill.name)
    if templates and set(re.findall(r"{(\w+)}", templates[0])) == set(arguments):
        if skill.name == "give" and people == [names["person"]]:
            templates = _GIVE_YOU
        return templates[column].format_map({key: called(name, language) for key, name in names.items()})
    things = " and ".join(called(names[key], "en") for key in skill.handles)
    summary = re.split(r"[.;]\s", skill.description.strip())[0].rstrip(".")
    deed = f"{skill.name.replace('_', ' ')} {things}" if things or not summary else summary[0].lower() + summary[1:]
    others = [f"{key.replace('_', ' ')}: {value}" for key, value in arguments.items() if key not in skill.handles]
    return _OTHER[column].format(deed.strip() + (f" ({', '.join(others)})" if others else ""))


def doubts_in_words(doubts: Sequence[Hazard], language: str) -> str:
    """Each hazard rule has its own question."""
    text = " ".join(doubt.worded(language, partial(called, language=language)) for doubt in doubts)
    return re.sub(r"(?:^|(?<=[.?] ))the\b", "The", text)


def called(name: str, language: str) -> str:
    """`orange_juice.n.01_1` is "the orange juice"."""
    category = category_in_name(name)
    words = taxonomy.name_of(category) if category else name.replace("_", " ")
    return f"the {words}" if language == "en" and words.islower() else words


def _scene_of(skill: Skill) -> Scene | None:
    try:
        return skill.robot.senses.world().scene
    except SensorError:
        return None


def _in_the_scene(given: str, scene: Scene | None) -> str:
    with contextlib.suppress(SkillError):
        return resolve(given, scene) if scene else given
    return given
