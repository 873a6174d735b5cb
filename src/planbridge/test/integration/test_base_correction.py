"""Nav2 with its stock goal tolerance, 0.25 m and 0.25 rad: the bridge makes up the difference."""

import math

import pytest
from house import APPLE, COUNTER, DRAWER, FRIDGE, NAV2, fetch, is_true

pytestmark = pytest.mark.ci

FORWARDS = "drive_on_heading"


def loosely(rig, **settings):
    rig.afresh(**settings)
    rig.sim.do("set_nav2", stock_tolerance=True)


def pose_of(rig):
    robot = rig.sim.truth()["robot"]
    return (robot["x"], robot["y"]), robot["yaw"]


def test_the_base_ends_where_an_exact_nav2_would_have_put_it(house):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    spot, yaw = pose_of(house)
    assert not house.sim.truth()["received"][FORWARDS]
    loosely(house)
    house.planner.succeed(*fetch(APPLE))
    assert math.dist(pose_of(house)[0], spot) < 0.07
    assert abs(math.remainder(pose_of(house)[1] - yaw, math.tau)) < 0.13
    assert house.sim.truth()["received"][NAV2] == 1


@pytest.mark.parametrize("piece", [FRIDGE, DRAWER])
def test_a_handle_is_reached(house, piece):
    loosely(house)
    house.planner.succeed(f"navigate({piece})", f"open({piece})")
    assert is_true(house, f"(open {piece})")


def test_a_correction_keeps_the_speed_limit_and_can_be_stopped(house):
    loosely(house, safety={"base_speed": 0.06})
    house.sim.do("put_robot", at=[1.6, 1.7], facing_deg=180)
    house.sim.do("fault", server=FORWARDS, kind="hold")
    house.planner.send(f"navigate({APPLE})")
    before = house.sim.wait_until(lambda truth: truth["held_back"][FORWARDS])
    house.sim.do("set_speed", speed=0.5)
    house.sim.do("release")
    first = house.sim.wait_until(lambda truth: truth["robot"]["x"] < before["robot"]["x"] - 0.005)
    later = house.sim.wait_until(lambda truth: truth["time"] > first["time"] + 0.2)
    assert 0 < (first["robot"]["x"] - later["robot"]["x"]) / (later["time"] - first["time"]) < 0.061
    house.planner.interrupt()
    house.assert_still()


def test_a_blocked_correction_does_not_fail_the_drive(house):
    loosely(house)
    house.sim.do("fault", server=FORWARDS, kind="abort")
    house.planner.succeed(f"navigate({COUNTER})")
    assert house.sim.truth()["received"][FORWARDS] == 1
    assert is_true(house, f"(facing {COUNTER})")
