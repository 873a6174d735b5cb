"""Errands for a base, from words through our planner and ROS, judged by the simulator's truth."""

import math
import re
from pathlib import Path

import pytest
import yaml
from office import KITCHEN_SPOT, LEADER, WAVING, gap, spot_of
from our_planner import OurPlanner, instruct
from rig import running

import planbridge_sim

pytestmark = pytest.mark.ci

START = (2.2, 1.1)
PLACES = {"table 4": {"at": [5.2, 3.4]}, "Table 14": {"at": [6, 1]}, "Anna’s desk": {"at": [1.9, 4.2]}}
PARK = {"description": "Park the robot", "action": "backup", "type": "nav2_msgs/BackUp", "effects": "(docked)"}
PARK["message"] = {"target": {"x": 0.1}, "speed": 0.1}


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with running(tmp_path_factory.mktemp("errands"), "sim_office.yaml", world="office") as rig:
        rig.ours = OurPlanner(rig)
        rig.start_bridge()
        yield rig


@pytest.fixture
def office(started, request):
    """Each test has a robot of its own name, of which the planner remembers nothing."""
    started.sim.do("reset")
    started.link = {"planner": {"url": started.ours.url}, "robot": {"id": request.node.name[-40:]}}
    started.link |= {"base": {"escort": {"still_sec": 1}}, "places": PLACES, "skills": {"custom": {"park": PARK}}}
    started.reactivate(**started.link)
    return started


def done(rig, text):
    """What the robot has answered."""
    result = rig.result_of(instruct(rig, text)).result
    assert result.status == "success", result
    return " ".join(result.answers)


def ahead(truth):
    return truth["robot"]["x"] - START[0]


def test_a_patrol_counts_what_the_camera_has_seen_in_each_room_and_reports(tmp_path):
    by_camera = {"detections": [{"topic": "detections", "camera": "head"}]}
    with running(tmp_path, "sim_office.yaml", world="office", sensing="camera") as rig:
        rig.sim.do("set_posture", name=LEADER)
        rig.sim.do("set_posture", name=WAVING)
        rig.launch_bridge(planner={"url": OurPlanner(rig).url}, perception=by_camera)
        answer = done(rig, "Go to the office and the kitchen, then count the people in the lab, come back and tell me")
        assert re.search(r"\b(two|2)\b", answer, re.I), answer
        assert spot_of(truth := rig.sim.truth())[1] < 2.2
        assert not truth["collisions"]


def test_a_robot_with_only_places_patrols_them_reports_and_claims_no_sight(office):
    places = {"door": {"at": [START[0] + 0.9, START[1]]}, "window": {"at": [6, 1]}}
    remembering = {"planner": office.link["planner"], "robot": office.link["robot"], "perception": {"memory_days": 30}}
    office.reactivate(**remembering)
    assert office.result_of(instruct(office, "Count the people in the lab")).result.answers == ["I see 2."]
    usual, office.settings = office.settings, {"base": {"radius": 0.22}, "places": places}
    try:
        office.reactivate(**remembering)
    finally:
        office.settings = usual
    done(office, "Go to the door")
    assert math.dist(spot_of(office.sim.truth()), places["door"]["at"]) < 0.35
    report = done(office, "Patrol the house, then report back")
    assert report == "I have done this: go to the window."
    assert math.dist(spot_of(office.sim.truth()), places["window"]["at"]) < 0.35
    for words in ("Go to the door and tell me if anyone is there", "Go to the window and tell me what you see"):
        assert done(office, words) == "I cannot tell. I have no detector, so I see neither things nor people."


def test_the_robot_follows_a_walking_person(office):
    done(office, "Follow the person in the hallway")
    truth = office.sim.truth()
    assert spot_of(truth, LEADER) == KITCHEN_SPOT
    assert 0.7 < gap(truth, LEADER) < 1.7
    assert not truth["collisions"]


def test_the_robot_guides_a_walking_person(office):
    office.sim.do("set_posture", name=LEADER)
    done(office, "Guide the waving person in the lab to the hallway")
    assert ("inroom", WAVING, "hallway") in office.facts()
    assert not office.sim.truth()["collisions"]


