"""Whole robots that see only through a head, a wrist, or another maker's kind of camera."""

import asyncio
import math

import pytest
from house import APPLE, BOWL, COUNTER, NAV2, STUDY_FLOOR
from our_planner import OurPlanner, instruct
from rig import running
from std_srvs.srv import Trigger

from planbridge_bridge.bring_up.doctor import examine
from planbridge_bridge.bring_up.graph import live_graph
from planbridge_bridge.config.robot_file import read_config
from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci
HEAD = "head_controller/follow_joint_trajectory"
BY_CAMERA = {"topic": "detections", "camera": "head"}
WITH_A_HEAD = {
    "head": {"action": HEAD, "pan_joint": "head_pan_joint", "tilt_joint": "head_tilt_joint", "camera": "head"},
    "perception": {"detections": [BY_CAMERA]},
}
CUP, BOX = "cup.n.01_1", "box.n.01_1"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with running(tmp_path_factory.mktemp("house"), robot="lookout", sensing="camera") as rig:
        yield rig


@pytest.fixture
def lookout(house):
    house.afresh(**WITH_A_HEAD)
    return house


def scene_of(rig):
    return read_bddl(rig.planner.environment()["bddl"])


def doctors_faults(rig, expected, **changes):
    """A slow discovery only delays the expected ones."""

    async def look():
        async with live_graph("", use_sim_time=False, wait_sec=1.5) as graph:
            while True:
                findings = await examine(graph, read_config(rig.configure(**changes)))
                said = " | ".join(f"{it.subject}: {it.found}" for it in findings if it.state != "ok")
                if all(words in said for words in expected):
                    return
                assert graph.wait_sec < 20, said
                graph.wait_sec *= 2

    asyncio.run(look())


def test_the_head_turns_in_place_of_the_base_rests_for_a_drive_and_searches_a_room(lookout):
    lookout.sim.do("put_robot", at=[1.4, 1.7], facing_deg=130)
    lookout.planner.succeed(f"look_at({COUNTER})")
    truth, scene = lookout.sim.truth(), scene_of(lookout)
    assert not truth["received"][NAV2] and truth["robot"]["joints"]["head_pan_joint"] > 0.1
    assert APPLE in scene.things and ("unexplored", COUNTER) not in scene.facts

    lookout.planner.succeed("navigate(study)")
    joints = lookout.sim.truth()["robot"]["joints"]
    assert (joints["head_pan_joint"], joints["head_tilt_joint"]) == pytest.approx((0, -math.radians(20)), abs=0.06)

    assert ("unexplored", STUDY_FLOOR) in scene_of(lookout).facts
    lookout.planner.succeed("look_at(study)")
    assert ("unexplored", STUDY_FLOOR) not in scene_of(lookout).facts


def test_the_head_obeys_the_stop_and_is_not_believed_to_have_turned(lookout):
    lookout.sim.do("put_robot", at=[1.4, 1.7], facing_deg=130)
    lookout.sim.do("fault", server=HEAD, kind="hang")
    lookout.planner.send(f"look_at({COUNTER})")
    lookout.until_running(HEAD)
    lookout.call(Trigger, "planbridge/stop")
    assert lookout.planner.report()[0] != "success"
    lookout.assert_still()
    lookout.call(Trigger, "planbridge/release")

    lookout.sim.do("put_robot", joints={"head_pan_joint": -1.0})
    lookout.sim.do("fault", server=HEAD, kind="miss")
    lookout.planner.send(f"look_at({COUNTER})", instruction_id="another")
    status, message = lookout.planner.report()
    assert status == "error" and "succeeded, and the head is" in message


def test_a_thing_is_searched_for_fetched_and_put_down_with_the_heads_camera_alone(house):
    house.afresh(**WITH_A_HEAD)
    house.reactivate(**WITH_A_HEAD, planner={"url": OurPlanner(house).url})
    result = house.result_of(instruct(house, "Put the apple in the bowl")).result
    assert result.status == "success", result
    assert ("inside", APPLE, BOWL) in house.facts() and not house.sim.truth()["collisions"]
    house.reactivate(**WITH_A_HEAD)


def test_the_doctor_finds_a_wrong_head_a_camera_that_is_not_on_the_wrist_and_a_wrong_floor(house):
    house.sim.do("reset")
    house.sim.do("put_robot", at=[1.6, 1.7], facing_deg=180, joints={"head_tilt_joint": -0.5})
    head = WITH_A_HEAD["head"] | {"action": "head/follow", "tilt_joint": "head_tlit_joint"}
    other = {"info": "camera/color/camera_info", "arm": "arm"}
    expected = ["head.action: nothing offers", "no joint 'head_tlit_joint'", "cameras.other.arm: a joint moves between"]
    doctors_faults(house, expected, head=head, perception={"cameras": {"other": other}})
    doctors_faults(house, ["m below the floor; check its frame"], **WITH_A_HEAD, frames={"floor_z": 3})


def test_an_arm_without_a_base_searches_picks_and_checks_with_the_camera_on_its_wrist(tmp_path):
    with running(tmp_path, "sim_bench.yaml", world="bench", robot="wrist_arm", sensing="camera") as rig:
        perception = {"cameras": {"head": {"arm": "arm", "range": [0.15, 1.5]}}, "detections": [BY_CAMERA]}
        rig.start_bridge(arms={"arm": {"home": "aside"}}, perception=perception)
        assert CUP not in scene_of(rig).things
        rig.planner.succeed("look_at(table.n.02_1)", f"pick({CUP})", f"place_inside({CUP}, {BOX})")
        assert ("inside", CUP, BOX) in rig.facts() and not rig.sim.truth()["collisions"]
        rig.wait_until(lambda: ("remembered", CUP) not in scene_of(rig).facts)


@pytest.mark.parametrize(
    ("robot", "detector"),
    [
        ("oak_arm", {"input_size": [300, 300], "resize": "crop"}),
        ("realsense_arm", {"type": "Detection2DArray", "input_size": [640, 640], "resize": "letterbox"}),
    ],
)
def test_a_thing_is_picked_by_boxes_in_a_networks_pixels(tmp_path, robot, detector):
    cameras = {"head": {"image": None, "depth": "camera/depth/image_raw"}}
    perception = {"cameras": cameras, "labels": {"1": "cup", "2": "apple"}, "detections": [BY_CAMERA | detector]}
    with running(tmp_path, "sim_bench.yaml", world="bench", robot=robot) as rig:
        rig.start_bridge(arms={"arm": {"home": "aside"}}, perception=perception)
        rig.wait_until(lambda: APPLE in scene_of(rig).things)
        rig.planner.succeed(f"pick({APPLE})")
        assert rig.sim.truth()["held"] == [APPLE] and not rig.sim.truth()["collisions"]
