"""Each skill on the built-in simulator, judged by its truth."""

import math

import pytest
from house import (
    APPLE,
    BANANA,
    BIN,
    BOWL,
    BREAD,
    CARROT,
    COUNTER,
    DESK,
    DRAWER,
    EXECUTE,
    FRIDGE,
    GRIPPER,
    JUICE,
    LAMP,
    MILK,
    NAV2,
    ORANGE,
    PERSON,
    PLAN,
    SOFA,
    SPONGE,
    TABLE,
    USES,
    arm_joints,
    fetch,
    is_true,
)


@pytest.mark.parametrize("skill", USES)
def test_a_skill_does_its_job_and_touches_nothing_else(house, skill):
    house.afresh()
    use, before = USES[skill], house.sim.truth()["things"]
    house.planner.succeed(*use.before)
    assert not is_true(house, use.goal)
    house.planner.succeed(use.action)
    truth = house.sim.truth()
    assert is_true(house, use.goal)
    assert not truth["collisions"]
    assert all(name in use.action for name in before if truth["things"][name] != before[name])


@pytest.mark.ci
def test_things_come_out_of_and_go_into_a_fridge_a_drawer_and_a_bowl(house):
    house.afresh()
    house.planner.succeed(f"navigate({FRIDGE})", f"open({FRIDGE})", f"pick({MILK})", f"navigate({DESK})")
    house.planner.succeed(f"place_on({MILK}, {DESK})", f"navigate({DRAWER})", f"open({DRAWER})", f"pick({SPONGE})")
    house.planner.succeed(f"navigate({BOWL})", f"place_inside({SPONGE}, {BOWL})", *fetch(ORANGE), f"navigate({DRAWER})")
    house.planner.succeed(f"place_inside({ORANGE}, {DRAWER})", f"close({DRAWER})", *fetch(BOWL), f"navigate({SOFA})")
    house.planner.succeed(f"place_on({BOWL}, {SOFA})")
    wanted = {("ontop", MILK, DESK), ("inside", SPONGE, BOWL), ("inside", ORANGE, DRAWER), ("ontop", BOWL, SOFA)}
    assert wanted <= house.facts()
    assert not house.sim.truth()["collisions"]


@pytest.mark.ci
def test_a_drawer_that_is_knocked_half_shut_must_be_opened_again(house):
    house.afresh()
    house.planner.succeed(f"navigate({DRAWER})", f"open({DRAWER})")
    house.sim.do("set_door", name=DRAWER, opening=0.45)
    house.wait_until(lambda: f"(ajar {DRAWER})" in house.planner.environment()["bddl"])
    assert f"{DRAWER}, which is half shut" in house.planner.fail(f"pick({SPONGE})")
    house.planner.succeed(f"open({DRAWER})", f"pick({SPONGE})")
    assert house.sim.truth()["held"] == [SPONGE]


@pytest.mark.ci
def test_a_tight_drawer_takes_what_fits_and_gives_it_back(house):
    house.afresh()
    house.planner.succeed(f"navigate({DRAWER})", f"open({DRAWER})", *fetch(BANANA), f"navigate({DRAWER})")
    house.planner.succeed(f"place_inside({BANANA}, {DRAWER})", *fetch(JUICE), f"navigate({DRAWER})")
    assert f"{JUICE} is too tall for {DRAWER}" in house.planner.fail(f"place_inside({JUICE}, {DRAWER})")
    house.planner.succeed(f"navigate({BIN})", f"place_inside({JUICE}, {BIN})", *fetch(BANANA))
    assert house.sim.truth()["held"] == [BANANA]
    assert not house.sim.truth()["collisions"]


@pytest.mark.ci
def test_things_are_set_down_so_that_a_flat_one_can_be_picked_up_again(house):
    house.afresh()
    for thing in (CARROT, BANANA, JUICE, APPLE):
        house.planner.succeed(*fetch(thing), f"navigate({DESK})", f"place_on({thing}, {DESK})")
    house.planner.succeed(*fetch(BANANA))
    assert house.sim.truth()["held"] == [BANANA]


