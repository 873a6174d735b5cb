"""With only its own camera, the robot can go and turn any memory into sight."""

import pytest
from house import APPLE, BIN, BOWL, BREAD, COUNTER, DESK, DRAWER, FRIDGE, MILK, PERSON, SOFA, SPONGE, TABLE, fetch
from rig import running

from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci
THROUGH_THE_CAMERA = {"detections": [{"topic": "detections", "camera": "head"}]}
LIVING_ROOM_FLOOR = "floor.n.01_2"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with running(tmp_path_factory.mktemp("house"), sensing="camera") as rig:
        yield rig


@pytest.fixture
def rig(home):
    home.afresh(perception=THROUGH_THE_CAMERA)
    return home


def after(rig, *actions, status="success"):
    rig.planner.send(*actions)
    feedback = rig.planner.expect("action_feedback")
    assert feedback["status"] == status, (feedback["last_action"], feedback["error_message"])
    return read_bddl(feedback["bddl"])


def visit(name):
    return f"navigate({name})", f"look_at({name})"


def is_observed(scene, *names):
    return all(name in scene.things for name in names) and not any(
        (mark, name) in scene.facts for name in names for mark in ("remembered", "remembered_inside", "unexplored")
    )


def test_each_piece_is_observed_after_a_look_at_it(rig):
    for piece in (COUNTER, TABLE, SOFA, DESK):
        assert is_observed(after(rig, *visit(piece)), piece), piece
    assert ("unexplored", BIN) in after(rig, *visit(BIN)).facts  # no pose shows all of its bottom
    for piece, content in ((DRAWER, SPONGE), (FRIDGE, MILK)):
        assert is_observed(after(rig, f"navigate({piece})", f"open({piece})", f"look_at({piece})"), piece, content)
        shut = after(rig, f"close({piece})")
        assert {fact[0] for fact in shut.facts if fact[1:] == (piece,)} == {"remembered_inside"}
        assert not is_observed(shut, content)
    assert not rig.sim.truth()["collisions"]


def test_a_look_round_a_room_finds_who_and_what_is_in_its_corners(rig):
    rig.sim.do("put", name=BREAD, at=[7.4, 2.2])
    assert ("unexplored", LIVING_ROOM_FLOOR) in read_bddl(rig.planner.environment()["bddl"]).facts
    scene = after(rig, *visit(LIVING_ROOM_FLOOR))
    assert is_observed(scene, LIVING_ROOM_FLOOR, PERSON)
    assert any(fact[0] == "ontop" and "bread" in fact[1] and fact[2] == LIVING_ROOM_FLOOR for fact in scene.facts)
    assert ("remembered", LIVING_ROOM_FLOOR) in after(rig, "navigate(study)").facts
    rig.sim.do("put", name=PERSON, at=[1.5, 5])
    assert ("inroom", PERSON, "living_room") not in after(rig, *visit("living_room")).facts
    assert not rig.sim.truth()["collisions"]


def test_what_was_changed_out_of_view_is_marked_and_a_look_corrects_it(rig):
    after(rig, *visit(COUNTER), *visit(FRIDGE), "navigate(study)")
    rig.sim.do("put", name=APPLE, on=SOFA)
    rig.sim.do("set_door", name=FRIDGE, opening=1)
    assert {("remembered", APPLE), ("remembered", FRIDGE)} <= read_bddl(rig.planner.environment()["bddl"]).facts
    assert APPLE not in after(rig, *visit(COUNTER)).things
    scene = after(rig, *visit(FRIDGE))
    assert ("open", FRIDGE) in scene.facts
    assert is_observed(scene, FRIDGE)


def test_a_door_is_not_said_to_be_shut_from_memory_nor_for_want_of_a_detector_of_handles(rig):
    after(rig, *visit(FRIDGE), f"look_at({SOFA})")
    rig.sim.do("set_door", name=FRIDGE, opening=0.5)
    after(rig, f"close({FRIDGE})")
    assert ("open", FRIDGE) not in rig.facts()
    rig.afresh(perception=THROUGH_THE_CAMERA | {"handle_label": "knob", "ignored_labels": ["handle"]})
    assert ("remembered", DRAWER) in after(rig, *visit(DRAWER)).facts
    assert ("remembered", DRAWER) not in after(rig, f"close({DRAWER})").facts
    after(rig, f"navigate({FRIDGE})")
    rig.sim.do("set_door", name=FRIDGE, opening=0.3)
    assert ("remembered", FRIDGE) in after(rig, f"close({FRIDGE})", status="error").facts


def test_the_report_of_a_skill_shows_what_it_handled(rig):
    assert is_observed(after(rig, *visit(COUNTER), *fetch(BREAD)), BREAD)
    assert is_observed(after(rig, f"navigate({BIN})", f"place_inside({BREAD}, {BIN})"), BREAD)
    after(rig, *visit(TABLE), *fetch(APPLE), f"navigate({BOWL})", f"place_inside({APPLE}, {BOWL})")
    assert is_observed(after(rig, f"look_at({BOWL})"), APPLE, BOWL)


def test_a_person_who_leant_over_the_counter_is_seen_to_have_left(rig):
    rig.afresh(perception=THROUGH_THE_CAMERA, safety={"arm_speed": 0.3})
    after(rig, f"navigate({COUNTER})", f"navigate({APPLE})")
    rig.sim.do("step_in", name=PERSON, seconds=3)
    after(rig, f"pick({APPLE})")
    truth = rig.sim.truth()
    assert truth["step_in"] == "left" and truth["speech"] and not truth["collisions"]
