"""Relations come from geometry, and the scene says them in the planner's words."""

import importlib
import subprocess
import sys

import pytest
from perception_stage import APPLE, FRIDGE, KITCHEN, TABLE, Stage, person, thing

from planbridge_bridge.config.perception import PerceptionConfig
from planbridge_bridge.perception.labels import Labels
from planbridge_scene.bddl import read_bddl, write_bddl
from planbridge_scene.geometry import Pose
from planbridge_scene.graph import read_graph, write_graph
from planbridge_scene.yaml_file import FileError, read_yaml

FLOOR = "floor.n.01_1"
LAMPS = {
    "lamp": {"at": [2, 2], "size": [0.2, 0.2, 1], "switch": {"at": [0.1, 0, 0.9]}},
    "radio": {"at": [9, 9], "size": [0.2, 0.2, 1], "switch": {"at": [0.1, 0, 0.9], "state_topic": "radio"}},
}


@pytest.mark.parametrize(
    ("apple", "others", "expected"),
    [
        ((1, 0, 0.7), [], {("ontop", APPLE, TABLE)}),
        ((1, 0, 0.82), [], {("ontop", APPLE, TABLE)}),
        ((1, 0, 0.66), [], {("ontop", APPLE, TABLE)}),
        ((1, 0, 0), [], {("ontop", APPLE, FLOOR), ("under", APPLE, TABLE)}),
        ((0.5, 0, 0), [], {("ontop", APPLE, FLOOR), ("nextto", APPLE, TABLE)}),
        ((4, 0, 0), [], {("ontop", APPLE, "floor.n.01_2")}),
        ((0, 2, 0.7), [], {("inside", APPLE, FRIDGE)}),
        ((0, 2, 1.4), [], {("ontop", APPLE, FRIDGE)}),
        ((-1.5, 0, 0.09), [thing("pear", -1.5, 0, 0.02)], {("inside", APPLE, "bin"), ("nextto", APPLE, "pear.n.01_1")}),
        ((1, 0, 0.72), [thing("plate", 1, 0, size=(0.2, 0.2, 0.02))], {("ontop", APPLE, "plate.n.01_1")}),
        ((1, 0, 0.705), [thing("bowl", 1, 0, size=(0.2, 0.2, 0.05))], {("inside", APPLE, "bowl.n.01_1")}),
        ((1, 0, 0.85), [thing("box", 1, 0, size=(0.2, 0.2, 0.15))], {("ontop", APPLE, "box.n.01_1")}),
        ((1, 0, 0.7), [thing("pear", 1, 0.2)], {("ontop", APPLE, TABLE), ("nextto", APPLE, "pear.n.01_1")}),
        ((1, 0, 0.7), [thing("pear", 1, 0.25), person(1.6, 0)], {("ontop", APPLE, TABLE)}),
        ((2, 2, 1.0), [], set()),
    ],
)
def test_relations_follow_from_geometry(apple, others, expected):
    facts = Stage().show(thing("apple", *apple), *others).facts
    assert {fact for fact in facts if APPLE in fact} == expected


def test_only_fixed_things_and_people_are_in_a_room():
    stage = Stage(furniture={**KITCHEN["furniture"], **LAMPS}).show(thing("apple", 2, 0, 0), person(4, 0))
    rooms = {fact[1]: fact[2] for fact in stage.facts if fact[0] == "inroom"}
    assert set(stage.scene.things) - set(rooms) == {APPLE}
    assert (rooms[TABLE], rooms["person.n.01_1"], rooms["radio"], rooms["dock"]) == (
        "kitchen",
        "hall",
        "room",
        "kitchen",
    )


def test_furniture_takes_its_category_from_its_name_unless_one_is_given():
    furniture = {**KITCHEN["furniture"], "old faithful": {**LAMPS["lamp"], "category": "Apple"}}
    things = Stage(furniture=furniture).scene.things
    assert (things[FRIDGE], things[TABLE]) == ("fridge.n.01", "kitchen_table.n.01")
    assert (things["old_faithful"], things["dock"]) == ("apple.n.01", "place.n.01")


def test_a_door_near_the_limit_does_not_flicker():
    stage, states = Stage(noise=0.008), []
    for stage.openings[FRIDGE] in (0.0, 0.15, 0.6, 0.15, 0.0):
        stage.settle()
        states.append({("open", FRIDGE) in stage.run().facts for _ in range(40)})
    assert states == [{False}, {False}, {True}, {True}, {False}]


def test_a_half_shut_drawer_is_open_but_ajar():
    stage, states = Stage(), []
    for stage.openings["drawer"] in (0.0, 1.0, 0.5, 0.62, 0.9, 0.0):
        stage.settle()
        states.append({fact[0] for fact in stage.facts if fact[1:] == ("drawer",)} & {"open", "ajar"})
    assert states == [set(), {"open"}, {"open", "ajar"}, {"open", "ajar"}, {"open"}, set()]


