"""doctor, init and place, against the second simulated robot."""

import asyncio
import http
import json
import re
import socket
import subprocess
import sys

import pytest
import yaml
from rig import merged, running
from scripted_planner import listening_planner

from planbridge_bridge.bring_up.doctor import examine
from planbridge_bridge.bring_up.graph import live_graph
from planbridge_bridge.config.robot_file import read_config

pytestmark = pytest.mark.ci

PLANBRIDGE = [sys.executable, "-m", "planbridge"]
LOOKING = ["--namespace", "porter", "--wait", "60"]


@pytest.fixture(scope="module")
def flat(tmp_path_factory):
    with running(tmp_path_factory.mktemp("flat"), "sim_flat.yaml", world="flat") as rig:
        rig.namespace = "porter"
        rig.sim.truth()
        yield rig


def command(*arguments):
    return subprocess.run([*PLANBRIDGE, *map(str, arguments)], capture_output=True, text=True)


def arm(**changes):
    return {"arms": {"manipulator": changes}}


def eye(**changes):
    return {"perception": {"cameras": {"eye": changes}}}


def diagnose(rig, cases):
    """Each case is a change, and the subject and the words of its fault. A slow discovery only delays that."""

    def missed(findings, cases):
        said = [(finding.subject, f"{finding.found}; {finding.fix}") for finding in findings if finding.fix]
        return [case for case in cases if not any(case[1] == about and case[2] in text for about, text in said)]

    async def look():
        async with live_graph("porter", use_sim_time=False, wait_sec=1.5) as graph:
            for case in cases:
                config = read_config(rig.configure(**case[0]))
                while missed(findings := await examine(graph, config), [case]):
                    assert graph.wait_sec < 20, f"{case}: {[finding for finding in findings if finding.fix]}"
                    graph.wait_sec *= 2
                graph.wait_sec = 1.5

    asyncio.run(look())


def test_a_sound_robot_has_no_fault_and_is_not_moved(flat):
    ended = command("doctor", "--config", flat.configure(), *LOOKING, "--json")
    result = json.loads(ended.stdout)
    assert [finding for finding in result["findings"] if finding["state"] != "ok"] == []
    assert (ended.returncode, result["ok"]) == (0, True)
    found = {finding["subject"]: finding["found"] for finding in result["findings"]}
    assert found["perception.cameras.eye.image"].startswith("/porter/eye/rgb: best effort, ")
    assert "Hz" in found["perception.tf"]
    assert found["base"].endswith("is active")
    assert not any(flat.sim.truth()["received"].values())


def test_a_mistake_in_the_file_and_an_empty_domain_are_faults_with_a_fix(flat, fresh_domain):
    ended = command("doctor", "--config", flat.configure(bse={}))
    assert (ended.returncode, "did you mean 'base'?" in ended.stdout) == (1, True)
    ended = command("doctor", "--config", flat.configure(), "--wait", "0.2")
    assert (ended.returncode, f"no node is to be seen in ROS_DOMAIN_ID {fresh_domain}" in ended.stdout) == (1, True)
    assert "neither Nav2 nor MoveIt" in command("init", "--wait", "0.2").stderr


def test_each_wrong_name_in_the_file_is_found_with_the_right_one(flat):
    diagnose(
        flat,
        [
            ({"perception": {"tf": "/tf"}}, "perception.tf", "/porter/tf"),
            ({"perception": {"joint_states": "joints"}}, "perception.joint_states", "'/porter/state/joints'"),
            (eye(image="eye/calibration"), "perception.cameras.eye.image", "is a sensor_msgs/msg/CameraInfo, not"),
            ({"base": {"map_topic": "map"}}, "base.map_topic", "/porter/floor_plan"),
            ({"base": {"action": "drive"}}, "base.action", "did you mean '/porter/drive_to'"),
            ({"base": {"speed_limit_topic": "a"}, "safety": {"base_speed": 1}}, "base.speed_limit_topic", "nobody"),
            ({"frames": {"base": "chasis"}}, "tf", "did you mean 'chassis'"),
            ({"frames": {"map": "map"}}, "tf", "TF has no frame 'map'"),
            ({"moveit": {"execute_action": "execute"}}, "moveit.execute_action", "'/porter/motion/execute'"),
            ({"moveit": {"event_topic": "event"}}, "moveit.event_topic", "to stop the arm"),
            ({"moveit": {"node": "motion"}}, "moveit.node", "did you mean '/porter/motion_server'"),
            (arm(group="manipulatr"), "arms.manipulator.group", "did you mean 'manipulator'"),
            (arm(controllers=["follow"]), "arms.manipulator.controllers", "'/porter/manipulator/follow'"),
            (arm(home="stow"), "arms.manipulator.home", "did you mean 'stowed'"),
            (arm(tool_frame="tcp0"), "arms.manipulator.tool_frame", "did you mean 'tcp'"),
            (arm(gripper={"type": "GripperCommand"}), "arms.manipulator.gripper.action", "ParallelGripperCommand"),
            (arm(gripper={"joint": "jaws"}), "joint states", "did you mean 'jaw'"),
            (arm(gripper={"open": 0.8}), "arms.manipulator.gripper.open", "from 0 to 0.055"),
            (arm(gripper={"links": []}), "arms.manipulator.gripper.links", "collide with the fingers"),
            ({"places": {"nook": {"at": [-1.7, -1.55]}}}, "places.nook", "does not fit there"),
            ({"perception": {"stale_sec": 0.3}}, "perception.cameras.eye.image", "so it will go stale"),
        ],
    )


