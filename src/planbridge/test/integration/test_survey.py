"""A robot whose file has no furniture and no rooms learns them, with noisy senses, and then works there."""

import json
import signal
import sys

import pytest
import yaml
from house import NAV2
from our_planner import OurPlanner, instruct
from rig import running

from planbridge.simulation import CONFIGS
from planbridge.simulation.programs import IMPERFECT_SENSES

pytestmark = pytest.mark.ci

WORLD = {
    "version": 1,
    "robot": "butler",
    "start": {"at": [1.6, 1.4], "facing_deg": 180},
    "rooms": {"one": {"corners": [[0, 0], [3, 2.8]]}, "two": {"corners": [[3, 0], [6, 2.8]]}},
    "walls": [[[0, 0], [6, 0], [6, 2.8], [0, 2.8], [0, 0]], [[3, 0], [3, 0.85]], [[3, 1.95], [3, 2.8]]],
    "furniture": {
        "desk.n.01_1": {"at": [0.38, 1.4], "size": [0.6, 1.2, 0.74], "underside": 0.69},
        "bed.n.01_1": {"at": [5.45, 1.4], "facing_deg": 180, "size": [0.95, 2.0, 0.5]},
    },
    "things": {"apple.n.01_1": {"on": "desk.n.01_1", "at": [0.52, 1.4], "size": [0.07] * 3, "shape": "round"}},
    "people": {"person.n.01_1": {"at": [1.9, 2.45], "facing_deg": -90}},
}


@pytest.fixture
def unmeasured(tmp_path):
    (world := tmp_path / "world.yaml").write_text(json.dumps(WORLD))
    settings = yaml.safe_load((CONFIGS / "sim.yaml").read_text()) | {"rooms": {}, "furniture": {}}
    settings["perception"]["cameras"]["head"]["depth"] = "camera/depth/image_raw"
    settings["perception"]["detections"] = [{"topic": "detections", "type": "Detection2DArray", "camera": "head"}]
    with running(tmp_path, settings, world=str(world), **IMPERFECT_SENSES) as rig:
        yield rig


def surveyed(rig):
    path = rig.folder / "robot.home.yaml"
    return (path.exists() and yaml.safe_load(path.read_text()).get("surveyed")) or {"furniture": {}}


def told(rig, text):
    return rig.result_of(instruct(rig, text)).result


def test_a_stopped_survey_goes_on_after_a_restart_and_the_robot_then_fetches(unmeasured):
    rig, planner = unmeasured, OurPlanner(unmeasured)
    rig.launch_bridge(planner={"url": planner.url})
    rig.wait_until(lambda: "connected" in rig.log())
    command = rig.start("survey", [sys.executable, "-m", "planbridge", "survey"])
    rig.wait_until(lambda: "Room 1 of 2" in rig.log("survey"))
    command.send_signal(signal.SIGINT)
    assert command.wait() == 130
    rig.assert_still()
    rig.reactivate(planner={"url": planner.url})

    answers = told(rig, "Survey the home").answers
    assert [answer[:11] for answer in answers if answer.startswith("Room")] == ["Room 2 of 2"], answers
    home = surveyed(rig)
    assert "bedroom" in home["rooms"] and home["furniture"].keys() == WORLD["furniture"].keys()
    for name, piece in home["furniture"].items():
        assert piece["at"] == pytest.approx(WORLD["furniture"][name]["at"], abs=0.1)
        assert piece["size"][2] == pytest.approx(WORLD["furniture"][name]["size"][2], abs=0.01)
        assert (rig.folder / "robot.home.pictures" / piece["picture"]).is_file()

    assert (fetched := told(rig, "Bring me the apple")).status == "success", fetched
    assert ("has", "person.n.01_1", "apple.n.01_1") in rig.facts() and not rig.sim.truth()["collisions"]


def test_a_survey_keeps_out_of_a_zone_and_a_passive_one_learns_what_it_is_driven_to(unmeasured):
    rig = unmeasured
    rig.start_bridge(safety={"forbidden_zones": {"private": {"corners": [[2.8, 0], [6, 2.8]]}}})
    rig.planner.succeed("survey()")
    assert rig.sim.truth()["robot"]["x"] < 2.8 and "desk.n.01_1" in surveyed(rig)["furniture"]

    drives = rig.sim.truth()["received"][NAV2]
    rig.planner.send("survey_passively()")
    rig.sim.do("put_robot", at=(3.9, 1.4), facing_deg=0)
    rig.wait_until(lambda: "bed.n.01_1" in surveyed(rig)["furniture"])
    assert rig.planner.interrupt()[0] == "interrupt"
    assert rig.sim.truth()["received"][NAV2] == drives
