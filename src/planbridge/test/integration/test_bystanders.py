"""The arm among people, and without MoveIt."""

import pytest
from house import APPLE, CONTROLLER, EXECUTE, PERSON, USES, arm_joints, is_true

PLEASE = "Please step back"


@pytest.mark.parametrize(
    "skill", ["pick", *(pytest.param(name, marks=pytest.mark.ci) for name in ("place_on", "open", "give"))]
)
def test_the_arm_halts_for_a_person_who_steps_in_says_so_and_goes_on_when_they_have_left(house, skill):
    use = USES[skill]
    house.afresh(safety={"arm_speed": 0.3})
    house.planner.succeed(*use.before)
    house.sim.do("step_in", name=PERSON, seconds=2)
    house.planner.succeed(use.action)
    truth = house.sim.truth()
    assert truth["step_in"] == "left" and not truth["collisions"]
    assert any(PLEASE in words for words in truth["speech"])
    assert is_true(house, use.goal)


def halted(rig, **safety):
    rig.afresh(safety={"arm_speed": 0.3, **safety})
    rig.planner.succeed(f"navigate({APPLE})")
    rig.sim.do("step_in", name=PERSON, seconds=600)
    rig.planner.send(f"pick({APPLE})")
    return rig.sim.wait_until(lambda truth: truth["speech"] and not truth["moving"])


def test_a_person_who_stays_ends_the_action_with_the_arm_where_it_halted(house):
    before = halted(house, person_wait_sec=0.3)
    assert house.planner.report() == ("error", f"approaching: {PERSON} stayed in the way of the arm for 0.3 s")
    truth = house.sim.truth()
    assert arm_joints(truth) == arm_joints(before) and not truth["person_contacts"]


@pytest.mark.ci
def test_an_interrupt_ends_the_wait_and_nothing_moves_when_they_leave(house):
    before = halted(house, person_wait_sec=600)
    assert house.planner.interrupt() == ("interrupt", "")
    house.sim.do("put", name=PERSON, at=[5.3, 5.7])
    house.assert_still()
    assert arm_joints(house.sim.truth()) == arm_joints(before)


@pytest.mark.ci
def test_the_arm_halts_for_an_animal_too(house):
    house.afresh(safety={"arm_speed": 0.3}, perception={"labels": {"person": "dog"}})
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("step_in", name=PERSON, seconds=2)
    house.planner.succeed(f"pick({APPLE})")
    truth = house.sim.truth()
    assert not truth["collisions"] and truth["speech"] == ["I have stopped my arm until the dog has moved away."]


@pytest.mark.ci
def test_a_person_who_watches_from_beside_the_robot_does_not_hold_it_up(house):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    robot = house.sim.truth()["robot"]
    house.sim.do("put", name=PERSON, at=[robot["x"] + 0.2, robot["y"] + 0.8])
    house.planner.succeed(f"pick({APPLE})")
    assert not house.sim.truth()["speech"]


@pytest.mark.parametrize("controllers", [[], pytest.param([CONTROLLER], marks=pytest.mark.ci)], ids=["found", "named"])
def test_the_arms_controller_is_stopped_when_moveit_dies(house, controllers):
    house.afresh(arms={"arm": {"controllers": controllers}}, safety={"arm_speed": 0.01})
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("set_speed", speed=0.5)
    house.planner.send(f"pick({APPLE})")
    before = house.sim.wait_until(lambda truth: truth["running"][EXECUTE] and truth["moving"])
    house.sim.do("kill", server=EXECUTE, seconds=600)
    truth = house.sim.wait_until(lambda truth: truth["received"][CONTROLLER] and not truth["running"][CONTROLLER])
    assert arm_joints(truth) == pytest.approx(arm_joints(before), abs=0.1)
    house.sim.do("reset")
    house.planner.interrupt()