def test_near_furniture_makes_all_on_it_near():
    stage = Stage().show(thing("apple", 1.25, 0.55), thing("pear", 2, 2, 0))
    assert stage.description.near(Pose.at(0, -0.3)) == {APPLE, TABLE}


def test_everything_is_near_a_robot_without_a_base():
    stage = Stage(base=None).show(thing("pear", 2, 2, 0))
    assert stage.description.near(Pose()) >= {"pear.n.01_1", FRIDGE, TABLE}


@pytest.mark.parametrize(
    ("pose", "stand"),
    [((-2, -1.9, 0, 0), "dock"), ((-0.3, 0, 0, 0), TABLE), ((-0.3, 0, 0, 3), "bin"), ((5, 0, 0, 0), "hall")],
)
def test_the_robot_stands_at_a_place_or_at_what_it_faces_or_in_a_room(pose, stand):
    assert Stage().description.stand(Pose.at(*pose)) == stand


def test_assumed_facts_hold_until_denied_and_never_override_the_senses():
    stage = Stage(furniture={**KITCHEN["furniture"], **LAMPS}).show(thing("apple", 1, 0, colour="red"))
    unobserved = {("clean", APPLE), ("toggled_on", "lamp")}
    sensed = {("open", FRIDGE), ("inside", APPLE, "bin"), ("toggled_on", "radio"), ("clean", "nothing")}
    assert ("toggled_on", "lamp") in stage.scene.denied
    stage.description.assume(unobserved | sensed, True)
    assert stage.facts & (unobserved | sensed) == unobserved
    stage.description.assume([("clean", APPLE), ("red", APPLE), ("ontop", APPLE, TABLE)], False)
    assert ("clean", APPLE) in stage.scene.denied
    assert {("red", APPLE), ("ontop", APPLE, TABLE)} <= stage.facts


@pytest.mark.parametrize(
    ("label", "category"),
    [
        ("Orange Juice", "orange_juice.n.01"),
        ("mug.n.04", "mug.n.04"),
        ("47", "apple.n.01"),
        ("COKE_can", "soda.n.02"),
        ("Dining_Table", None),
        ("();", None),
        ("a (b); c", "a_b_c.n.01"),
    ],
)
def test_labels_become_synsets(label, category):
    settings = PerceptionConfig(labels={47: "apple", "coke can": "soda.n.02"}, ignored_labels=["dining table"])
    assert Labels(settings).category(label) == category


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cameras: {head: {info: i}}\ndetections:\n- topic: d\n  camera: haed", r":4: .*did you mean 'head'"),
        ("cameras: {head: {image: i}}\ndetections: [{topic: d, camera: head}]", "needs an `info`"),
        ("cameras: {c: {info: i}}\ndetections: [{topic: d, camera: c, type: detection2darray}]", "needs a `depth`"),
        ("detections: [{topic: d, type: Detection2DArray}]", "need a `camera`"),
        ("detections: [{topic: d}, {topic: d}]", "given twice"),
    ],
)
def test_a_detector_that_cannot_work_is_a_mistake_in_the_file(tmp_path, text, message):
    (tmp_path / "robot.yaml").write_text(text)
    with pytest.raises(FileError, match=message):
        read_yaml(tmp_path / "robot.yaml", PerceptionConfig)


def busy_scene():
    things = [thing("apple", 1, 0, colour="red"), thing("pear", 1, 0.1), thing("cup", 1, 0, 0), thing("key", 1.7, 2, 1)]
    return Stage().show(*things, person(2, 2)).scene


def test_the_graph_has_the_size_of_each_thing_and_piece():
    scene = Stage().show(thing("tray", 1, 0, size=(0.2, 0.15, 0.03))).scene
    sizes = read_graph(write_graph(scene)).sizes
    assert sizes["tray.n.01_1"] == (0.2, 0.15, 0.03) and FRIDGE in sizes


def test_the_scene_reads_back_as_it_was_written():
    scene = busy_scene()
    back = read_bddl(write_bddl(scene))
    assert (back.things, back.facts, back.denied) == (scene.things, scene.facts, scene.denied)


@pytest.mark.ci
def test_the_reference_parser_accepts_the_scene(tmp_path, monkeypatch):
    # Without its dependencies, which are large and which its parser does not use.
    install = ["install", "--quiet", "--no-deps", "--target", tmp_path, "bddl==3.6.0", "future==1.0.0"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    monkeypatch.syspath_prepend(tmp_path)
    parsing = importlib.import_module("bddl.parsing")
    scene = busy_scene()
    problem = f"(define (problem p) (:domain omnigibson)\n{write_bddl(scene)}(:goal (and (open {FRIDGE}))))"
    _, objects, facts, _ = parsing.parse_problem("p", 0, "omnigibson", predefined_problem=problem)
    assert {name: kind for kind, names in objects.items() for name in names} == scene.things
    assert {tuple(fact) for fact in facts if fact[0] != "not"} == scene.facts
    assert {tuple(fact[1]) for fact in facts if fact[0] == "not"} == scene.denied
