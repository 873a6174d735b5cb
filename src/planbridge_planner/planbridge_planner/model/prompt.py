"""What a model is told, and the form of its answer."""

from __future__ import annotations

import json
import re
from typing import Any

from planbridge_planner.task.grounding.turn import Literal
from planbridge_scene.scene import Fact, Scene
from planbridge_scene.taxonomy import name_of

MAX_THINGS_SHOWN = 150
MAX_RESULTS = 12

# A result's name, with the predicate that it sets and to what.
_PLACINGS = {"on": "ontop", "inside": "inside", "next_to": "nextto", "under": "under", "given_to": "has"}
_STATES = {
    "held": ("grasped", True),
    "visited": ("visited", True),
    "open": ("open", True),
    "closed": ("open", False),
    "switched_on": ("toggled_on", True),
    "switched_off": ("toggled_on", False),
    **{state: (state, True) for state in ("clean", "hot", "cold", "sliced")},
}
_RULES = f"""\
You turn a request to a home robot into the results that are wanted, in order. Answer with JSON only.
A result is a thing and its state ({", ".join(_STATES)}), or a thing, its place ({", ".join(_PLACINGS)}) and a target.
Use only the things listed. If the request is unclear or needs anything else, give no results."""
_EXAMPLE_SCENE = "cup_1: ontop shelf_1\nshelf_1\nsink_1\nradio_1: toggled_on"
_EXAMPLES = {
    "That cup has no business being anywhere but the sink": [{"thing": "cup_1", "place": "inside", "target": "sink_1"}],
    "Paint the shelf": [],
    "Enough of that radio": [{"thing": "radio_1", "state": "switched_off"}],
}


def things_shown(text: str, scene: Scene) -> list[str]:
    """Of a large scene, those that the text may name, then the furniture."""
    words = {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())}
    named = {category for category in set(scene.things.values()) if words.intersection(name_of(category).split())}
    fixed = {fact[1] for fact in scene.facts if fact[0] == "inroom"}
    ranked = sorted(scene.things, key=lambda name: (scene.things[name] not in named, name not in fixed))
    return sorted(ranked[:MAX_THINGS_SHOWN])


def messages_for(text: str, scene: Scene, things: list[str]) -> list[dict[str, str]]:
    facts: dict[str, list[str]] = {name: [] for name in things}
    for name in things:
        if not name.startswith(scene.things[name].partition(".")[0]):
            facts[name].append(name_of(scene.things[name]))
    for fact in sorted(fact for fact in scene.facts if fact[1:] and fact[1] in facts):
        facts[fact[1]].append(" ".join([fact[0], *fact[2:]]))
    listing = "\n".join(f"{name}: {', '.join(about)}" if about else name for name, about in facts.items())
    messages = [{"role": "system", "content": _RULES}]
    for request, results in _EXAMPLES.items():
        messages.append({"role": "user", "content": f"Things:\n{_EXAMPLE_SCENE}\nRequest: {request}"})
        messages.append({"role": "assistant", "content": json.dumps({"results": results})})
    return [*messages, {"role": "user", "content": f"Things:\n{listing}\nRequest: {text}"}]


def schema_for(things: list[str]) -> dict[str, Any]:
    def record(**properties: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    thing = {"$ref": "#/$defs/thing"}
    placing = record(thing=thing, place={"type": "string", "enum": [*_PLACINGS]}, target=thing)
    state = record(thing=thing, state={"type": "string", "enum": [*_STATES]})
    results = {"type": "array", "items": {"anyOf": [placing, state]}, "maxItems": MAX_RESULTS}
    return {**record(results=results), "$defs": {"thing": {"type": "string", "enum": things}}}


def read_answer(answer: str, things: list[str]) -> list[Literal]:
    """Raises ValueError, in words for the model. Not every server keeps to the schema, so all of it is checked."""
    try:
        results = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])["results"]
    except (ValueError, KeyError, RecursionError):
        results = None
    if not isinstance(results, list) or len(results) > MAX_RESULTS:
        raise ValueError(f'The answer must be a JSON object with a list of up to {MAX_RESULTS} "results".')
    return list(dict.fromkeys(_literal(result, things) for result in results))


def _literal(result: object, things: list[str]) -> Literal:
    given = {key: str(value)[:200] for key, value in result.items()} if isinstance(result, dict) else {}
    thing, target = given.get("thing", ""), given.get("target", "")
    fact: Fact
    if given.keys() == {"thing", "state"} and given["state"] in _STATES:
        predicate, true = _STATES[given["state"]]
        fact = (predicate, thing)
    elif given.keys() == {"thing", "place", "target"} and given["place"] in _PLACINGS:
        predicate, true = _PLACINGS[given["place"]], True
        fact = (predicate, target, thing) if predicate == "has" else (predicate, thing, target)
    else:
        raise ValueError("Each result needs a thing and a known state, or a thing, a known place and a target.")
    if unknown := [name for name in fact[1:] if name not in things]:
        raise ValueError(f"There is no {unknown[0]!r} among the things.")
    return fact, true
