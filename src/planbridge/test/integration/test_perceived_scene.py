"""The scene that the bridge reports, against the simulator's truth."""

import json
import subprocess
import sys

import pytest
from house import (
    APPLE,
    BANANA,
    BIN,
    BREAD,
    COUNTER,
    DESK,
    DRAWER,
    FRIDGE,
    LAMP,
    MILK,
    ORANGE,
    PERSON,
    SPONGE,
    STUDY_FLOOR,
    TABLE,
    fetch,
)
from rig import running
from vision_msgs.msg import Detection3DArray

from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci

THROUGH_THE_CAMERA = {"detections": [{"topic": "detections", "camera": "head"}]}


def reported(feedback):
    return read_bddl(feedback["bddl"]).facts


def relations(facts):
    kinds = ("ontop", "inside", "inroom", "open", "toggled_on")
    return {fact for fact in facts if fact[0] in kinds and not fact[1].startswith("floor")}


def test_room_sensors_report_all_that_is_not_shut_away_and_follow_a_person_moving_it(house):
    house.afresh()
    shut_away = {("inside", MILK, FRIDGE), ("inside", SPONGE, DRAWER)}
    house.wait_until(lambda: relations(reported(house.planner.environment())) == relations(house.facts()) - shut_away)
    house.sim.do("set_door", name=FRIDGE, opening=1)
    house.sim.do("set_door", name=DRAWER, opening=1)
    house.sim.do("set_switch", name=LAMP, on=True)
    house.sim.do("put", name=APPLE, inside=BIN)
    house.wait_until(lambda: relations(reported(house.planner.environment())) == relations(house.facts()))


def test_a_mug_is_handed_over_though_the_elbow_would_hide_the_person(tmp_path):
    with running(tmp_path, sensing="camera") as rig:
        rig.start_bridge(perception=THROUGH_THE_CAMERA)
        rig.planner.succeed("navigate(living_room)", "look_at(living_room)", f"navigate({DESK})", f"look_at({DESK})")
        mug = next(fact[1] for fact in reported(rig.planner.environment()) if "mug" in fact[1] and DESK in fact)
        rig.planner.succeed(*fetch(mug), f"navigate({PERSON})", f"give({mug}, {PERSON})")
        assert any(fact[:2] == ("has", PERSON) for fact in rig.facts())


def test_the_arm_comes_home_after_a_handover_though_the_taker_still_seems_to_reach(tmp_path):
    with running(tmp_path) as rig:
        relayed, boxes = rig.node.create_publisher(Detection3DArray, "relayed", 10), []

        def relay(frame):
            person = next(it for it in frame.detections if it.results[0].hypothesis.class_id == "person")
            boxes.append(person.bbox)
            person.bbox = max(boxes, key=lambda box: box.size.x * box.size.y)
            relayed.publish(frame)

        rig.node.create_subscription(Detection3DArray, "detections", relay, 1)
        rig.start_bridge(perception={"detections": [{"topic": "relayed"}]})
        rig.planner.send(*fetch(APPLE), f"navigate({PERSON})", f"give({APPLE}, {PERSON})")
        rig.wait_until(lambda: rig.planner.has_heard("action_feedback"))
        assert rig.planner.report() == ("success", "")
        assert ("has", PERSON, APPLE) in rig.facts()


def test_what_a_look_round_has_left_out_of_view_is_only_remembered_for_the_next_instruction(tmp_path):
    with running(tmp_path, sensing="camera") as rig:
        rig.start_bridge(perception=THROUGH_THE_CAMERA | {"stale_sec": 60})
        rig.planner.succeed("navigate(study)", "look_at(study)")
        assert ("remembered", STUDY_FLOOR) not in reported(rig.planner.environment())
        rig.planner.forget()
        rig.say("Put the blue mug on the desk.")
        assert ("remembered", STUDY_FLOOR) in reported(rig.planner.expect("send_env"))


def test_a_poor_camera_learns_the_home_by_going_round_it(tmp_path):
    with running(tmp_path, sensing="camera", noise=0.01, miss_rate=0.25, seed=1) as rig:
        rig.start_bridge(perception=THROUGH_THE_CAMERA)
        assert ("unexplored", TABLE) in reported(rig.planner.environment())
        for piece in (COUNTER, TABLE, DESK):
            rig.planner.succeed(f"navigate({piece})", f"look_at({piece})")
        rig.planner.succeed(f"navigate({FRIDGE})", f"open({FRIDGE})", f"look_at({FRIDGE})")
        rig.planner.succeed(*fetch(ORANGE), f"navigate({BIN})", f"place_inside({ORANGE}, {BIN})")
        facts = reported(rig.planner.environment())
        assert not facts & {("unexplored", piece) for piece in (COUNTER, TABLE, DESK, FRIDGE)}
        never_in_view = {("inside", SPONGE, DRAWER), ("inroom", PERSON, "living_room")}
        assert relations(facts) - never_in_view == relations(rig.facts()) - never_in_view


def test_the_demo_succeeds_with_only_the_robots_camera_and_slipping_grasps(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    command = [sys.executable, "-m", "planbridge", "demo", "--sensing", "camera", "--slip", "0.2", "--json"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1])
    truth = read_bddl(result["final_bddl"])
    assert {("inside", fruit, FRIDGE) for fruit in (APPLE, BANANA, ORANGE, "pear.n.01_1")} <= truth.facts
    assert ("inside", BREAD, BIN) in truth.facts
    assert ("open", FRIDGE) in truth.denied
