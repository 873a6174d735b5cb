"""What a base does without an arm, judged by the simulator's truth. The contract suite has the main cases."""

import json
import math
import stat
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from office import AT_THE_BENCH, AT_THE_DESK, KITCHEN_SPOT, LEADER, WAVING, gap, result_of, spot_of, with_extensions
from rig import running
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import String

import planbridge_sim
from planbridge_bridge.ros.events import LATCHED
from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci

# These are ROS time, which runs on fast while a test takes its next step.
QUICK = {"escort": {"still_sec": 1, "patience_sec": 1e5, "timeout_sec": 1e5}, "dock": {"confirm_sec": 60}}
IMPATIENT = {"escort": {"still_sec": 1, "patience_sec": 1}, "dock": {"confirm_sec": 1}}
DOORWAY = {"forbidden_zones": {"doorway": {"corners": [[4.6, 2.0], [5.8, 3.2]]}}}
BY_CAMERA = [{"topic": "detections", "camera": "head"}]
BY_CAMERA += [{"topic": "yolo/detections_3d", "type": "DetectionArray", "camera": "head"}]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with running(tmp_path_factory.mktemp("office"), "sim_office.yaml", world="office") as rig:
        yield rig


@pytest.fixture
def office(started):
    started.afresh(base=QUICK)
    return started


def offered(init):
    return {tool["function"]["name"]: tool["function"] for tool in init["robot_desc"]}


def is_docked(rig):
    return rig.sim.truth()["battery"]["charging"]


def states_of(rig, person):
    return {fact[0] for fact in read_bddl(rig.planner.environment()["bddl"]).facts if fact[1:] == (person,)}


def test_a_planner_that_has_not_listed_its_extensions_gets_none_in_the_report_on_a_crash(office, monkeypatch):
    start = spot_of(office.sim.truth())
    office.sim.do("set_speed", speed=0.5)
    office.planner.send("move(2)")
    office.sim.wait_until(lambda truth: math.dist(spot_of(truth), start) > 0.05)
    office.crash_bridge()
    office.sim.do("set_speed", speed=0.01)  # so that some of the move is left
    monkeypatch.setattr(office.planner, "answers_init", False)
    office.launch_bridge(base=QUICK)
    office.planner.expect("init")
    office.sim.do("set_speed", speed=1)
    office.planner.send(interrupt=True)
    report = office.planner.expect("action_feedback")
    assert (report["last_action"]["action"], report.get("remaining")) == ("move(2)", None)
    office.sim.do("set_speed", speed=40)
    assert office.planner.report() == ("interrupt", "")


def test_each_skill_has_the_parameters_that_planners_know(office, shared):
    known = json.loads((shared / "check/errand_skills.json").read_text())
    ours = offered(office.planner.expect("init"))
    for name in (name for name, skill in known.items() if not skill.get("arm")):
        types = [(key, it["type"]) for key, it in ours[name]["parameters"]["properties"].items()]
        assert types == [(key, it["type"]) for key, it in known[name]["parameters"].items()]


def test_a_skill_is_offered_once_its_server_has_come(started):
    started.afresh(base={"behaviors": {"spin": "absent"}}, planner={"send_env_sec": 0.2})
    assert "turn" not in offered(started.planner.expect("init"))
    assert "not a declared skill" in started.planner.fail("move(0.2)", "turn(90)")
    assert started.sim.truth()["received"]["drive_on_heading"] == 0
    assert started.until_diagnosed(lambda faults: not faults) == {}

    from nav2_msgs.action import Spin
    from rclpy.action import ActionServer

    server = ActionServer(started.node, Spin, "absent", lambda _: Spin.Result())
    started.wait_until(lambda: started.planner.has_heard("init") and "turn" in offered(started.planner.expect("init")))
    server.destroy()


def test_a_custom_skill_takes_the_place_of_a_built_in_one(started):
    dock = {"description": "Ours", "topic": "speech", "type": "std_msgs/String", "message": {"data": "docking"}}
    started.afresh(skills={"custom": {"Dock": dock}})
    assert [
        it["description"] for it in offered(started.planner.expect("init")).values() if "ock" in it["name"][:4]
    ] == ["Ours"]
    started.planner.succeed("dock()")
    assert started.sim.wait_until(lambda truth: truth["speech"])["received"]["dock_robot"] == 0


