"""Activities and sentences as people type them."""

import json
import re

import pytest
from butler_house import House, cases, event, person, stranger
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from planbridge_butler.documents.folder import Folder
from planbridge_butler.documents.loose import DocumentError
from planbridge_butler.reading import words
from planbridge_butler.reading.activities import kinds_of
from planbridge_butler.role import _blanks, _phrases

NOTABLE = {"arriving", "leaving", "fallen", "asleep", "standing", "wanting_film"}


@pytest.mark.parametrize(("activity", "kinds"), cases("activities.txt"))
def test_an_activity_is_read(activity, kinds):
    assert kinds_of(activity) & NOTABLE == set(kinds.split())


@pytest.mark.parametrize(("text", "expected"), cases("talk.txt"))
def test_a_sentence_has_its_effect_and_no_other(tmp_path, text, expected):
    house, ann = House(tmp_path), person("Ann", "sitting")
    tasks = house.tell(event("2025-03-01T18:00:00", ann, Ann=text))
    found = tasks.switched | ({"alert": "yes"} if house.decision.alerts or house.decision.fallen else {})
    for args in [task["args"] for task in tasks if task["task"] == "reminder"]:
        found |= {"due": args["time"][8:16], "say": args["say"]}
        if args["action"]:
            found["then"] = ", ".join(f"{task['task']} {task['args']['state']}" for task in args["action"])
    house.tell(event("2025-03-01T18:00:10", person("Ann", "leaving")))
    back = house.tell(event("2025-03-01T18:00:20", person("Ann", "comes home")))
    if (likes := back.switched["air_conditioner"].split()[-1]) != "26":
        found["likes"] = likes
    if asks := re.search(r"your (\w+)\?|Is the (\w+)|not (well)", back.words()):
        found["asks"] = asks[asks.lastindex]
    assert found == dict(part.split("=") for part in expected.split("; ") if part)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I'm Bob, I'm here to visit Ann", "Bob"),
        ("hi my name is bob and i came to fix the sink", "Bob"),
        ("Hello, this is Mary Jones from next door, just visiting", "Mary Jones"),
        ("Tom. Delivering a parcel.", "Tom"),
        ("I am Ann's friend Lucy", "Lucy"),
        ("I'm a friend of Ann's, my name's Omar", "Omar"),
        ("I'm Dr. Patel, I have an appointment", "Dr. Patel"),
        ("i'm mark, here to see ben", "Mark"),
        ("我叫王强，来找小明", "王强"),
        ("你好，我是小明的朋友李雷", "李雷"),
        ("我是张伟，来修空调的", "张伟"),
        ("I'm here to deliver a parcel", None),
        ("I am the plumber", None),
        ("I'm lost", None),
        ("None of your business", None),
        ("我是来送快递的", None),
        ("I'm Ann", None),
    ],
)
def test_a_stranger_is_remembered_by_the_name_that_they_give(tmp_path, text, name):
    house = House(tmp_path)
    before = house.read("history")
    house.tell(event(1, stranger("Just walk in home")))
    assert house.tell(event(5, stranger("talking"), unknown=text)).switched == {}
    after = house.read("history")
    assert {key: after[key]["role"] for key in after if key not in before} == ({name: "guest"} if name else {})
    assert after["Ann"] == before["Ann"]


def test_every_meaning_and_phrase_is_usable_in_both_languages():
    for language in words.LANGUAGES:
        for meaning in words._file(language).keys() - set(words._NOT_MEANINGS):
            assert re.compile(words.pattern(meaning)).groups == 0, meaning
        assert {key: _blanks(text) for key, text in _phrases(language).items()} == {
            key: _blanks(text) for key, text in _phrases("en").items()
        }
        assert words.table("films", language).keys() == {*words.members("genre"), "any"}


_PIECES = sorted({piece for text, _ in cases("talk.txt") + cases("activities.txt") for piece in text.split()})
_TEXTS = st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=9).map(" ".join)
_NAMES = st.sampled_from(["Ann", "Ben", "Gus", "unknown", "Zed"])
_ANYTHING = st.recursive(st.none() | st.integers() | _TEXTS, lambda it: st.lists(it, max_size=2), max_leaves=3)
_PEOPLE = st.lists(st.fixed_dictionaries({"name": _NAMES, "activity": _TEXTS}, optional={"age": _ANYTHING}), max_size=3)
_TALK = st.lists(st.fixed_dictionaries({"name": _NAMES, "text": _TEXTS}), max_size=2)
_EVENTS = st.fixed_dictionaries(
    {"timestamp": st.integers(0, 10**5) | _ANYTHING, "people": _PEOPLE, "conversation": _TALK}
)


@pytest.mark.ci
@settings(max_examples=60, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(_EVENTS, max_size=6))
def test_any_events_give_only_tasks_of_the_table_and_readable_files(tmp_path_factory, events):
    house = House(tmp_path_factory.mktemp("house"))
    for frame in events:
        try:
            tasks = house.tell(frame)
        except DocumentError as error:
            assert "timestamp" in str(error)
            continue
        with Folder(house.path).open() as home:
            for task in tasks:
                assert task["task"] == "reminder" or home.table.check(json.loads(json.dumps(task)))
