import asyncio
import json
import signal
import sys

import pytest
from planner_client import Robot, in_a_loop
from planner_home import KITCHEN, Home, declared, function
from planner_process import planbridge, planner_process

from planbridge_scene.graph import write_graph

pytest.importorskip("planbridge")
APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"


@in_a_loop
async def test_no_control_sequence_in_a_name_reaches_the_terminal_and_json_keeps_its_meaning(tmp_path):
    name = "apple\x1b[2j\x9b1m\u202e_1"
    (scene := tmp_path / "scene.bddl").write_text(f"(:objects {name} - apple t_1 - table) (:init)", "utf-8")
    goal = "(forall (?a - apple) (ontop ?a t_1))"
    text, as_json, missing = await asyncio.gather(
        planbridge("plan", "--scene", scene, goal),
        planbridge("plan", "--scene", scene, "--json", goal),
        planbridge("plan", "--scene", tmp_path / name, goal),
    )
    for _, output, errors in (text, as_json, missing):
        assert "\\u001b[2j" in output + errors and (output + errors).replace("\n", "").isprintable()
    assert f"pick({name})" in json.loads(as_json[1])["actions"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@in_a_loop
async def test_a_signal_stops_the_robot_ends_its_instruction_and_says_goodbye(tmp_path, number):
    async with planner_process("--data-dir", tmp_path) as process:
        robot = await Robot().connect(process.url)
        instruction = await robot.tell(APPLES_IN)
        await robot.next_list()
        process.send_signal(number)
        assert await robot.finish(instruction) == "interrupted" and robot.lists[-1] == []
        assert await robot.request() == {"reason": "shutdown"}
        assert await process.wait() == 0 and b"Traceback" not in await process.log


@in_a_loop
async def test_a_task_outlives_a_killed_planner(tmp_path):
    async with planner_process("--data-dir", tmp_path) as process:
        robot = await Robot().connect(process.url)
        instruction = await robot.tell(APPLES_IN)
        await robot.carry_out(await robot.next_list())
    async with planner_process("--data-dir", tmp_path) as process:
        await robot.connect(process.url, init=False)
        assert await robot.finish(instruction) == "success"
        await robot.socket.close()
    assert robot.home.shows(f"(and {APPLES_IN} (not (open fridge_1)))") and robot.tried == robot.home.done


@in_a_loop
async def test_the_planner_runs_as_a_ros_node(tmp_path):
    pytest.importorskip("rclpy")
    node = [sys.executable, "-m", "planbridge_planner.node", "--ros-args", "-p", "port:=0", "-p"]
    async with planner_process(f"data_dir:={tmp_path}", command=node) as process:
        robot = await Robot().connect(process.url)
        assert await robot.instruct(APPLES_IN) == "success" and (tmp_path / "planner.sqlite").exists()
        process.send_signal(signal.SIGINT)
        assert await robot.request() == {"reason": "shutdown"} and await process.wait() == 0


@in_a_loop
async def test_a_token_is_issued_revoked_and_listed(tmp_path):
    code, token, _ = await planbridge("token", "issue", "r1", "--data-dir", tmp_path)
    assert code == 0 and len(token.split()) == 1
    assert (await planbridge("token", "revoke", "r1", "--data-dir", tmp_path))[0] == 0
    assert (await planbridge("token", "list", "--data-dir", tmp_path))[1].startswith("r1\trevoked")


@in_a_loop
async def test_plan_prints_what_a_robot_could_carry_out(tmp_path):
    (scene := tmp_path / "scene.json").write_text(json.dumps(write_graph(Home().scene())), encoding="utf-16")
    (skills := tmp_path / "skills.json").write_text(json.dumps([*declared(), function("dance")]))
    code, output, errors = await planbridge("plan", "--scene", scene, "--skills", skills, "--json", APPLES_IN)
    home = Home()
    for action in json.loads(output)["actions"]:
        home.run(action)
    assert code == 0 and home.shows(APPLES_IN) and "dance" in errors


@in_a_loop
async def test_plan_tells_a_bad_scene_from_an_impossible_task(tmp_path):
    (good := tmp_path / "good.bddl").write_text(KITCHEN)
    (bad := tmp_path / "bad.bddl").write_text("(:objects a - b)\n(:init")
    declined, unreadable = await asyncio.gather(
        *(planbridge("plan", "--scene", scene, "(ontop fridge_1 sofa_1)") for scene in (good, bad))
    )
    assert declined[0] == 1 and "cannot be moved" in declined[1]
    assert unreadable[0] == 2 and "bad.bddl: line 2, column 1" in unreadable[2]