def test_a_wait_lasts_its_time_and_can_be_interrupted(office):
    began = time.monotonic()
    office.planner.succeed("wait(0.3)")
    assert time.monotonic() - began >= 0.3
    office.planner.send("wait(3600)")
    assert office.planner.interrupt() == ("interrupt", "")
    assert "minimum" in office.planner.fail("wait(-1)")


def test_the_battery_is_told_only_to_a_planner_that_asks(office):
    office.sim.do("set_speed", speed=1)
    office.sim.do("set_battery", charge=0.31)
    with_extensions(office, "battery")
    told = {"percentage": 31, "charging": False}
    office.wait_until(lambda: office.planner.environment()["agent_state"].get("battery") == told)
    office.planner.send("wait(0)")
    assert office.planner.expect("action_feedback")["agent_state"]["battery"] == told
    with_extensions(office)
    office.planner.send("wait(0)")
    assert "battery" not in office.planner.expect("action_feedback")["agent_state"]
    assert "battery" not in office.planner.environment()["agent_state"]


def test_docking_has_not_succeeded_until_the_battery_charges(started):
    started.afresh(base=IMPATIENT)
    started.sim.do("set_battery", charge=0.5, dock_has_power=False)
    assert "the battery is not charging" in started.planner.fail("dock()")
    started.sim.do("fault", server="undock_robot", kind="miss")
    assert "still on its dock" in started.planner.fail("undock()")
    started.sim.do("fault", server="dock_robot", kind="abort", code=904)
    assert "does not detect the dock" in started.planner.fail("dock()")


def test_a_docking_server_that_is_faster_than_the_speed_limit_is_not_used(started):
    started.afresh(safety={"base_speed": 0.1})
    assert "base.dock.speed" in started.planner.fail("dock()")
    assert not any(started.sim.truth()["received"].values())


def test_the_way_that_nav2_takes_to_a_dock_in_its_database_keeps_out_of_zones(started):
    zones = {"forbidden_zones": {"wet": {"corners": [[2.6, 0], [3.0, 2.2]]}}}
    started.afresh(base={"dock": {"id": "home_dock", "at": None}}, safety=zones)
    started.planner.succeed("dock()")
    assert is_docked(started)
    started.planner.succeed("undock()")
    started.sim.do("set_speed", speed=1)
    started.sim.do("put_robot", at=(3.9, 1.6), facing_deg=180)
    assert "forbidden zone 'wet'" in started.planner.fail("dock()")
    started.assert_still()
    assert spot_of(started.sim.truth())[0] > 3.1


def test_a_create_3_needs_no_settings_and_finds_back_to_the_dock_that_it_left(tmp_path):
    urdf = Path(planbridge_sim.__file__).with_name("robots") / "rover.urdf"
    robot = {"version": 1, "urdf": str(urdf), "base": {"radius": 0.175, "docking": "create3"}}
    (body := tmp_path / "body.yaml").write_text(yaml.safe_dump(robot))
    settings = {"robot": {"id": "turtle"}, "base": {"radius": 0.175}, "places": {"door": {"at": [6, 1.2]}}}
    with running(tmp_path, settings, world="office", robot=str(body)) as rig:
        rig.start_bridge(base={"dock": {"confirm_sec": 3}})
        assert "does not see its dock" in rig.planner.fail("dock()")
        rig.sim.do("put_robot", at=(1.2, 1.2), facing_deg=170)
        rig.planner.succeed("dock()", "dock()", "navigate(door)")
        assert not is_docked(rig)
        rig.planner.succeed("undock()", "dock()")
        assert is_docked(rig)


def test_following_ends_with_an_interrupt_and_at_a_forbidden_zone(office):
    office.planner.send(f"follow({LEADER})")
    office.sim.wait_until(lambda truth: truth["received"]["navigate_to_pose"] >= 3)
    assert office.planner.interrupt() == ("interrupt", "")
    office.assert_still()
    office.afresh(base=QUICK, safety=DOORWAY)
    assert "forbidden zone 'doorway'" in office.planner.fail(f"follow({LEADER})")
    office.assert_still()
    assert spot_of(office.sim.truth())[1] < 1.8


def test_nobody_has_been_followed_who_never_walked(started):
    started.afresh(base=IMPATIENT)
    assert "did not set off" in started.planner.fail(f"follow({AT_THE_DESK})")
    assert "not a person" in started.planner.fail("follow(laptop)")


