"""What keeps the robot from moving, and what stops it."""

import signal
from itertools import pairwise

import pytest
from house import APPLE, BOWL, CARROT, COUNTER, EXECUTE, GRIPPER, NAV2, ORANGE, PERSON, SOFA, TABLE, fetch
from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from planbridge_bridge.ros.events import LATCHED
from planbridge_scene.bddl import read_bddl

STOPPED = "refused: the robot is stopped until /planbridge/release is called"


@pytest.fixture
def released(house):
    yield
    house.call(Trigger, "planbridge/release")


def in_motion(rig, action, server):
    """Slowly, so that it is still under way when the test acts."""
    rig.sim.do("set_speed", speed=0.5)
    rig.planner.send(action)
    rig.sim.wait_until(lambda truth: truth["running"][server] and truth["moving"])


def still_at_speed(rig):
    assert not any(rig.sim.truth()["running"].values())
    rig.sim.do("set_speed", speed=40)
    rig.assert_still()


def test_the_stop_service_halts_the_arm_keeps_its_load_and_holds_until_released(house, released):
    house.afresh()
    house.planner.succeed(*fetch(APPLE), f"navigate({SOFA})")
    in_motion(house, f"place_on({APPLE}, {SOFA})", EXECUTE)
    assert house.call(Trigger, "planbridge/stop").success
    assert house.planner.report() == ("error", STOPPED)
    still_at_speed(house)
    assert house.sim.truth()["held"] == [APPLE]
    assert house.planner.fail("navigate(kitchen)") == STOPPED
    house.planner.send("speak(I am stopped)", instruction_id="another")
    assert house.planner.report() == ("success", "")
    assert "stop" in house.until_diagnosed(bool)
    house.call(Trigger, "planbridge/release")
    house.assert_still()
    house.planner.send(f"place_on({APPLE}, {SOFA})", instruction_id="another")
    assert house.planner.report() == ("success", "")


@pytest.mark.parametrize("qos", [qos_profile_sensor_data, LATCHED], ids=["best effort", "latched"])
def test_the_stop_topic_halts_the_base_and_false_does_not_release_it(house, released, qos):
    house.afresh()
    button = house.node.create_publisher(Bool, "planbridge/stop", qos)
    in_motion(house, "navigate(study)", NAV2)
    house.wait_until(lambda: button.publish(Bool(data=True)) or house.planner.has_heard("action_feedback"))
    assert house.planner.report() == ("error", STOPPED)
    still_at_speed(house)
    button.publish(Bool(data=False))
    assert house.planner.fail("navigate(study)") == STOPPED
    house.node.destroy_publisher(button)


def test_a_stop_outlasts_a_crash_of_the_bridge(house, released):
    house.afresh()
    house.call(Trigger, "planbridge/stop")
    house.crash_bridge()
    house.start_bridge()
    assert house.planner.fail("navigate(study)") == STOPPED
    with house.listening(Bool, "planbridge/stopped", LATCHED) as states:
        house.wait_until(lambda: states and states[-1].data)


def test_forbidden_things_are_refused_by_name_by_category_and_as_a_load(house):
    house.afresh(safety={"forbidden_things": ["Vegetable", ORANGE]})
    assert "refused: carrot.n.03_1 is forbidden ('vegetable'" in house.planner.fail(*fetch(CARROT))
    assert "forbidden" in house.planner.fail(*fetch(ORANGE.upper()))
    assert "forbidden" in house.planner.fail("pick(orange)")
    assert not any(house.sim.truth()["received"].values())
    house.sim.do("put", name=ORANGE, inside=BOWL)
    house.wait_until(lambda: f"(inside {ORANGE} {BOWL})" in house.planner.environment()["bddl"])
    assert f"{ORANGE} is forbidden" in house.planner.fail(*fetch(BOWL))
    house.planner.succeed(*fetch(APPLE))


def test_a_thing_that_only_the_detector_has_a_word_for_can_be_forbidden(house):
    house.afresh(perception={"labels": {"apple": "Zorblax"}}, safety={"forbidden_things": ["zorblax"]})
    assert "is forbidden" in house.planner.fail(*fetch("zorblax.n.01_1"))


def test_a_forbidden_zone_is_neither_a_goal_nor_a_way_nor_reached_into(house):
    zones = {"study": {"corners": [[0, 3.9], [4, 6.4]]}, "doorway": {"corners": [[3.9, 1.6], [4.1, 3.1]]}}
    zones["hob"] = {"corners": [[0, 1.55], [0.7, 1.85]]}
    house.afresh(safety={"forbidden_zones": zones}, places={"dock": {"at": [3.2, 5]}})
    assert "dock is in the forbidden zone 'study'" in house.planner.fail("navigate(dock)")
    assert "no free, permitted pose" in house.planner.fail("navigate(study)")
    assert "is in the forbidden zone 'hob'" in house.planner.fail(*fetch(APPLE))
    house.sim.do("put_robot", at=[3.2, 2.35], facing_deg=0)
    house.sim.do("set_speed", speed=0.5)
    assert "the way leads into the forbidden zone 'doorway'" in house.planner.fail(f"navigate({TABLE})")
    still_at_speed(house)
    assert house.sim.truth()["robot"]["x"] < 3.9
    house.planner.succeed(f"navigate({COUNTER})")


