"""How the bridge takes lists of actions and interrupts."""

import json
import random

import pytest
from house import APPLE, BIN, BREAD, COUNTER, DRAWER, LAMP, NAV2, TABLE, fetch


def under_way(rig, *later, **options):
    """Send a list whose drive never ends by itself."""
    rig.sim.do("fault", server=NAV2, kind="hang")
    rig.planner.send("navigate(study)", *later, **options)
    rig.until_running(NAV2)


def assert_no_further_report(rig):
    rig.planner.send("speak(last)")
    assert rig.planner.expect("action_feedback")["last_action"]["action"] == "speak(last)"


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [("fly(moon)", "'fly' is not a declared skill"), ("pick()", "object"), ("exit(1)", "not a declared skill")],
)
def test_a_list_is_checked_whole_before_anything_moves(house, wrong, reason):
    house.afresh()
    assert house.planner.send("navigate(study)", wrong)["code"] == 0
    report = house.planner.expect("action_feedback")
    assert (report["status"], report["last_action"]) == ("error", {"action_id": 2, "action": wrong})
    assert reason in report["error_message"]
    assert not any(house.sim.truth()["received"].values())


@pytest.mark.ci
def test_an_error_has_a_code_and_a_subject_for_a_planner_that_takes_them(house):
    def failure(*actions):
        house.planner.send(*actions)
        report = house.planner.expect("action_feedback")
        return report["error_code"], report.get("error_subject")

    house.afresh()
    house.planner.extensions = ["action_results"]
    house.reconfigure(safety={"forbidden_things": ["carrot"]}, base={"timeout_sec": 0.2})
    assert failure("fly(moon)") == ("permanent", None)
    assert failure("pick(carrot.n.03_1)") == ("refused", None)
    assert failure("navigate(unicorn)") == ("unknown_thing", "unicorn")
    assert failure(f"pick({APPLE})") == ("out_of_reach", APPLE)
    house.sim.do("fault", server=NAV2, kind="hang")
    assert failure("navigate(study)") == ("uncertain", None)
    house.reconfigure()
    assert failure(f"navigate({BREAD})", f"place_on({APPLE}, {COUNTER})") == ("not_holding", APPLE)
    assert failure(*fetch(APPLE), f"pick({BREAD})") == ("hand_not_free", APPLE)
    assert failure(f"navigate({DRAWER})", f"place_inside({APPLE}, {DRAWER})") == ("shut", DRAWER)
    house.sim.do("silence", topic="detections")
    assert failure(f"look_at({DRAWER})") == ("sensor_silent", None)


def test_an_empty_list_succeeds_and_an_idle_interrupt_is_reported(house):
    house.afresh()
    assert house.planner.run() == ("success", "")
    house.planner.send(interrupt=True)
    report = house.planner.expect("action_feedback")
    assert (report["status"], report["last_action"]) == ("interrupt", {})
    assert {"bddl", "agent_state", "image"} <= set(report)
    assert_no_further_report(house)


@pytest.mark.parametrize(
    ("extensions", "is_forced", "is_sent"), [([], False, False), (["scene_graph"], False, True), ([], True, True)]
)
def test_our_graph_goes_only_to_a_planner_that_is_known_to_read_it(house, extensions, is_forced, is_sent):
    house.afresh()
    house.planner.extensions = extensions
    house.reconfigure(planner={"send_graph": is_forced, "send_env_sec": 0.5})
    unasked = house.planner.expect("send_env")
    house.planner.send()
    scenes = [unasked, house.planner.expect("action_feedback"), house.planner.environment()]
    assert [("bddl" in scene, "graph" in scene) for scene in scenes] == [(True, is_sent)] * 3
    while extensions and "distances" not in unasked["graph"]:  # the map may come late
        unasked = house.planner.expect("send_env")
    places = unasked.get("graph", {}).get("distances", {}).get("places", [])
    assert ("fridge.n.01_1" in places) == bool(extensions) and "distances" not in scenes[2].get("graph", {})