def test_each_fault_of_the_live_system_is_found(flat):
    flat.sim.do("set_nav2", active=False)
    flat.sim.do("silence", topic="eye/objects")
    flat.sim.do("silence", topic="eye/rgb")
    flat.sim.do("kill", server="claw/command", seconds=1000)
    diagnose(
        flat,
        [
            ({}, "base", "is inactive; set the initial pose"),
            ({}, "perception.detections.0.topic", "but silent"),
            ({}, "perception.cameras.eye.image", "restart the driver"),
            ({}, "arms.manipulator.gripper.action", "start the gripper's controller"),
        ],
    )
    flat.sim.do("reset")


def test_each_fault_of_the_link_is_found(flat):
    def answering(status):
        return listening_planner(process_request=lambda connection, _: connection.respond(status, "no"))

    with (
        socket.socket() as unused,
        answering(http.HTTPStatus.UNAUTHORIZED) as locked,
        answering(http.HTTPStatus.NOT_FOUND) as elsewhere,
    ):
        unused.bind(("127.0.0.1", 0))
        cases = {
            f"ws://127.0.0.1:{unused.getsockname()[1]}/keepalive": "start the planner",
            locked.url: "refused the token (HTTP 401, 'no'); check PLANBRIDGE_TOKEN",
            elsewhere.url: "HTTP 404",
            flat.planner.url.replace("ws:", "wss:"): "wss://",
        }
        diagnose(flat, [({"planner": {"url": url}}, "planner", words) for url, words in cases.items()])


def test_simulated_time_that_the_doctor_was_not_told_of_is_found(tmp_path):
    with running(tmp_path, use_sim_time=True, speed=1.0) as rig:
        rig.sim.truth()
        assert command("doctor", "--config", rig.configure(), "--use-sim-time", "--wait", "60").returncode == 0
        rig.wait_until(lambda: "use_sim_time:=true" in command("doctor", "--config", rig.configure()).stdout)


@pytest.mark.timeout(600)
def test_init_writes_a_file_with_which_the_robot_works_once_it_has_furniture(flat, tmp_path, monkeypatch):
    flat.sim.do("reset")
    path = tmp_path / "porter.yaml"
    assert command("init", path, "--wait", "60").returncode == 0
    assert "exists" in command("init", path).stderr
    written = path.read_text()
    assert "# CHECK" in written
    assert re.fullmatch(r"[\w-]+-[0-9a-f]{8}", read_config(path).robot.id)
    assert read_config(path).arms["manipulator"].controllers == ["manipulator/follow"]
    monkeypatch.setattr(flat, "settings", merged(yaml.safe_load(written), {"furniture": flat.settings["furniture"]}))
    flat.start_bridge()
    flat.planner.succeed("navigate(lemon)", "pick(lemon)", "navigate(shelf)", "place_on(lemon, shelf)")
    assert ("ontop", "lemon.n.01_1", "shelf.n.01_1") in flat.facts()
    assert not flat.sim.truth()["collisions"]

    flat.until_diagnosed(lambda faults: not faults)
    flat.wait_until(lambda: "no second connection" in command("doctor", "--config", flat.configure(), *LOOKING).stdout)
    flat.crash_bridge()

    assert command("place", "By the Shelf", "--config", path, *LOOKING).returncode == 0
    robot = flat.sim.truth()["robot"]
    assert read_config(path).places["by_the_shelf"].at == pytest.approx((robot["x"], robot["y"]), abs=0.002)
    assert path.read_text().startswith(written)
