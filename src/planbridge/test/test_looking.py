"""With only its own camera, the robot can go and turn any memory into sight."""

import pytest
from house import APPLE, BIN, BREAD, COUNTER, DESK, DRAWER, FRIDGE, MILK, PERSON, SOFA, SPONGE, TABLE, fetch
from rig import running

from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci
LIVING_ROOM_FLOOR = "floor.n.01_2"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with running(tmp_path_factory.mktemp("house"), sensing="camera") as rig:
        yield rig


@pytest.fixture
def rig(home):
    home.afresh(perception={"detections": [{"topic": "detections", "camera": "head"}]})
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
    for piece in (COUNTER, BIN, TABLE, SOFA, DESK):
        assert is_observed(after(rig, *visit(piece)), piece), piece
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


def test_the_report_of_a_skill_shows_what_it_handled(rig):
    assert is_observed(after(rig, *visit(COUNTER), *fetch(BREAD)), BREAD)
    assert is_observed(after(rig, f"navigate({BIN})", f"place_inside({BREAD}, {BIN})"), BREAD)