def test_a_list_of_the_same_instruction_queues_and_one_of_another_interrupts(house):
    house.afresh()
    house.sim.do("fault", server=NAV2, kind="hold")
    house.planner.send("navigate(study)")
    house.planner.send("speak(queued)")
    house.sim.wait_until(lambda truth: truth["held_back"][NAV2])
    assert not house.sim.truth()["speech"]
    house.sim.do("release")
    assert [house.planner.report()[0] for _ in range(2)] == ["success", "success"]

    under_way(house, "speak(never)")
    house.planner.send("speak(instead)", instruction_id="another")
    assert [house.planner.report()[0] for _ in range(2)] == ["interrupt", "success"]
    assert house.sim.wait_until(lambda truth: len(truth["speech"]) == 2)["speech"] == ["queued", "instead"]


def test_a_list_behind_one_that_fails_is_not_run(house):
    house.afresh()
    under_way(house)
    house.planner.send(f"navigate({TABLE})")
    house.sim.do("kill", server=NAV2, seconds=0.5)
    assert "died" in house.planner.report()[1]
    assert "not run, because the list before it failed" in house.planner.report()[1]
    assert house.sim.truth()["received"][NAV2] == 1


def test_too_many_waiting_lists_and_too_long_a_list_are_refused_at_once(house):
    house.afresh()
    assert house.planner.send(*["speak(a)"] * 1001)["code"] == -2
    under_way(house)
    assert [house.planner.send("speak(a)")["code"] for _ in range(16)] == [0] * 15 + [2]
    assert house.planner.interrupt()[0] == "interrupt"
    assert_no_further_report(house)


def test_a_repeated_list_is_run_once_also_after_a_reconnection(house):
    house.afresh()
    frame = json.dumps({"msg_type": "actions", "msg_id": 7, "content": {"actions": ["speak(once)"]}})
    house.planner.socket.send(frame)
    assert house.planner.report() == ("success", "")
    house.planner.forget()
    house.planner.cut()
    house.planner.expect("init")
    house.planner.socket.send(frame)
    assert_no_further_report(house)
    assert house.sim.wait_until(lambda truth: "last" in truth["speech"])["speech"] == ["once", "last"]


ERRANDS = [
    (*fetch(APPLE), f"navigate({TABLE})", f"place_on({APPLE}, {TABLE})"),
    (*fetch(BREAD), f"navigate({BIN})", f"navigate({COUNTER})", f"place_on({BREAD}, {COUNTER})"),
    (f"navigate({DRAWER})", f"open({DRAWER})", f"close({DRAWER})"),
    (f"navigate({LAMP})", f"toggle_on({LAMP})", f"toggle_off({LAMP})"),
]


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("count", [12, pytest.param(30, marks=pytest.mark.ci)])
def test_an_interrupt_at_any_moment_gives_one_report_and_leaves_no_goal_running(house, count):
    dice, left, struck = random.Random(count), [], set()
    while count:
        if not left:
            house.afresh(perception={"cameras": None})  # rendering would be most of the work
            left = list(dice.choice(ERRANDS))
        house.planner.send(*left)
        moment = house.sim.truth()["time"] + dice.expovariate(1 / 12)
        house.sim.wait_until(lambda truth, moment=moment: truth["time"] >= moment)
        house.planner.send(interrupt=True)
        report = house.planner.expect("action_feedback")
        assert not any(house.sim.truth()["running"].values())
        if report["status"] == "interrupt":
            assert report["error_message"] == ""
            assert house.sim.truth()["held"] == report["agent_state"]["grasp"]
            count -= 1
        else:  # it had ended by itself, so the interrupt found the robot idle
            assert report["status"] == "success" or "does not hold" in report["error_message"], report["error_message"]
            assert house.planner.report()[0] == "interrupt"
        house.assert_still()
        assert not house.sim.truth()["collisions"]
        assert_no_further_report(house)
        done = report["last_action"].get("action_id", 1) - 1
        struck |= {action.partition("(")[0] for action in left[done : done + 1]}
        left = left[done:] if report["status"] == "interrupt" else []
    assert "navigate" in struck
    assert len(struck) > 1
