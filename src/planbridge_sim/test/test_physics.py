import math

import numpy as np
import pytest
from sim_support import APPLE, BIN, BOWL, BREAD, COUNTER, DRAWER, FRIDGE, LAMP, STEP, Arm, body_in, tool_pose

from planbridge_scene.geometry import Pose
from planbridge_sim.physics.facts import true_scene


@pytest.fixture
def body():
    return body_in()


def facts(body):
    return true_scene(body.home).facts


def holding_the_apple(body):
    arm = Arm(body).stand(1.15, 1.7, 180)
    assert arm.grasp(tool_pose(body.home.things[APPLE].pose.position, 180, 90)) == pytest.approx(0.035)
    arm.shift(0, 0, 0.15)
    return arm


def on_handle(body, name, opening):
    handle = body.home.world.furniture[name].handle(opening)
    return tool_pose(handle.position, math.degrees(handle.yaw) + 180)


def test_fingers_that_close_round_a_thing_carry_it_and_it_falls_when_they_open(body):
    arm = holding_the_apple(body)
    assert body.held() == [APPLE] and ("ontop", APPLE, COUNTER) not in facts(body)
    assert body.home.things[APPLE].box.bottom == pytest.approx(0.88 + 0.15, abs=1e-3)
    arm.fingers(0.055)
    assert ("ontop", APPLE, COUNTER) in facts(body) and body.home.things[APPLE].box.bottom == pytest.approx(0.88)
    assert not body.home.collisions


def test_fingers_that_close_beside_a_thing_hold_nothing(body):
    arm = Arm(body).stand(1.15, 1.7, 180)
    assert arm.grasp(tool_pose((0.55, 1.7, 0.915), 180, 90)) == 0 and not body.held()


def test_a_thing_wider_than_the_hand_is_hit_and_not_held(body):
    arm = Arm(body).stand(1.15, 2.15, 180)
    arm.grasp(tool_pose(body.home.things[BREAD].pose.position, 90, 90))
    assert not body.held() and {hit["with"] for hit in body.home.collisions} == {BREAD}


def test_a_slippery_thing_falls_back_and_the_fingers_close(body):
    body.make_slippery("finger_joint", True)
    arm = holding_the_apple(body)
    assert arm.fingers(0) == 0 and ("ontop", APPLE, COUNTER) in facts(body)


@pytest.mark.parametrize(
    ("where", "fact"),
    [
        ((0.36, 3.3, 0.6), ("inside", APPLE, BIN)),
        ((0.58, 3.3, 0.6), ("inside", APPLE, BIN)),  # off the rim
        ((6.12, 0.93, 0.9), ("inside", APPLE, BOWL)),
        ((0.44, 2.15, 1.1), ("ontop", APPLE, BREAD)),
        ((5.81, 0.98, 0.9), ("ontop", APPLE, "dining_table.n.01_1")),  # off the orange
        ((2.3, 0.4, 0.9), ("inside", APPLE, FRIDGE)),
        ((2.3, 0.4, 1.6), ("ontop", APPLE, FRIDGE)),
        ((2.0, 2.0, 0.9), ("ontop", APPLE, "floor.n.01_1")),
        ((5.9, 0.8, 0.3), ("under", APPLE, "dining_table.n.01_1")),
        ((5.4, 5.25, 1.0), ("has", "person.n.01_1", APPLE)),
        ((5.4, 5.25, 0.5), ("ontop", APPLE, "floor.n.01_1")),
    ],
)
def test_a_thing_that_is_let_go_ends_up_where_it_would(body, where, fact):
    home, apple = body.home, body.home.things[APPLE]
    home.move(apple, tool_pose(where, 0, 30))
    home.let_go(apple)
    assert fact in facts(body)
    assert {other for name, other in home.solids().shrunk(0.002).touching(home.solids()) if name == APPLE} == {APPLE}


def test_a_person_holds_what_they_are_given_apart_and_has_what_is_in_it(body):
    home, given = body.home, [APPLE, BOWL, BREAD, "mug.n.04_1", "mug.n.04_2"]
    home.put("orange.n.01_1", None, 0, inside=BOWL)
    for name in given:
        home.move(home.things[name], Pose.at(5.4, 5.25, 1.0))
        home.let_go(home.things[name])
    assert {fact[2] for fact in facts(body) if fact[0] == "has"} == {*given, "orange.n.01_1"}
    assert not [(a, b) for a, b in home.solids().shrunk(0.002).touching(home.solids()) if a != b and {a, b} <= {*given}]


