import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_scene.bddl import read_bddl, write_bddl
from planbridge_scene.goals import holds, read_goal, write_goal
from planbridge_scene.graph import read_graph, write_graph
from planbridge_scene.scene import RobotState, Scene, SceneError
from planbridge_scene.truth import largest_matching

TEXT = """(:objects
  apple.n.01_1 apple.n.01_2 - apple.n.01
  bowl.n.01_1 bowl.n.01_2 - bowl.n.01
  fridge.n.01_1 - fridge.n.01)
(:init
  (inroom fridge.n.01_1 kitchen)
  (not (open fridge.n.01_1))
  (inside apple.n.01_1 bowl.n.01_1)
  (inside apple.n.01_2 bowl.n.01_1)
  (inside bowl.n.01_1 fridge.n.01_1)
  (nextto bowl.n.01_2 fridge.n.01_1))
"""
SCENE = read_bddl(TEXT)
APPLE, BOWL = "(?a - apple.n.01)", "(?b - bowl.n.01)"
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", " ; a (remark\r"),
        TEXT.replace(" ", "\t"),
        TEXT.replace("(:init", "(:INIT").replace("(inside apple", "(Inside APPLE"),
        f"(define (problem p) (:domain omnigibson) {TEXT} (:goal (and)))",
    ],
)
def test_a_scene_reads_the_same_however_it_was_saved(saved):
    assert read_bddl(saved) == SCENE


def test_things_keep_the_letter_case_in_which_they_are_declared():
    scene = read_bddl("(:objects Cup_1 - Cup) (:init (red cup_1))")
    assert scene == Scene({"Cup_1": "cup"}, {("red", "Cup_1")}) and holds(read_goal("(RED CUP_1)"), scene)


@pytest.mark.parametrize(
    ("read", "text", "line", "column", "words"),
    [
        (read_bddl, "(:objects a - b)\n (:init (open a)", 2, 2, "never closed"),
        (read_bddl, "(:objects a - b))", 1, 17, "closes nothing"),
        (read_bddl, "(:objects a - b)\r\n(:init\r\n  (open c))", 3, 9, "not declared"),
        (read_bddl, "(:objects a - b\n a - c)", 2, 2, "both as b and as c"),
        (read_bddl, "(:objects a - b) (:init (open a) (not (open a)))", 1, 39, "both true and false"),
        (read_bddl, "(:init)", 1, 1, ":objects"),
        (read_goal, "(and\n  (inside a))", 2, 3, "takes 2 names"),
        (read_goal, "(forn (two) (?a - b) (open ?a))", 1, 7, "a count"),
        (read_goal, "(forall (a) (open a))", 1, 9, r"\?x - category"),
        (read_goal, "(not " * 100 + "(open a)" + ")" * 100, 1, 321, "nested"),
        (read_graph, '{"nodes":\n [}', 2, 3, "Expecting"),
    ],
)
def test_an_error_points_at_its_line_and_column(read, text, line, column, words):
    with pytest.raises(SceneError, match=words) as raised:
        read(text)
    assert (raised.value.line, raised.value.column) == (line, column)


@pytest.mark.parametrize(
    ("goal", "true"),
    [
        (f"(forall {APPLE} (inside ?a ?fridge.n.01_1))", True),
        ("(forall (?f - edible_fruit.n.01) (inside ?f bowl.n.01_2))", False),
        (f"(exists {BOWL} (forall {APPLE} (not (inside ?a ?b))))", True),
        (f"(forn (2) {APPLE} (inside ?a bowl.n.01_1))", True),
        (f"(forn (1) {APPLE} (inside ?a bowl.n.01_1))", False),
        (f"(forpairs {APPLE} {BOWL} (inside ?a ?b))", False),
        (f"(fornpairs (1) {APPLE} {BOWL} (inside ?a ?b))", True),
        ("(imply (open fridge.n.01_1) (hot apple.n.01_1))", True),
        ("(or (open fridge.n.01_1) (nextto fridge.n.01_1 bowl.n.01_2))", True),
        ("(atleast (2) (open fridge.n.01_1) (handempty) (grasped bowl.n.01_2))", False),
        ("(:goal (grasped bowl.n.01_2) (visited kitchen) (visited apple.n.01_1))", True),
    ],
)
def test_each_kind_of_goal_is_decided_and_written_back(goal, true):
    assert holds(read_goal(goal), SCENE, RobotState(("bowl.n.01_2",), stand="fridge.n.01_1")) == true
    assert read_goal(write_goal(read_goal(goal))) == read_goal(goal)