def test_a_person_who_stays_behind_has_not_been_guided(started):
    started.afresh(base=IMPATIENT)
    started.sim.do("set_posture", name=LEADER)
    assert "has not come along" in started.planner.fail(f"guide({LEADER}, lab)")


def test_with_its_own_camera_alone_the_robot_follows_and_looks_back_to_guide(tmp_path):
    with running(tmp_path, "sim_office.yaml", world="office", sensing="camera") as rig:
        rig.start_bridge(base=QUICK, perception={"detections": BY_CAMERA})
        with_extensions(rig, "action_results")
        person = result_of(rig, "follow(person)")["person"]
        truth = rig.sim.truth()
        assert spot_of(truth, LEADER) == KITCHEN_SPOT
        assert gap(truth, LEADER) < 1.7
        rig.sim.do("walk", name=LEADER)
        rig.planner.succeed(f"guide({person}, office)")
        assert ("inroom", LEADER, "office") in rig.facts()
        assert not rig.sim.truth()["collisions"]


def test_the_robot_looks_round_for_a_person_who_steps_out_of_its_view_and_says_when_it_has_lost_them(tmp_path):
    with running(tmp_path, "sim_office.yaml", world="office", sensing="camera") as rig:
        rig.sim.do("put", name=LEADER, at=(3.3, 1.1))
        rig.start_bridge(base=QUICK, perception={"detections": BY_CAMERA})
        with_extensions(rig, "action_results")
        rig.planner.send("follow(person)")
        rig.sim.wait_until(lambda truth: truth["received"]["navigate_to_pose"])
        rig.sim.do("put", name=LEADER, at=(2.8, 0.3))
        person = rig.planner.expect("action_feedback")["result"][0]["person"]
        goals = rig.sim.truth()["received"]["navigate_to_pose"]
        rig.planner.send(f"follow({person})")
        rig.sim.wait_until(lambda truth: truth["received"]["navigate_to_pose"] > goals)
        rig.sim.do("put", name=LEADER, at=(9, 1.8))
        assert "lost sight" in rig.planner.report()[1]


def test_postures_and_gestures_are_facts_about_people(office):
    office.wait_until(lambda: states_of(office, WAVING) == {"standing", "waving"})
    assert states_of(office, AT_THE_BENCH) == {"sitting"}
    office.sim.do("set_posture", name=WAVING, posture="sitting", gesture="pointing_left")
    office.wait_until(lambda: states_of(office, WAVING) == {"sitting", "pointing_left"})
    office.sim.do("set_posture", name=WAVING, posture="lying")
    office.wait_until(lambda: states_of(office, WAVING) == {"lying"})


def test_a_picture_shows_its_subject_and_is_kept_privately(started, tmp_path):
    (other := tmp_path / "holiday.jpg").write_bytes(b"x" * 50_000)
    started.afresh(skills={"pictures": {"folder": str(tmp_path), "max_mb": 0.01}})
    with_extensions(started, "action_results")
    with (
        started.listening(CompressedImage, "planbridge/pictures", LATCHED) as published,
        started.listening(String, "planbridge/_console/photo") as journal,
    ):
        path = Path(result_of(started, "take_picture(drill)")["picture"])
        started.wait_until(lambda: published and any('"channel":"photo"' in it.data for it in journal))
    assert bytes(published[0].data) == path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    blue, green, red = np.moveaxis(cv2.imread(str(path)).astype(int), 2, 0)
    _, columns = np.nonzero((green > red + 40) & (green > blue + 40))
    assert columns.mean() == pytest.approx(green.shape[1] / 2, rel=0.3)
    later = [Path(result_of(started, f"take_picture({name})")["picture"]) for name in ("lab", "kitchen")]
    assert math.dist(spot_of(started.sim.truth()), (5.25, 4.1)) < 1.75
    assert later[-1].exists()
    assert other.exists()
    assert not path.exists()


def test_a_silent_camera_gives_no_old_picture(started):
    started.afresh(servers={"wait_sec": 3})
    started.wait_until(lambda: started.planner.environment()["image"])
    started.sim.do("silence", topic="camera/color/image_raw")
    assert "no new picture" in started.planner.fail("take_picture(hallway)")
