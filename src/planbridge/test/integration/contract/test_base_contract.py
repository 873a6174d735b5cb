"""What the skills of a base rely on in Nav2: its behaviours, its docking, and goals that pre-empt one another."""

import math

import pytest
from contract_servers import SIM_TIME, at_rest, rig_in, start_nav2
from office import KITCHEN_SPOT, LEADER, WAVING, gap, result_of, spot_of

from planbridge_scene.geometry import wrap_angle

pytestmark = pytest.mark.ci

START = (2.2, 1.1)  # in the hallway, which runs along x
WET = {"forbidden_zones": {"wet": {"corners": [[0.8, 0], [1.3, 2.2]]}}}


@pytest.fixture(scope="module")
def started(tmp_path_factory, real):
    with rig_in(tmp_path_factory.mktemp("base"), real, "office") as rig:
        rig.nav2 = start_nav2(rig, docks=True)
        rig.planner.extensions = ["action_results"]
        rig.start_bridge(SIM_TIME)
        yield rig


@pytest.fixture
def rig(started):
    started.sim.do("reset")
    started.hurry()
    at_rest(started)
    started.nav2.forget_obstacles()
    yield started
    started.planner.interrupt()
    started.planner.forget()


@pytest.fixture
def alone(rig):
    """Nobody walks into the way, and no gesture makes a look take longer."""
    rig.sim.do("set_posture", name=WAVING)
    rig.sim.do("put", name=LEADER, at=(6.5, 0.5))
    rig.nav2.forget_obstacles()
    return rig


@pytest.fixture
def among_people(rig):
    """A bridge that meets them anew, and so names them as the simulator does."""
    rig.reactivate()
    rig.planner.expect("send_env")
    rig.sim.do("set_speed", speed=1 if rig.real else 4)
    return rig


def ahead(truth):
    return truth["robot"]["x"] - START[0]


def under_way(rig, action, has_begun):
    """In real time, so that the motion is not over when the test goes on."""
    rig.sim.do("set_speed", speed=1)
    rig.planner.send(action)
    rig.sim.wait_until(has_begun)


@pytest.mark.parametrize("distance", [0.8, -0.4, 0.1])
def test_a_move_goes_its_distance_and_reports_it(alone, distance):
    went = result_of(alone, f"move({distance})")["distance"]
    truth = at_rest(alone)
    assert ahead(truth) == pytest.approx(distance, abs=0.07)
    assert ahead(truth) == pytest.approx(went, abs=0.04)
    assert truth["robot"]["y"] == pytest.approx(START[1], abs=0.01)


@pytest.mark.parametrize("angle", [90, -45, 360])
def test_a_turn_goes_its_angle_and_reports_it(alone, angle):
    assert result_of(alone, f"turn({angle})")["angle"] == pytest.approx(angle, abs=15)  # Nav2 overshoots
    truth = at_rest(alone)
    assert abs(wrap_angle(truth["robot"]["yaw"] - math.radians(angle))) < math.radians(15)
    assert spot_of(truth) == pytest.approx(START, abs=0.01)


def test_a_move_ends_before_a_wall_and_says_how_far_it_came(alone):
    alone.planner.succeed("turn(-90)")
    why = alone.planner.fail("move(2)")
    assert "of 2 m" in why
    assert "something is in the way" in why
    assert not at_rest(alone)["collisions"]


@pytest.mark.parametrize(
    ("action", "key", "end", "within"),
    [("move(1.2)", "x", START[0] + 1.2, 0.07), ("turn(-150)", "yaw", -2.62, 0.17)],
)
def test_an_interrupted_motion_tells_what_is_left_of_it(alone, action, key, end, within):
    first = alone.sim.truth()["robot"][key]
    under_way(alone, action, lambda truth: abs(truth["robot"][key] - first) > 0.15)
    alone.planner.send(interrupt=True)
    report = alone.planner.expect("action_feedback")
    assert report["status"] == "interrupt"
    assert abs(at_rest(alone)["robot"][key] - end) > 2 * within
    alone.hurry()
    alone.planner.succeed(report["remaining"])
    assert at_rest(alone)["robot"][key] == pytest.approx(end, abs=within)