def test_a_goal_about_an_absent_thing_is_an_error_and_not_true():
    with pytest.raises(SceneError, match=r"unicorn\.n\.01_1"):
        holds(read_goal("(not (open unicorn.n.01_1))"), SCENE)


def test_a_goal_that_would_explode_is_refused_before_it_is_expanded():
    goal = "".join(f"(forall (?x{n} - apple.n.01) " for n in range(30)) + "(open ?x0)" + ")" * 30
    with pytest.raises(SceneError, match="parts"):
        holds(read_goal(goal), SCENE)


def test_a_matching_gives_way_for_a_row_that_has_no_other_choice():
    assert largest_matching([[0, 1], [1, 2], [0]]) == {0: 1, 1: 2, 2: 0}


def test_a_graph_may_be_written_as_other_robots_do():
    nodes = [
        {"name": "fridge_1", "states": ["closed"], "position": {"x": 1, "y": 2}},
        {"id": 7, "category": "Orange Juice", "states": {"colour": "Orange"}},
    ]
    edges = [
        {"source": 7, "relation": "in", "target": "Fridge_1"},
        {"source": "fridge_1", "relation": "in room", "target": "Living Room"},
    ]
    facts = {("inside", "7", "fridge_1"), ("inroom", "fridge_1", "living_room"), ("orange", "7")}
    expected = Scene(
        {"fridge_1": "fridge", "7": "orange_juice"}, facts, {("open", "fridge_1")}, {"fridge_1": (1, 2, 0)}
    )
    assert read_graph([{"nodes": nodes, "edges": edges}]) == read_graph(nodes + edges) == expected


def test_a_name_that_would_change_the_text_is_not_written():
    with pytest.raises(SceneError, match="cannot be a name"):
        write_bddl(Scene({"a) (open b": "cup"}))


@st.composite
def scenes(draw):
    things = draw(st.dictionaries(st.text("abc._-é", min_size=2), st.sampled_from(["cup", "a.n.01"]), min_size=1))
    name = st.sampled_from(sorted(things))
    facts = draw(
        st.dictionaries(st.tuples(st.just("open"), name) | st.tuples(st.just("ontop"), name, name), st.booleans())
    )
    return Scene(things, {fact for fact in facts if facts[fact]}, {fact for fact in facts if not facts[fact]})


@quick
@given(scenes())
def test_a_scene_survives_both_formats(scene):
    assert read_bddl(write_bddl(scene)) == scene == read_graph(json.dumps(write_graph(scene)))


WORDS = (
    "- ?a a_1 apple.n.01 2 :objects :init :goal define and or not imply forall forn forpairs fornpairs atleast ontop"
)
forms = st.recursive(st.sampled_from(WORDS.split()), lambda inner: st.lists(inner).map(lambda it: f"({' '.join(it)})"))
KEYS = st.sampled_from(["nodes", "edges", "id", "category", "position", "states", "source", "relation", "target"])
documents = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@quick
@given(forms, documents)
def test_nonsense_gives_a_scene_error_and_nothing_worse(form, document):
    readings = [lambda: read_bddl(f"(:objects a_1) (:init {form})"), lambda: read_bddl(form)]
    for reading in [*readings, lambda: holds(read_goal(form), SCENE), lambda: read_graph(document)]:
        with suppress(SceneError):
            assert reading() is not None
