"""Which instruction a message means, and which robot an instruction belongs to."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from planner_client import Robot, in_a_loop, planner, served
from planner_home import declared
from planner_instructions import APPLES_IN, BREAD_IN_BIN, CANCEL, begin, nothing_comes
from websockets.exceptions import InvalidStatus

from planbridge_planner.store.location import open_database

INTERRUPTED = {"text": "Instruction Interrupted", **CANCEL}


def runs(*names):
    return {"user_agent_header": f"planbridge (runs {' '.join(name * 8 for name in names)})"}


@in_a_loop
async def test_a_cancel_that_names_a_finished_instruction_leaves_the_running_one_also_after_a_restart(tmp_path):
    async with served(tmp_path) as robot:
        await robot.finish(finished := await robot.tell(BREAD_IN_BIN))
    async with planner(tmp_path) as url:
        await robot.connect(url)
        running = await robot.tell(APPLES_IN)
        first_list = await robot.next_list()
        await robot.ask("human_interact", INTERRUPTED | {"instruction_id": finished})
        await robot.carry_out(first_list)
        assert await robot.finish(running) == "success"
        robot.cut()


@pytest.mark.parametrize("named", [{"instruction_id": "2"}, {"instruction_id": "never heard of"}, {}])
@in_a_loop
async def test_any_other_cancel_stops_the_running_instruction(tmp_path, named):
    async with served(tmp_path) as robot:
        await robot.instruct(BREAD_IN_BIN)
        running, _ = await begin(robot)
        await robot.ask("human_interact", INTERRUPTED | named)
        assert await robot.finish(running) == "interrupted"


@in_a_loop
async def test_a_robot_that_counts_from_one_again_is_heard_and_can_cancel(tmp_path):
    async with served(tmp_path) as robot:
        await robot.finish(await robot.tell(BREAD_IN_BIN, msg_id=1))
        await robot.instruct("(visited sofa_1)")
    async with served(tmp_path) as restarted:
        running, _ = await begin(restarted, msg_id=1)
        assert await restarted.tell("Instruction Interrupted", **CANCEL) == "2"
        assert await restarted.finish(running) == "interrupted"


@pytest.mark.parametrize(("first", "second"), [({}, {}), (runs("a"), runs("b"))], ids=["foreign", "bridges"])
@in_a_loop
async def test_a_second_robot_is_refused_while_the_first_is_there(tmp_path, first, second):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url, **first)
        instruction = await robot.tell(APPLES_IN)
        first_list = await robot.next_list()
        with pytest.raises(InvalidStatus, match="409"):
            await Robot().connect(url, **second)
        await robot.carry_out(first_list)
        assert await robot.finish(instruction) == "success"
        robot.cut()


@pytest.mark.parametrize(
    ("first", "second", "restarted"),
    [
        (runs("a"), runs("b"), runs("c", "a")),
        (runs("a", "0"), runs("b", "0"), runs("c", "a", "0")),
        (runs("a"), {}, runs("a")),
        ({}, runs("b"), {}),
        (
            {"headers": {"X-Forwarded-For": "a"}},
            {"headers": {"X-Forwarded-For": "b"}},
            {"headers": {"X-Forwarded-For": "a"}},
        ),
    ],
    ids=["bridges", "clones of one disk", "a foreign robot", "a bridge", "two addresses"],
)
@in_a_loop
async def test_a_task_waits_for_its_own_robot(tmp_path, monkeypatch, first, second, restarted):
    monkeypatch.setenv("PLANBRIDGE_TOKEN", "none")
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url, **first)
        instruction, _ = await begin(robot)
        robot.cut()
        other = await Robot().connect(url, **second)
        assert await nothing_comes(other) and await other.instruct("(visited sofa_1)") == "success"
        other.cut()
        await robot.connect(url, **restarted)
        assert await robot.finish(instruction) == "success" and robot.home.shows(APPLES_IN)
        robot.cut()


@pytest.mark.parametrize(("second", "is_held"), [(runs("b"), True), (runs("b", "a"), False)], ids=["another", "same"])
@in_a_loop
async def test_what_was_scheduled_for_one_robot_is_held_for_another(tmp_path, second, is_held):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url, **runs("a"))
        await robot.instruct("In 20 minutes, go to the sofa")
        robot.cut()
        other = await Robot().connect(url, **second)
        await other.instruct("Where is the bread?")
        other.cut()
    with closing(sqlite3.connect(tmp_path / "planner.sqlite")) as database:
        stored = "".join(database.iterdump())
    assert re.findall(r'"held": ?(\w+)', stored) == [str(is_held).lower()]


@in_a_loop
async def test_a_foreign_robot_that_describes_itself_otherwise_is_not_given_the_task(tmp_path):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        instruction, _ = await begin(robot)
        robot.cut()
        other = await Robot(skills=declared()[1:]).connect(url)
        await other.finish(instruction)
        other.cut()
    assert not other.tried and not other.said and not other.statuses


@in_a_loop
async def test_a_task_that_the_first_release_stored_goes_on_and_a_foreign_robot_says_so_first(tmp_path):
    async with served(tmp_path) as robot:
        instruction, _ = await begin(robot)
    with closing(open_database(tmp_path)) as store:
        record = json.loads(store.execute("SELECT record FROM robots")[0][0])
        released = {key: record[key] for key in ("version", "instructions", "heard", "memory", "saved_at")}
        store.execute("UPDATE robots SET record = ?", [json.dumps(released)])
    async with planner(tmp_path) as url:
        await robot.connect(url)
        while not (sent := await robot.next_list())["actions"]:
            await robot.carry_out(sent)
        assert any("going on with my task" in text for text in robot.said)
        await robot.carry_out(sent)
        assert await robot.finish(instruction) == "success"
        robot.cut()
