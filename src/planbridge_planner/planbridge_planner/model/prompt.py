"""What a model is told of the robot, its surroundings and the form of a program."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

from planbridge_planner.model.endpoint import Message
from planbridge_planner.model.schema import INQUIRIES, TOPICS, Schema, schema_for
from planbridge_planner.skills.cues import words_of
from planbridge_planner.skills.operator import CUSTOM
from planbridge_planner.skills.parameters import Parameter, read_parameters
from planbridge_planner.skills.services import dimension_of, is_number
from planbridge_planner.task.context import ExecutionContext
from planbridge_protocol.messages import Function
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import name_of

MAX_THINGS_SHOWN = 150
MAX_ROOMS_SHOWN = 40
MAX_SKILLS_SHOWN = 40
_MAX_DESCRIPTION_CHARS = 160

# Not every server shows the schema to its model, so the form is spelled out.
_RULES = f"""\
You write a program for a robot from a person's request. Answer with JSON only: {{"steps": [NODE, ...]}}.
Keep every number, time and condition, and add nothing. If the request is unclear or the robot cannot do it, give no \
steps.
A NODE has "node" and these fields (? is optional):
achieve: request [{{verb, parts [{{prep, noun}}]}}]. The robot plans the driving, grasping and doors. The thing acted \
on has the prep "". Verbs: go (to), take, put (on, in, near, under), bring (to a person), push (to), open, close, \
switch_on, switch_off, wash, heat, chill, slice, and any listed under Verbs
call: skill (one of Skills), arguments? {{name: text, boolean, NOUN or {{value, unit? m|deg|s}}}}, into?
find: description NOUN, into. The robot goes there
observe: query {{kind {"|".join(INQUIRIES)}, statement}} or {{topic {"|".join(TOPICS)}}}, into. Then say it
ask: person NOUN, question, into
say: text [text or {{variable}}], to? NOUN
wait: seconds
sequence: steps, safely? NODE that switches off or shuts if the steps are cut short
if: condition, then NODE, otherwise? NODE
repeat: times (null for ever), body NODE
until: condition, body NODE
for_each: description NOUN, into, body NODE
schedule: when {{after_sec?, every_sec?}} or {{hour 0-23, minute?, tomorrow?, weekdays? [0 is Monday], repeats?}}, \
body NODE
"into" names a variable. A NOUN is {{names [from Things or Rooms]}}, {{pronoun me|everything}}, {{variable}} or \
{{words [English, singular], determiner a|the|all, count?, qualities?, links? [{{prep, noun}}]}}.
A statement is {{subjects [NOUN], qualities? [such as open, closed, toggled_on], places? [{{prep, noun}}]}}.
A condition is {{alternatives [[statement, and ...], or ...], negated?}}. The answer to an ask has the quality yes."""
_PICTURE_RULE = '\nFor a question that only a camera picture can answer, give {"steps": [], "picture": true}.'
_EXAMPLE_ROBOT = "Things:\ncup_1: ontop shelf_1\nshelf_1\nsink_1\nradio_1: toggled_on\nSkills:\nbeep(): Beep once"


def _achieve(verb: str, *parts: tuple[str, str]) -> Schema:
    given = [{"prep": prep, "noun": {"names": [name]}} for prep, name in parts]
    return {"node": "achieve", "request": [{"verb": verb, "parts": given}]}


EXAMPLES: dict[str, list[Schema]] = {
    "That cup has no business being anywhere but the sink": [_achieve("put", ("", "cup_1"), ("in", "sink_1"))],
    "Paint the shelf": [],
    "Enough of that radio, and three beeps please": [
        _achieve("switch_off", ("", "radio_1")),
        {"node": "repeat", "times": 3, "body": {"node": "call", "skill": "beep"}},
    ],
}


@dataclass(frozen=True)
class Prompt:
    """The chat messages for one request, and the JSON Schema that the reply must keep to."""

    messages: list[Message]
    schema: Schema


def prompt_for(text: str, context: ExecutionContext, pictures: bool) -> Prompt:
    """The rules, the examples and the request, with as much of the scene and the skills as the limits allow."""
    scene, words = context.scene, _words(text)
    things = things_shown(text, scene)
    rooms = sorted({fact[2] for fact in scene.facts if fact[0] == "inroom" and fact[2:]} - scene.things.keys())
    rooms = sorted(rooms, key=lambda room: words.isdisjoint(_words(room)))[:MAX_ROOMS_SHOWN]
    verbs, skills = _skills_shown(words, context)
    sections = {
        "Things": _listing(scene, things),
        "Rooms": rooms,
        "In the robot's hand": list(context.state.grasp),
        "Verbs": list(map(_signature, verbs)),
        "Skills": list(map(_signature, skills)),
    }
    robot = "\n".join("\n".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
    messages: list[Message] = [{"role": "system", "content": _RULES + _PICTURE_RULE * pictures}]
    for request, steps in EXAMPLES.items():
        messages.append({"role": "user", "content": f"{_EXAMPLE_ROBOT}\nRequest: {request}"})
        messages.append({"role": "assistant", "content": json.dumps({"steps": steps}, separators=(",", ":"))})
    messages.append({"role": "user", "content": f"{robot}\nRequest: {text}"})
    names = [*things, *rooms] or [""]  # a grammar cannot be made of an empty choice
    return Prompt(messages, schema_for(names, [it.name for it in verbs], [it.name for it in skills], pictures))


def things_shown(text: str, scene: Scene) -> list[str]:
    """Of a large scene, those that the text may name, then the furniture."""
    words = _words(text)
    named = {category for category in set(scene.things.values()) if words & _words(name_of(category))}
    fixed = {fact[1] for fact in scene.facts if fact[0] == "inroom"}
    ranked = sorted(
        scene.things, key=lambda name: (scene.things[name] not in named and name not in words, name not in fixed)
    )
    return sorted(ranked[:MAX_THINGS_SHOWN])


def _skills_shown(words: set[str], context: ExecutionContext) -> tuple[list[Function], list[Function]]:
    """Those that are asked for as verbs, and those that are called.

    What a plan can use is not called, since only a plan keeps to preconditions and to all prohibitions.
    """
    operators = context.repertoire.operators
    built_in = {operator.skill.name for operator in operators if operator.role not in (CUSTOM, "look_at")}
    planned = {operator.skill.name for operator in operators if operator.role == CUSTOM and operator.effects}
    others = [skill for skill in context.robot.init.functions if skill.name not in built_in]
    others.sort(key=lambda skill: -len(words & _words(f"{skill.name} {skill.description[:_MAX_DESCRIPTION_CHARS]}")))
    shown = others[:MAX_SKILLS_SHOWN]
    verbs = [it for it in shown if it.name in planned and all(p.names_a_thing for p in read_parameters(it))]
    return verbs, [skill for skill in shown if skill not in verbs]


def _listing(scene: Scene, things: list[str]) -> list[str]:
    facts: dict[str, list[str]] = {name: [] for name in things}
    for name in things:
        if not name.startswith(scene.things[name].partition(".")[0]):
            facts[name].append(name_of(scene.things[name]))
    for fact in sorted(fact for fact in scene.facts if fact[1:] and fact[1] in facts):
        facts[fact[1]].append(" ".join([fact[0], *fact[2:]]))
    return [f"{name}: {', '.join(about)}" if about else name for name, about in facts.items()]


def _signature(skill: Function) -> str:
    parameters = ", ".join(f"{it.name}{'?' * (not it.required)} {_values(it)}" for it in read_parameters(skill))
    return f"{skill.name}({parameters[:400]}): {' '.join(skill.description[:_MAX_DESCRIPTION_CHARS].split())}"


def _values(parameter: Parameter) -> str:
    if is_number(parameter):
        bounds = (f"{key} {parameter.schema[key]}" for key in ("minimum", "maximum") if key in parameter.schema)
        return f"in {unit}" if (unit := dimension_of(parameter)) else " ".join(["number", *bounds])
    return "|".join(map(json.dumps, parameter.options)) or "NOUN or text"


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", words_of(text))}