def test_the_speed_limits_reach_nav2_and_moveit(house):
    def fastest(action, server, measure):
        house.sim.do("set_speed", speed=8)
        house.planner.send(action)
        seen = [house.until_running(server)]
        house.wait_until(lambda: seen.append(house.sim.truth()) or house.planner.has_heard("action_feedback"))
        assert house.planner.report() == ("success", "")
        steps = [(a, b) for a, b in pairwise(seen) if b["time"] > a["time"]]
        return max(abs(measure(b["robot"]) - measure(a["robot"])) / (b["time"] - a["time"]) for a, b in steps)

    house.afresh(safety={"base_speed": 0.15, "arm_speed": 0.25})
    house.sim.do("put_robot", at=[2.0, 1.7], facing_deg=180, joints={"shoulder_pan_joint": 1.2})
    pan_limit = 1.5  # rad/s, in the URDF
    assert (
        0 < fastest("navigate(kitchen)", EXECUTE, lambda robot: robot["joints"]["shoulder_pan_joint"]) < 0.3 * pan_limit
    )
    assert 0.1 < fastest(f"navigate({APPLE})", NAV2, lambda robot: robot["x"]) < 0.16


def test_a_skill_that_needs_confirmation_waits_for_it(house):
    house.afresh(safety={"confirm": ["Navigate"]})
    with house.listening(Event, "planbridge/events") as events:
        house.wait_until(lambda: house.planner.succeed("speak(hello)") or events)

        def answered(allow):
            events.clear()
            house.planner.send("navigate(study)")
            (asked,) = house.wait_until(lambda: [event for event in events if event.kind == Event.CONFIRMATION])
            assert (asked.text, house.sim.truth()["received"][NAV2]) == ("navigate(study)", 0)
            assert not house.call(Confirm, "planbridge/confirm", id="a guess", allow=True).was_waiting
            assert house.call(Confirm, "planbridge/confirm", id=asked.detail, allow=allow).was_waiting
            return house.planner.report()

        assert answered(False) == ("error", "refused: a person did not allow navigate(study)")
        assert answered(True) == ("success", "")
    house.afresh(safety={"confirm": ["navigate"], "confirm_timeout_sec": 0.1})
    assert "nobody confirmed" in house.planner.fail("navigate(study)")


def test_a_dry_run_moves_nothing_and_claims_no_success(house):
    house.afresh(safety={"dry_run": True})
    why = house.planner.fail(*fetch(APPLE))
    assert why == f"refused: this is a dry run, so nothing moved; the list is valid: navigate({APPLE}), pick({APPLE})"
    assert not any(house.sim.truth()["received"].values())


def test_on_a_lost_link_the_robot_stops_and_reports_once_it_is_back(house):
    house.afresh()
    house.planner.succeed(*fetch(APPLE))
    in_motion(house, "navigate(study)", NAV2)
    house.planner.cut()
    assert house.planner.report() == ("interrupt", "the link to the planner was lost")
    still_at_speed(house)
    assert house.sim.truth()["held"] == [APPLE]


def test_a_report_just_after_a_handover_waits_to_see_who_has_the_thing(house):
    house.afresh()
    house.planner.succeed(*fetch(APPLE), f"navigate({PERSON})")
    house.sim.do("fault", server=GRIPPER, kind="hold")
    house.planner.send(f"give({APPLE}, {PERSON})")
    house.sim.wait_until(lambda truth: truth["held_back"][GRIPPER])
    house.sim.do("silence", topic="detections")
    house.sim.do("fault", server=EXECUTE, kind="hang")
    house.sim.do("release")
    house.until_running(EXECUTE)
    house.planner.send(interrupt=True)
    stopped = house.sim.wait_until(lambda truth: not truth["running"][EXECUTE])
    house.sim.wait_until(lambda truth: truth["time"] > stopped["time"] + 5)
    house.sim.do("silence", topic="detections", silent=False)
    assert ("has", PERSON, APPLE) in read_bddl(house.planner.expect("action_feedback")["bddl"]).facts


def test_a_robot_may_be_told_to_finish_its_list_without_the_link(house):
    house.afresh(planner={"on_lost_link": "finish"})
    in_motion(house, "navigate(study)", NAV2)
    house.planner.cut()
    house.sim.do("set_speed", speed=40)
    assert house.planner.report() == ("success", "")


@pytest.mark.parametrize("server", [NAV2, pytest.param(EXECUTE, marks=pytest.mark.ci)])
def test_a_restarted_bridge_cancels_what_it_left_running_and_knows_what_it_holds(house, server):
    house.afresh()
    house.planner.succeed(*fetch(APPLE), f"navigate({SOFA})")
    house.sim.do("fault", server=server, kind="hang")
    house.planner.send("navigate(study)" if server == NAV2 else f"place_on({APPLE}, {SOFA})")
    house.until_running(server)
    house.crash_bridge()
    assert house.sim.truth()["running"][server]
    house.start_bridge()
    house.sim.wait_until(lambda truth: not truth["running"][server])
    house.wait_until(lambda: house.planner.environment()["agent_state"]["grasp"] == [APPLE])
    house.planner.succeed(f"navigate({SOFA})", f"place_on({APPLE}, {SOFA})")
    assert ("ontop", APPLE, SOFA) in house.facts()


@pytest.mark.parametrize("number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.ci)])
def test_a_signal_ends_the_goal_before_the_bridge_and_the_planner_is_told(house, number):
    house.afresh()
    in_motion(house, "navigate(study)", NAV2)
    house.bridge.send_signal(number)
    assert house.bridge.wait(60) == 0
    still_at_speed(house)
    assert house.planner.report() == ("interrupt", "the bridge is stopping")
    assert house.planner.expect("end")["reason"] == "end"


def test_stale_tf_stops_work_and_is_named(house):
    house.afresh(perception={"stale_sec": 1})
    house.sim.do("silence", topic="tf")
    assert "the transform from" in house.until_diagnosed(lambda faults: "tf" in faults)["tf"]
    assert "near" not in house.planner.environment()["agent_state"]
    assert "the transform from" in house.planner.fail("navigate(study)")
    assert not house.sim.truth()["received"][NAV2]