def test_navigation_goes_to_a_place_a_room_and_a_person_in_any_letter_case(house):
    house.afresh(places={"Charging Dock": {"at": [3.2, 5.0], "facing_deg": 90}})

    def after(action):
        house.planner.succeed(action)
        return house.sim.truth()["robot"]

    robot = after("Navigate(charging dock)")
    assert (robot["x"], robot["y"], robot["yaw"]) == pytest.approx((3.2, 5.0, math.pi / 2), abs=0.1)
    assert house.planner.environment()["agent_state"]["stand"] == "charging_dock"
    assert after("navigate(LIVING_ROOM)")["x"] > 4.3
    robot = after("navigate(person)")
    assert 0.85 < math.dist((robot["x"], robot["y"]), house.sim.truth()["people"][PERSON]["at"]) < 1.2


@pytest.mark.parametrize("fault", ["block", "miss"])
def test_a_side_that_is_blocked_or_falsely_reported_as_reached_is_given_up_for_another(house, fault):
    house.afresh()
    house.sim.do("fault", server=NAV2, kind=fault)
    house.planner.succeed(f"navigate({TABLE})")
    assert house.sim.truth()["received"][NAV2] == 2


def test_nav2s_error_code_is_put_into_words(house):
    house.afresh()
    for skip in range(3):
        house.sim.do("fault", server=NAV2, kind="abort", code=208, skip=skip)
    assert "there is no path to the goal (code 208)" in house.planner.fail(f"navigate({TABLE})")


def test_what_cannot_be_done_is_explained_before_anything_moves(house):
    house.afresh()
    for action, reason in {
        f"pick({APPLE})": "out of reach; navigate to it first",
        f"pick({FRIDGE})": "cannot be carried",
        "pick(aple.n.01_1)": f"did you mean '{APPLE}'",
        "pick(mug)": "could be any of mug.n.04_1, mug.n.04_2",
        f"place_on({APPLE}, {TABLE})": f"does not hold {APPLE}",
        f"open({TABLE})": "has no door or drawer",
        f"toggle_on({TABLE})": "has no switch",
        f"push({APPLE}, {ORANGE})": "not two things on the same surface",
        f"push({APPLE}, {JUICE})": f"{CARROT} is in the way",
    }.items():
        assert reason in house.planner.fail(action)
    assert house.sim.truth()["received"][NAV2] == 0


def test_what_already_holds_succeeds_without_motion(house):
    house.afresh()
    house.planner.succeed(f"close({FRIDGE})", "toggle_off(lamp)")
    assert not any(house.sim.truth()["received"].values())


def test_a_full_hand_and_a_shut_door_are_named(house):
    house.afresh()
    house.planner.succeed(*fetch(APPLE), f"navigate({FRIDGE})")
    assert f"{FRIDGE} is closed" in house.planner.fail(f"place_inside({APPLE}, {FRIDGE})")
    assert f"no hand is free: holding {APPLE}" in house.planner.fail(f"open({FRIDGE})")
    assert house.sim.truth()["held"] == [APPLE]


def test_another_grasp_is_tried_when_a_plan_fails_or_a_straight_path_is_partial(house):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("fault", server=PLAN, kind="abort", code=99999)
    house.sim.do("fault", server="compute_cartesian_path", kind="partial")
    house.planner.succeed(f"pick({APPLE})")
    assert house.sim.truth()["held"] == [APPLE]


def test_the_planning_scene_follows_the_hand(house):
    house.afresh()
    house.planner.succeed(*fetch(BREAD))
    scene = house.sim.truth()["planning_scene"]
    assert scene["attached"] == ["planbridge/held/arm"]
    assert {f"planbridge/{COUNTER}", f"planbridge/{APPLE}"} <= set(scene["world"])
    assert f"planbridge/{BREAD}" not in scene["world"]
    house.planner.succeed(f"navigate({SOFA})", f"place_on({BREAD}, {SOFA})")
    scene = house.sim.truth()["planning_scene"]
    assert not scene["attached"]
    assert f"planbridge/{BREAD}" in scene["world"]
    assert not {f"planbridge/{COUNTER}", "planbridge/held/arm"} & set(scene["world"])