def test_a_bowl_carries_what_is_in_it_until_it_is_tipped(body):
    body.home.put(APPLE, None, 0, inside=BOWL)
    arm = Arm(body).stand(6.12, 1.6, -90)
    grasp = tool_pose((6.12, 0.93, 0.775), -90, 90)
    arm.grasp(grasp)
    arm.shift(0, 0, 0.2)
    assert body.held() == [BOWL] and ("inside", APPLE, BOWL) in facts(body)
    assert body.home.things[APPLE].box.bottom > 0.94
    arm.slide(tool_pose((6.12, 0.93, 1.0), -90, 20))
    assert ("ontop", APPLE, "dining_table.n.01_1") in facts(body)


def test_the_fridge_door_follows_its_handle_open_and_shut_from_one_stance(body):
    arm = Arm(body).stand(2.2, 1.5, -90)
    assert arm.grasp(on_handle(body, FRIDGE, 0)) == pytest.approx(0.01)
    arm.slide(*(on_handle(body, FRIDGE, opening) for opening in np.linspace(0.1, 1, 10)))
    assert body.home.openings[FRIDGE] == pytest.approx(1, abs=0.01) and ("open", FRIDGE) in facts(body)
    arm.slide(*(on_handle(body, FRIDGE, opening) for opening in np.linspace(0.9, 0.02, 10)))
    arm.fingers(0.03)
    assert body.home.openings[FRIDGE] == 0 and not body.home.collisions


def test_a_door_that_is_pulled_straight_back_slips_from_the_hand(body):
    arm = Arm(body).stand(2.5, 1.5, -90)
    arm.grasp(on_handle(body, FRIDGE, 0))
    arm.shift(0, 0.4, 0)
    assert 0.1 < body.home.openings[FRIDGE] < 0.5 and arm.fingers(0) == 0


def test_a_drawer_brings_its_contents_along(body):
    arm, sponge = Arm(body).stand(2.4, 4.95, 90), body.home.things["sponge.n.01_1"]
    assert body.home.shut_away(sponge)
    arm.grasp(on_handle(body, DRAWER, 0))
    arm.shift(0, -0.3, 0)
    assert sponge.pose.position[1] == pytest.approx(6.02 - 0.3, abs=2e-3) and not body.home.shut_away(sponge)
    assert not body.home.collisions


def test_a_fist_pushes_a_thing_along_its_support_and_over_the_edge(body):
    arm, apple = Arm(body).stand(1.15, 1.7, 180), body.home.things[APPLE]
    arm.reach(tool_pose((0.38, 1.7, 0.92), 180, 90))
    arm.shift(0.15, 0, 0)
    assert apple.pose.position[0] == pytest.approx(0.53 + 0.01 + 0.035, abs=0.005) and apple.support[1] == COUNTER
    arm.shift(0.1, 0, 0)
    assert apple.box.bottom == 0 and not body.home.collisions


def test_each_press_of_a_switch_toggles_once(body):
    arm = Arm(body).stand(6.6, 5.3, 90)
    arm.reach(tool_pose((6.6, 5.92, 0.95), 90))
    for expected in (True, False):
        arm.shift(0, 0.108, 0)
        arm.shift(0, -0.108, 0)
        assert body.home.switched_on[LAMP] is expected
    assert not body.home.collisions


def test_a_wall_stops_the_base_and_counts_once(body):
    body.put(Pose.at(3.3, 1.0), {})
    body.drive(0.5, 0)
    for _ in range(100):
        body.advance(STEP)
    assert body.base.position[0] == pytest.approx(3.95 - 0.27, abs=0.04)
    assert [hit["with"] for hit in body.home.collisions if hit["part"] == "base_link"] == ["wall"]


def test_an_arm_that_moves_through_furniture_is_counted(body):
    arm = Arm(body).stand(1.15, 1.9, 180)
    arm.reach(tool_pose((0.5, 1.9, 1.0), 180, 90))
    arm.shift(0, 0, -0.15)
    assert COUNTER in {hit["with"] for hit in body.home.collisions}