def test_a_restarted_bridge_stops_a_move_and_tells_what_is_left_of_it(alone):
    under_way(alone, "move(3)", lambda truth: ahead(truth) > 0.15)
    alone.sim.do("set_speed", speed=0.01)  # however long the restart takes, the move is still under way
    alone.crash_bridge()
    alone.start_bridge(SIM_TIME)
    alone.sim.do("set_speed", speed=1)
    alone.planner.send(interrupt=True)
    report = alone.planner.expect("action_feedback")
    assert (report["status"], report["last_action"]["action"]) == ("interrupt", "move(3)")
    assert alone.planner.report() == ("interrupt", "")
    assert ahead(at_rest(alone)) < 2.5
    alone.hurry()
    alone.planner.succeed(report["remaining"])
    assert ahead(at_rest(alone)) == pytest.approx(3, abs=0.07)


def test_the_robot_docks_from_another_room_and_undocks_before_it_drives(alone):
    alone.planner.succeed("undock()", "navigate(office)", "dock()")
    assert at_rest(alone)["battery"]["charging"]
    alone.planner.succeed("dock()")
    assert "undock first" in alone.planner.fail("move(0.5)")
    alone.planner.succeed("navigate(office)")
    truth = at_rest(alone)
    assert spot_of(truth)[1] > 2.2
    assert not truth["collisions"]


def test_an_interrupt_stops_the_docking(alone):
    alone.sim.do("put_robot", at=(1.15, 1.1), facing_deg=180)
    at_rest(alone)
    under_way(alone, "dock()", lambda truth: truth["robot"]["x"] < 1.05)
    assert alone.planner.interrupt() == ("interrupt", "")
    assert not at_rest(alone)["battery"]["docked"]


def test_the_robot_follows_a_person_through_a_door_until_they_stop(among_people):
    rig = among_people
    rig.planner.succeed(f"follow({LEADER})")
    truth = rig.sim.truth()
    assert spot_of(truth, LEADER) == KITCHEN_SPOT
    assert 0.7 < gap(truth, LEADER) < 1.7
    assert not truth["collisions"]


def test_the_robot_waits_for_a_slow_person_whom_it_guides(among_people):
    rig = among_people
    rig.sim.do("set_posture", name=LEADER)
    assert "out of reach" in rig.planner.fail(f"guide({WAVING}, office)")
    rig.planner.send(f"guide({LEADER}, lab)")
    rig.sim.wait_until(lambda truth: ahead(truth) > 2)
    waiting = rig.sim.wait_until(lambda truth: not truth["moving"] and gap(truth, LEADER) > 2.4)
    assert gap(waiting, LEADER) < 4
    assert not rig.planner.has_heard("action_feedback")
    rig.sim.do("walk", name=LEADER, speed=0.8)
    assert rig.planner.report() == ("success", "")
    assert ("inroom", LEADER, "lab") in rig.facts()
    assert not rig.sim.truth()["collisions"]


def test_a_move_keeps_to_the_speed_limit_and_out_of_a_zone(alone):
    alone.reactivate(safety={"base_speed": 0.08, **WET})
    alone.planner.expect("send_env")
    assert "forbidden zone 'wet'" in alone.planner.fail("move(-1)")
    assert ahead(at_rest(alone)) == pytest.approx(0, abs=0.001)
    under_way(alone, "move(1)", lambda truth: ahead(truth) > 0.02)
    first = alone.sim.truth()
    later = alone.sim.wait_until(lambda truth: truth["time"] > first["time"] + 1)
    assert 0.04 < (ahead(later) - ahead(first)) / (later["time"] - first["time"]) < 0.085