def test_the_robot_docks_and_tells_of_its_battery(office):
    done(office, "Go to the kitchen, then go back to your dock")
    assert office.sim.truth()["battery"]["charging"]
    office.sim.do("set_speed", speed=1)
    office.sim.do("set_battery", charge=0.42)
    assert "42" in " ".join(office.result_of(instruct(office, "How is your battery?")).result.answers)
    done(office, "Undock")
    assert not office.sim.truth()["battery"]["docked"]


def test_places_go_by_the_names_that_people_give_them(office):
    for text, place in {"Go to table 4": "table 4", "Go to Anna's desk": "Anna’s desk"}.items():
        done(office, text)
        assert math.dist(spot_of(office.sim.truth()), PLACES[place]["at"]) < 0.1


def test_a_skill_whose_effect_names_no_thing_is_called_once_each_time_that_it_is_asked_for(office):
    for times in (1, 2):
        done(office, "Park")
        assert office.sim.truth()["received"]["backup"] == times


def test_the_turtlebot_example_goes_to_a_room_in_which_it_knows_nothing(tmp_path):
    urdf = Path(planbridge_sim.__file__).with_name("robots") / "rover.urdf"
    (body := tmp_path / "body.yaml").write_text(
        yaml.safe_dump({"version": 1, "urdf": str(urdf), "base": {"radius": 0.175}})
    )
    with running(tmp_path, "examples/turtlebot4.yaml", robot=str(body)) as rig:
        rig.launch_bridge(planner={"url": OurPlanner(rig).url})
        done(rig, "Go to the study")
        assert spot_of(rig.sim.truth())[1] > 3.8
        done(rig, "Go to the kitchen")
        x, y = spot_of(rig.sim.truth())
        assert x < 4
        assert y < 3.8


def crash_the_bridge(rig):
    rig.crash_bridge()
    rig.launch_bridge(**rig.link)


def crash_the_planner(rig):
    rig.ours.kill()
    rig.ours.start()


def pause(rig):
    instruct(rig, "Wait")
    rig.sim.wait_until(lambda truth: not truth["running"]["drive_on_heading"])
    instruct(rig, "Carry on")


@pytest.mark.parametrize("cut_short", [crash_the_bridge, crash_the_planner, pause])
def test_a_program_that_is_cut_short_in_a_move_repeats_nothing_and_skips_nothing(office, cut_short):
    office.sim.do("put", name=LEADER, at=(8, 0.5))
    office.sim.do("set_posture", name=WAVING)
    office.sim.do("set_speed", speed=0.5)
    instruct(office, "Say hello, back up 10 cm, move forward 3 metres, turn left, and say goodbye")
    office.sim.wait_until(lambda truth: ahead(truth) > 0.1)
    cut_short(office)
    office.sim.wait_until(lambda truth: truth["received"]["drive_on_heading"] == 2)
    office.sim.do("set_speed", speed=40)
    truth = office.sim.wait_until(lambda truth: "goodbye" in truth["speech"])
    assert ahead(truth) == pytest.approx(2.9, abs=0.07)
    assert truth["robot"]["yaw"] == pytest.approx(math.pi / 2, abs=0.1)
    assert [truth["received"][server] for server in ("backup", "drive_on_heading", "spin")] == [1, 2, 1]
    assert truth["speech"].count("Hello!") == 1


@pytest.mark.parametrize("server", ["navigate_to_pose", "dock_robot"])
def test_so_does_one_whose_bridge_is_killed_as_it_drives_or_docks(office, server):
    earlier = set(office.folder.rglob("*.jpg"))
    office.sim.do("fault", server=server, kind="hang")
    instruct(office, "Say hello, go to the office, take a picture, go back to your dock, and say goodbye")
    office.until_running(server)
    crash_the_bridge(office)
    truth = office.sim.wait_until(lambda truth: "goodbye" in truth["speech"])
    assert truth["battery"]["charging"]
    assert truth["speech"].count("Hello!") == 1
    assert len(set(office.folder.rglob("*.jpg")) - earlier) == 1
