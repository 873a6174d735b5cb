import contextlib
import itertools

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_protocol.action_strings import ActionCall, ActionError, _is_plainly_valid, read_action, write_action
from planbridge_protocol.messages import Function


def skill(name, **properties):
    required = [key for key, schema in properties.items() if "default" not in schema]
    return Function(name=name, parameters={"type": "object", "properties": properties, "required": required})


TEXT = {"type": "string"}
SPEAK, PUT = skill("speak", text=TEXT), skill("put", object=TEXT, target=TEXT)
DIM = skill(
    "dim",
    room={"type": "string", "enum": ["Hall", "Study"]},
    level={"type": "integer", "minimum": 0, "maximum": 100},
    slowly={"type": "boolean", "default": False},
)
GO = skill("go", to={"type": "array", "items": {"type": "number"}}, speed={"type": "number"})
SKILLS = [SPEAK, PUT, DIM, GO, skill("rest")]
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        "put(apple, the table)",
        "  put ( apple ,the table )\n",
        "PUT(apple, the table)",
        "put（apple，the table）",
        "put('apple', \"the table\")",
        "put(“apple”, 「the table」)",
        "put(object=apple, target=the table)",
        "put(target = the table, object='apple')",
        'put(target="the table", object=apple)',
        "put(apple, target=the table)",
        'put({"target": "the table", "object": "apple"})',
    ],
)
def test_every_reasonable_form_reads_alike(text):
    assert read_action(text, SKILLS) == ActionCall("put", {"object": "apple", "target": "the table"})


@pytest.mark.parametrize(
    "words",
    [
        "Hi, Bo (really)!",
        "我去拿苹果，好吗 (马上)?",
        '"Yes", she said',
        "a=b, c=d",
        '{"a": 1}',
        ":-)",
        "__import__('os')",
    ],
)
def test_a_last_string_takes_the_rest_of_the_text(words):
    assert read_action(f"speak({words})", SKILLS).arguments == {"text": words}


def test_values_get_their_declared_types_and_defaults():
    assert read_action("dim(hall, 40)", SKILLS).arguments == {"room": "Hall", "level": 40, "slowly": False}
    assert read_action("dim(Study, 4.0, True)", SKILLS).arguments == {"room": "Study", "level": 4, "slowly": True}
    assert read_action("go([1, 2.5], .5)", SKILLS).arguments == {"to": [1, 2.5], "speed": 0.5}
    assert read_action("rest", SKILLS) == read_action("rest( )", SKILLS) == ActionCall("rest", {})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("fly(away)", "'fly' is not a declared skill"),
        ("speek(hi)", "did you mean 'speak'"),
        ("put(apple)", "'target' is a required property"),
        ("rest(now)", "takes 0 argument"),
        ("dim(Attic, 1)", "room: 'Attic' is not one of"),
        ("dim(Hall, 101)", "level: 101 is greater than the maximum"),
        ("dim(Hall, 1.5)", "level: 1.5 is not of type 'integer'"),
        ("dim(Hall, 6*7)", "is not of type 'integer'"),
        ("go([0], nan)", "is not of type 'number'"),
        ('go({"to": [0], "speed": 1e999})', "is not of type 'number'"),
        ('put({"object": "a", "target": "b", "force": 9})', "no parameter 'force'"),
        ("put(apple, table", "not of the form"),
        ("", "not of the form"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(text, reason):
    with pytest.raises(ActionError, match=reason):
        read_action(text, SKILLS)


def test_plain_arguments_are_written_plainly():
    assert (
        write_action(PUT, {"target": "fridge.n.01_1", "object": "apple.n.01_1"}) == "put(apple.n.01_1, fridge.n.01_1)"
    )
    assert write_action(SPEAK, {"text": "Hi, Bo!"}) == "speak(Hi, Bo!)"


awkward = st.text("ab ,，()（）[]{}\"'“”=\\\n:target", max_size=14)


@quick
@given(awkward, awkward)
def test_what_is_written_reads_back(first, second):
    arguments = {"object": first, "target": second}
    assert read_action(write_action(PUT, arguments), SKILLS).arguments == arguments


@quick
@given(st.sampled_from(SKILLS), awkward | st.text(max_size=30))
def test_any_text_is_a_call_or_an_action_error(function, inside):
    with contextlib.suppress(ActionError):
        assert read_action(f"{function.name}({inside})", SKILLS).arguments.keys() == function.properties.keys()


def test_the_short_way_accepts_nothing_that_jsonschema_refuses():
    types = ["string", "number", "integer", "boolean", "array", ["string", "null"]]
    limits = [{}, {"description": "it"}, {"minimum": 5}, {"enum": ["b"]}]
    wholes = [{}, {"required": ["x"]}, {"required": ["y"]}, {"minProperties": 2}, {"type": "array"}]
    accepted = 0
    for kind, limit, whole, value in itertools.product(types, limits, wholes, ["a", 1, 1.5, True, None, [1]]):
        schema = {"type": "object", "properties": {"x": {"type": kind, **limit}}, **whole}
        if _is_plainly_valid({"x": value}, schema):
            accepted += 1
            assert jsonschema.Draft7Validator(schema).is_valid({"x": value}), (schema, value)
    assert accepted == 20
