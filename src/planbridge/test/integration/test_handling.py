"""Bowls, floors, mugs and handovers, judged by the simulator's truth."""

import math

import pytest
from house import APPLE, BIN, BOWL, BREAD, CARROT, COUNTER, FRIDGE, PERSON, SOFA, TABLE, fetch

from planbridge_scene.bddl import read_bddl
from planbridge_scene.geometry import Pose

pytestmark = pytest.mark.ci

MUG = "mug.n.04_1"
FLOOR = "floor.n.01_1"  # the simulator has only one


def until_believed(rig, *fact):
    rig.wait_until(lambda: fact in read_bddl(rig.planner.environment()["bddl"]).facts)


@pytest.mark.parametrize("facing_deg", [90, 0, 40])
def test_a_thing_is_taken_out_of_a_bowl_and_the_bowl_stays(house, facing_deg):
    house.afresh()
    house.sim.do("put", name=BOWL, on=TABLE, at=[6.12, 0.93], facing_deg=facing_deg)
    house.sim.do("put", name=APPLE, inside=BOWL, facing_deg=facing_deg)
    until_believed(house, "inside", APPLE, BOWL)
    house.planner.succeed(*fetch(APPLE))
    truth = house.sim.truth()
    assert truth["held"] == [APPLE] and not truth["collisions"]
    assert ("ontop", BOWL, TABLE) in house.facts()


def test_a_thing_that_fills_its_bowl_is_left_there_with_the_reason(house):
    house.afresh()
    house.sim.do("put", name=CARROT, inside=BOWL, facing_deg=90)
    until_believed(house, "inside", CARROT, BOWL)
    assert house.planner.fail(*fetch(CARROT)).startswith(f"the hand finds no room round {CARROT} in {BOWL}")
    truth = house.sim.truth()
    assert not truth["held"] and not truth["collisions"]


@pytest.mark.parametrize(("thing", "piece"), [(APPLE, SOFA), (BREAD, FRIDGE)])
def test_a_thing_is_put_on_the_floor_next_to_furniture(house, thing, piece):
    house.afresh()
    house.planner.succeed(*fetch(thing), f"navigate({piece})", f"place_next_to({thing}, {piece})")
    assert {("ontop", thing, FLOOR), ("nextto", thing, piece)} <= house.facts()
    assert not house.sim.truth()["collisions"]


def test_a_thing_is_put_on_the_floor_and_picked_up_from_there(house):
    house.afresh(safety={"forbidden_zones": {"study": {"corners": [[0, 3.9], [4, 6.4]]}}})
    house.planner.succeed(*fetch(APPLE), f"place_on({APPLE}, {FLOOR})")
    assert ("ontop", APPLE, FLOOR) in house.facts()
    house.planner.succeed(*fetch(APPLE))
    truth = house.sim.truth()
    assert truth["held"] == [APPLE] and not truth["collisions"]


def test_a_thing_is_not_let_go_until_the_person_reaches_for_it(house):
    house.afresh()
    house.sim.do("set_taking", name=PERSON, takes=False)
    house.planner.send(*fetch(APPLE), f"navigate({PERSON})", f"give({APPLE}, {PERSON})")
    assert house.sim.wait_until(lambda truth: truth["speech"])["held"] == [APPLE]
    house.sim.do("set_taking", name=PERSON, takes=True)
    assert house.planner.report() == ("success", "")
    assert ("has", PERSON, APPLE) in house.facts()


def test_a_thing_is_not_dropped_for_a_person_who_only_steps_up_to_it(house):
    house.afresh(safety={"person_wait_sec": 5})
    house.sim.do("set_taking", name=PERSON, takes=False)
    house.planner.send(*fetch(APPLE), f"navigate({PERSON})", f"give({APPLE}, {PERSON})")
    truth = house.sim.wait_until(lambda truth: truth["speech"])
    person, apple = truth["people"][PERSON], truth["things"][APPLE]["position"][:2]
    close_up = [there + 0.42 * (here - there) for here, there in zip(person["at"], apple, strict=True)]
    house.sim.do("put", name=PERSON, at=close_up, facing_deg=person["facing_deg"])
    assert "did not reach for" in house.planner.report()[1]
    assert house.sim.truth()["held"] == [APPLE]


def test_a_thing_that_nobody_takes_stays_in_the_hand(house):
    house.afresh(safety={"person_wait_sec": 0.3})
    house.sim.do("set_taking", name=PERSON, takes=False)
    assert "did not reach for" in house.planner.fail(*fetch(APPLE), f"navigate({PERSON})", f"give({APPLE}, {PERSON})")
    assert house.sim.truth()["held"] == [APPLE]


def truths_during(rig, *actions):
    rig.planner.send(*actions)
    seen = []
    rig.wait_until(lambda: seen.append(rig.sim.truth()) or rig.planner.has_heard("action_feedback"))
    assert rig.planner.report() == ("success", "")
    assert not seen[-1]["collisions"]
    return seen


def steepest(rig, thing, *actions):
    """The most that a thing leans while the robot does these, in degrees."""
    seen = truths_during(rig, *actions)
    ups = [Pose.from_quaternion((0, 0, 0), truth["things"][thing]["orientation"]).rotation[2, 2] for truth in seen]
    return math.degrees(math.acos(min(*ups, 1)))


@pytest.mark.parametrize("pitch", [90, 45, 0])
def test_a_mug_is_carried_upright_however_it_is_grasped(house, pitch):
    house.afresh(arms={"arm": {"grasp_pitches_deg": [pitch]}})
    assert steepest(house, MUG, *fetch(MUG), f"navigate({COUNTER})", f"place_on({MUG}, {COUNTER})") < 11


def test_a_mug_goes_into_the_fridge_and_out_to_a_person_upright(house):
    house.afresh()
    house.sim.do("set_door", name=FRIDGE, opening=1)
    into = *fetch(MUG), f"navigate({FRIDGE})", f"place_inside({MUG}, {FRIDGE})"
    assert steepest(house, MUG, *into, *fetch(MUG), f"navigate({PERSON})", f"give({MUG}, {PERSON})") < 11


@pytest.mark.parametrize(("thing", "is_set_down"), [(MUG, True), (APPLE, False)])
def test_only_what_takes_no_harm_is_dropped_into_a_deep_basket(house, thing, is_set_down):
    house.afresh(furniture={BIN: {"category": "basket.n.01"}})
    house.planner.succeed(*fetch(thing), f"navigate({BIN})", f"place_inside({thing}, {BIN})")
    truth = house.sim.truth()
    assert (truth["things"][thing]["fell"] < 0.05) == is_set_down
    assert ("inside", thing, BIN) in house.facts() and not truth["collisions"]