@pytest.mark.parametrize(
    ("server", "fault", "stage"),
    [
        (GRIPPER, {"kind": "slip"}, "slipped"),
        (EXECUTE, {"kind": "abort"}, "approaching: the arm did not"),
        (EXECUTE, {"kind": "miss"}, "grasping: the fingers closed on nothing"),
    ],
)
def test_a_failed_pick_names_its_stage_and_leaves_the_arm_at_home(house, server, fault, stage):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    home = house.sim.truth()["robot"]["joints"]
    house.sim.do("fault", server=server, **fault)
    assert stage in house.planner.fail(f"pick({APPLE})")
    joints = house.sim.truth()["robot"]["joints"]
    assert all(joints[name] == pytest.approx(home[name], abs=0.01) for name in ("lift_joint", "elbow_joint"))
    assert house.planner.environment()["agent_state"]["grasp"] == []
    house.planner.succeed(f"pick({APPLE})")


def test_the_way_home_is_planned_while_the_arm_backs_out(house):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("fault", server=EXECUTE, kind="hold")
    house.planner.send(f"pick({APPLE})")
    house.sim.wait_until(lambda truth: truth["held_back"][EXECUTE])  # the approach, which has been planned
    house.sim.do("fault", server=EXECUTE, kind="hold")
    house.sim.do("fault", server=PLAN, kind="hold")
    house.sim.do("release")
    house.sim.wait_until(lambda truth: truth["held_back"][EXECUTE] and truth["held_back"][PLAN])
    assert house.sim.truth()["held"] == [APPLE]
    house.sim.do("release")
    assert house.planner.report()[0] == "success"


def test_the_way_to_a_handle_is_planned_while_the_fingers_open(house):
    house.afresh()
    house.planner.succeed(f"navigate({LAMP})", f"toggle_on({LAMP})", f"navigate({FRIDGE})")  # which shuts the hand
    for server in (GRIPPER, PLAN):
        house.sim.do("fault", server=server, kind="hold")
    house.planner.send(f"open({FRIDGE})")
    house.sim.wait_until(lambda truth: truth["held_back"][GRIPPER] and truth["held_back"][PLAN])
    house.sim.do("release")
    assert house.planner.report()[0] == "success"
    assert not house.sim.truth()["collisions"]


def test_a_door_is_not_done_with_while_the_hand_is_still_on_its_handle(house):
    house.afresh()
    house.planner.succeed(f"navigate({DRAWER})")
    at_home = arm_joints(house.sim.truth())
    house.sim.do("fault", server=GRIPPER, kind="hang", skip=2)  # after opening the hand and gripping
    house.planner.send(f"open({DRAWER})")
    house.sim.wait_until(lambda truth: truth["received"][GRIPPER] == 3)
    assert house.planner.interrupt() == ("interrupt", "")
    assert is_true(house, f"(open {DRAWER})")
    house.planner.succeed(f"open({DRAWER})")
    truth = house.sim.truth()
    assert arm_joints(truth) == pytest.approx(at_home, abs=0.01) and not truth["collisions"]


def test_a_thing_lost_on_the_way_is_not_reported_as_placed(house):
    house.afresh()
    house.planner.succeed(*fetch(APPLE), f"navigate({BIN})")
    house.sim.do("drop")
    assert f"does not hold {APPLE}" in house.planner.fail(f"place_inside({APPLE}, {BIN})")


def test_speech_is_published_as_it_was_written(house):
    house.afresh()
    house.planner.succeed("navigate(kitchen)", "speak(Hi, Bo (really)! $(reboot) 你好)")
    assert house.sim.wait_until(lambda truth: truth["speech"])["speech"] == ["Hi, Bo (really)! $(reboot) 你好"]
