"""The part of the task program's schema that a model may write: all that a question can put into words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Schema = dict[str, Any]

# Each verb with its prepositions, and the step that it is worded as.
COMMANDS: dict[tuple[str, ...], str] = {
    ("go", "to"): "navigate",
    ("take", ""): "pick",
    ("put", "", "on"): "place_on",
    ("put", "", "in"): "place_inside",
    ("put", "", "near"): "place_next_to",
    ("put", "", "under"): "place_under",
    ("bring", "", "to"): "give",
    ("push", "", "to"): "push",
    ("switch_on", ""): "toggle_on",
    ("switch_off", ""): "toggle_off",
    **{(verb, ""): verb for verb in ("open", "close", "wash", "heat", "chill", "slice")},
}
INQUIRIES = ("whether", "where", "how_many", "what", "who", "what_colour")
TOPICS = ("time", "date", "battery")

_TEXT, _NUMBER, _WHOLE, _FLAG = ({"type": kind} for kind in ("string", "number", "integer", "boolean"))
_NODE, _NOUN, _THING = ({"$ref": f"#/$defs/{name}"} for name in ("node", "noun", "thing"))


def schema_for(things: Sequence[str], verbs: Sequence[str], skills: Sequence[str], pictures: bool) -> Schema:
    """`verbs` are the skills that are planned for by their effects, and `skills` those that are called as they are."""
    nodes = _nodes([*dict.fromkeys(command[0] for command in COMMANDS), *verbs], skills)
    branches = [{**it, "properties": {"node": _one_of([name]), **it["properties"]}} for name, it in nodes.items()]
    for branch in branches:
        branch["required"] = ["node", *branch["required"]]
    answer = _record({"steps": _list(_NODE, least=0)}, **({"picture": _FLAG} if pictures else {}))
    return {**answer, "$defs": {"node": {"anyOf": branches}, "noun": _noun(), "thing": _one_of(things)}}


def for_validation(schema: Schema) -> Schema:
    """The same, with each node judged by its own kind alone: `anyOf` gives vague errors, in exponential time."""
    branches = schema["$defs"]["node"]["anyOf"]
    kinds = [branch["properties"]["node"] for branch in branches]
    node = {
        "type": "object",
        "required": ["node"],
        "properties": {"node": _one_of([kind["enum"][0] for kind in kinds])},
        "allOf": [
            {"if": {"type": "object", "required": ["node"], "properties": {"node": kind}}, "then": branch}
            for kind, branch in zip(kinds, branches, strict=True)
        ],
    }
    return {**schema, "$defs": {**schema["$defs"], "node": node}}


def _nodes(verbs: Sequence[str], skills: Sequence[str]) -> dict[str, Schema]:
    variable = _record({"variable": _TEXT})
    statement = _record({"subjects": _list(_NOUN)}, qualities=_list(_TEXT, least=0), places=_places(_NOUN))
    condition = _record({"alternatives": _list(_list(statement))}, negated=_FLAG)
    part = _record({"prep": _one_of(sorted({prep for it in COMMANDS for prep in it[1:]})), "noun": _NOUN})
    command = _record({"verb": _one_of(verbs), "parts": _list(part, least=0)})
    inquiry = _record({"kind": _one_of(INQUIRIES), "statement": statement})
    quantity = _record({"value": _NUMBER}, unit=_one_of(["", "m", "deg", "s"]))
    arguments = {"type": "object", "additionalProperties": {"anyOf": [quantity, _NOUN, _FLAG, _TEXT]}}
    when = _record(
        {},
        after_sec=_NUMBER,
        every_sec=_NUMBER,
        hour=_WHOLE,
        minute=_WHOLE,
        tomorrow=_FLAG,
        weekdays=_list(_WHOLE, least=0),
        repeats=_FLAG,
    )
    calls = {"call": _record({"skill": _one_of(skills)}, arguments=arguments, into=_TEXT)} if skills else {}
    return {
        "achieve": _record({"request": _list(command)}),
        **calls,
        "find": _record({"description": _NOUN, "into": _TEXT}),
        "observe": _record({"query": {"anyOf": [inquiry, _record({"topic": _one_of(TOPICS)})]}, "into": _TEXT}),
        "ask": _record({"person": _NOUN, "question": _TEXT, "into": _TEXT}),
        "say": _record({"text": _list({"anyOf": [_TEXT, variable]})}, to=_NOUN),
        "wait": _record({"seconds": _NUMBER}),
        "sequence": _record({"steps": _list(_NODE)}, safely=_NODE),
        "if": _record({"condition": condition, "then": _NODE}, otherwise=_NODE),
        "repeat": _record({"times": {"anyOf": [_WHOLE, {"type": "null"}]}, "body": _NODE}),
        "until": _record({"condition": condition, "body": _NODE}),
        "for_each": _record({"description": _NOUN, "into": _TEXT, "body": _NODE}),
        "schedule": _record({"when": when, "body": _NODE}),
    }


def _noun() -> Schema:
    named = _record({"names": _list(_THING)})
    kind = {"words": _list(_TEXT), "determiner": _one_of(["a", "the", "all"])}
    return {
        "anyOf": [
            named,
            _record(kind, count=_WHOLE, qualities=_list(_TEXT, least=0), links=_places(named)),
            _record({"pronoun": _one_of(["me", "everything"])}, links=_places(named)),
            _record({"variable": _TEXT}),
        ]
    }


def _places(noun: Schema) -> Schema:
    return _list(_record({"prep": _one_of(["on", "in", "near", "under"]), "noun": noun}), least=0)


def _record(required: dict[str, Schema], **optional: Schema) -> Schema:
    properties = {**required, **optional}
    return {"type": "object", "properties": properties, "required": [*required], "additionalProperties": False}


def _list(items: Schema, least: int = 1) -> Schema:
    return {"type": "array", "items": items, "minItems": least}


def _one_of(words: Sequence[str]) -> Schema:
    return {"type": "string", "enum": [*words]}
