"""The executor, over a real socket: looking, declared skills, and going on after a lost planner."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from planner_client import Robot, in_a_loop, planner
from planner_home import function
from planner_office import NUMBER, OFFICE, Office, ServiceRobot, in_the_office
from planner_process import planner_process

from planbridge_planner.task.program import Program

ROOT = Path(__file__).parents[4]
UNSEEN = OFFICE.replace("(:init", "(:init (unexplored fridge_1) (unexplored counter_1)")


@pytest.mark.parametrize(
    ("text", "goal", "said"),
    [
        ("Empty the fridge onto the desk", "(ontop milk_1 desk_1)", "Done."),
        ("Put all the drinks on the desk", "(ontop milk_1 desk_1)", "Done."),
        ("How many apples are on the counter?", "(visited counter_1)", "I see 1."),
        ("Is there any milk in the fridge?", "(not (open fridge_1))", "Yes."),
        ("If there is no bread on the counter, turn on the lamp", "(not (toggled_on lamp_1))", "nothing to do."),
    ],
)
@in_a_loop
async def test_what_has_not_been_seen_is_looked_at_first(tmp_path, text, goal, said):
    async with in_the_office(tmp_path, ServiceRobot(Office(UNSEEN))) as robot:
        assert (await robot.hear(text)).endswith(said) and robot.home.shows(goal)


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        ("Patrol the office and the kitchen, then report back", "go to the office and go to the kitchen", "see"),
        ("Go to the kitchen and give me a report", "go to the kitchen", "see"),
        ("Go to the office, then tell me where you have been", "go to the office", "nothing"),
        ("Go to the kitchen and tell me what you see", "bread", "mug"),
        ("Go to the office and tell me what you found", "mug", "bread"),
        ("Count the mugs on the desk and tell me what you found", "I see 2.", "mug"),
    ],
)
@in_a_loop
async def test_a_report_that_is_asked_for_is_given(tmp_path, text, said, unsaid):
    async with in_the_office(tmp_path) as robot:
        answer = await robot.hear(text)
        assert said in answer and unsaid not in answer


@in_a_loop
async def test_a_robot_that_a_task_has_led_back_to_its_start_need_not_ask_where_back_is(tmp_path):
    async with in_the_office(tmp_path) as robot:
        robot.home.at = "counter_1"
        assert await robot.hear("Go to the desk, then go to the counter, then come back", human_id=None) == "Done."
        assert robot.home.done[-1] == "navigate(counter_1)"


@in_a_loop
async def test_a_thing_is_looked_for_though_a_piece_of_furniture_shares_its_word(tmp_path):
    scene = UNSEEN.replace("- plant", "- plant can_1 - can").replace("(:init", "(:init (ontop can_1 counter_1)")
    async with in_the_office(tmp_path, ServiceRobot(Office(scene))) as robot:
        assert "cannot carry" in await robot.hear("Put the counter on the desk") and not robot.home.done
        await robot.hear("Put the can on the desk")
        assert robot.home.shows("(ontop can_1 desk_1)")


@in_a_loop
async def test_an_answer_beside_a_task_says_what_it_has_not_checked(tmp_path):
    async with in_the_office(tmp_path, ServiceRobot(Office(UNSEEN))) as robot:
        await robot.tell("Turn on the lamp")
        await robot.next_list()
        assert "I have not checked the countertop" in await robot.aside("How many apples are on the counter?")


@pytest.mark.parametrize(
    ("text", "place"),
    [("Go to table 4", "table_4"), ("go to table four", "table_4"), ("Go to Anna's desk", "annas_desk")],
)
@in_a_loop
async def test_a_place_may_have_any_name(tmp_path, text, place):
    async with in_the_office(tmp_path) as robot:
        await robot.hear(text)
        assert robot.home.done == [f"navigate({place})"]


DECLARED = [
    function("set_volume", "Change how loud the speaker is", {"level": {"type": "integer"}}),
    function("play_song", "Play music", {"title": "The song's title"}),
    function("raise_mast", "Raise the camera mast", {"height_cm": NUMBER}),
    function("f7", "Sound the horn", phrases=["honk", "make some noise"]),
    function("spray", "Disinfect a surface", "surface"),
    function("water", "Water a plant", "plant", conditions="(visited ?plant)", effects="(watered ?plant)"),
    function("park", "Park for the night", effects="(parked)"),
]


@pytest.mark.parametrize(
    ("text", "deeds"),
    [
        ("Set the volume to 7", ["set_volume(7)"]),
        ('Play "Blue Train"', ["play_song(Blue Train)"]),
        ("Raise the mast by half a metre", ["raise_mast(50)"]),
        ("Honk twice", ["f7()", "f7()"]),
        ("Sound the horn", ["f7()"]),
        ("Make some noise, then disinfect the desk", ["f7()", "spray(desk_1)"]),
        ("Park", ["park()"]),
        ("Set the volume", []),
    ],
)
@in_a_loop
async def test_any_declared_skill_can_be_asked_for(tmp_path, text, deeds):
    async with in_the_office(tmp_path, ServiceRobot(skills=DECLARED)) as robot:
        assert (await robot.hear(text)).endswith("Done.") == bool(deeds)
        assert robot.home.deeds == deeds


@in_a_loop
async def test_what_a_skill_has_done_once_it_does_again(tmp_path):
    home = Office()
    home.water = lambda plant: home.facts.add(("watered", plant))
    async with in_the_office(tmp_path, ServiceRobot(home, DECLARED)) as robot:
        for text in ("Water the plant", "Water the plant", "(watered plant_1)"):
            assert await robot.hear(text) == "Done."
        assert home.deeds == ["water(plant_1)"] * 3


@in_a_loop
async def test_a_policy_is_given_the_words(tmp_path):
    async with planner(tmp_path) as url:
        robot = await ServiceRobot().connect(url, init=False)
        skills = [{"type": "function", "function": function("run_policy", "Run a learned policy", "command")}]
        policies = [{"skill": "run_policy", "examples": ["fold the towel", "wipe the table"]}]
        await robot.ask("init", {"robot_desc": skills, "vla_desc": policies})
        await robot.hear("Please fold the shirt")
        assert robot.home.done == ["run_policy(fold the shirt)"]


LONG = "Turn left twice, then if the lamp is off, turn it on and back up 1 m, then go to every room and take a picture"
ALL_OF_IT = [
    "turn(90)",
    "turn(90)",
    "toggle_on(lamp_1)",
    "move(-1)",
    *(f"take_picture({it})" for it in ("office", "hall", "kitchen")),
]


async def up_to(robot, lists):
    """The list that is under way when the planner is lost runs to its end."""
    task = await robot.tell(LONG)
    for _ in range(lists):
        await robot.carry_out(await robot.next_list())
    running = (await robot.next_list())["actions"]
    for entry in running:
        robot.home.run(entry["action"])
    return task, running[-1]


async def check_the_rest(robot, url, task, last_action):
    await robot.connect(url)
    await robot.report("success", last_action)
    assert await robot.finish(task) == "success"
    assert robot.home.deeds == ALL_OF_IT


@pytest.mark.parametrize("lists", range(9))
@in_a_loop
async def test_a_link_lost_at_any_node_repeats_nothing_and_skips_nothing(tmp_path, lists):
    async with in_the_office(tmp_path) as robot:
        cut_short = await up_to(robot, lists)
        robot.cut()
        await check_the_rest(robot, robot.url, *cut_short)


@pytest.mark.ci
@pytest.mark.parametrize("lists", range(9))
@in_a_loop
async def test_so_does_a_planner_that_is_killed(tmp_path, lists):
    async with planner_process("--data-dir", tmp_path) as first:
        cut_short = await up_to(robot := await ServiceRobot().connect(first.url), lists)
    async with planner(tmp_path) as url:
        await check_the_rest(robot, url, *cut_short)


@in_a_loop
async def test_a_move_that_may_have_been_made_is_not_made_again(tmp_path):
    async with in_the_office(tmp_path) as robot:
        task = await robot.tell("Move forward 2 m, then dock")
        await robot.next_list()
        robot.cut()
        await robot.connect(robot.url)
        assert await robot.finish(task) == "failed"
        assert "may have been done" in robot.words[task][-1] and not robot.home.done


@in_a_loop
async def test_a_database_of_version_1_goes_on_where_it_was(tmp_path):
    with closing(sqlite3.connect(tmp_path / "planner.sqlite")) as database, database:
        database.executescript(Path(__file__).with_name("planner_version_1.sql").read_text())
        database.execute("UPDATE robots SET seen_at = ?1, record = json_set(record, '$.saved_at', ?1)", [time.time()])
    async with planner(tmp_path) as url:
        robot = await Robot(robot_id="working").connect(url)
        assert await robot.finish("1") == "success"
        assert robot.home.shows("(and (inside bread_1 fridge_1) (not (open fridge_1)) (toggled_on lamp_1))")
        for name, text, goal in [
            ("asking", "On the sofa", "(ontop bread_1 sofa_1)"),
            ("idle", "Put it in the sink", "(inside knife_1 sink_1)"),
        ]:
            robot = await Robot(robot_id=name).connect(url)
            next(robot.numbers)
            assert await robot.instruct(text) == "success" and robot.home.shows(goal)


def test_the_published_schema_is_the_programs():
    assert json.loads((ROOT / "config/program.schema.json").read_text()) == Program.model_json_schema()
