"""What a person teaches or forbids, and what is scheduled. All of it outlasts the planner."""

import time
from datetime import datetime

import pytest
from planner_client import in_a_loop
from planner_instructions import STOP
from planner_office import in_the_office

from planbridge_planner.dialogue import appointments
from planbridge_planner.task.program import When
from planbridge_planner.task.schedule import next_time


@pytest.mark.parametrize(
    ("lessons", "text", "goal"),
    [
        (
            ["Go to the shelf", "Remember this place as the post corner", "Go to Anna"],
            "Go to the post corner",
            "(visited shelf_1)",
        ),
        (["The blue mug is mine"], "Put my mug on the shelf", "(ontop mug_2 shelf_1)"),
        (["Bread goes in the fridge"], "Put the bread away", "(inside bread_1 fridge_1)"),
        (["When I say bedtime, turn on the lamp and go to the shelf"], "Bedtime!", "(toggled_on lamp_1)"),
    ],
)
@in_a_loop
async def test_a_lesson_is_kept_listed_and_forgotten(tmp_path, lessons, text, goal):
    async with in_the_office(tmp_path) as robot:
        for lesson in lessons:
            await robot.hear(lesson)
    async with in_the_office(tmp_path, robot):
        assert (await robot.hear(text)).endswith("Done.") and robot.home.shows(goal)
        assert lessons[len(lessons) // 2] in await robot.hear("What have I taught you?")
        assert "forgotten" in await robot.hear("Forget everything I taught you")
        assert await robot.hear("List your rules") == "I have been taught nothing."


@pytest.mark.parametrize(
    "text",
    ["Throw the apple away", "Bring me the apple", "(inside apple_1 bin_1)", "Put all the fruit in the fridge"],
)
@in_a_loop
async def test_a_prohibition_holds_until_it_is_lifted(tmp_path, text):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Don't touch the apple")
    async with in_the_office(tmp_path, robot):
        assert "told" in await robot.hear(text) and not robot.home.deeds
        await robot.hear("You may touch the apple again")
        await robot.hear(text)
        assert "pick(apple_1)" in robot.home.deeds


@in_a_loop
async def test_a_forbidden_thing_that_is_left_out_of_all_is_named(tmp_path):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Don't touch the apple")
        assert "I leave the apple alone" in await robot.hear("Put all the food in the fridge")
        assert "pick(bread_1)" in robot.home.deeds and "pick(apple_1)" not in robot.home.deeds


@pytest.mark.parametrize(
    "text", ["Ask Anna what she wants and bring it", "Ask Anna which one she likes, and then give it to her"]
)
@in_a_loop
async def test_a_wish_that_is_still_to_be_asked_for_is_not_the_thing_last_spoken_of(tmp_path, text):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Where is the bread?")
        assert "first have to ask" in await robot.hear(text) and not robot.home.deeds


@pytest.fixture
def clock(monkeypatch):
    """Sets the wall clock forward."""
    real = time.time
    monkeypatch.setattr(appointments, "_CLOCK_CHECK_SEC", 0.02)
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


def heard(robot, words):
    return lambda: any(words in text for texts in robot.words.values() for text in texts)


@in_a_loop
async def test_a_schedule_outlasts_a_restart_repeats_and_is_cancelled(tmp_path, clock):
    async with in_the_office(tmp_path) as robot:
        assert "until you cancel it" in await robot.hear("Every hour, take a picture of the stove")
    async with in_the_office(tmp_path, robot):
        assert "picture of the stove" in await robot.hear("What is scheduled?") and not robot.home.done
        for hours in (1, 2):
            clock(3600 * hours + 1)
            await robot.serve_until(lambda hours=hours: list(robot.states.values()).count("success") == hours)
        assert robot.home.deeds == ["take_picture(stove_1)"] * 2
        assert "cancelled" in await robot.hear("Cancel the picture schedule")
        assert await robot.hear("What is scheduled?") == "Nothing is scheduled."


@in_a_loop
async def test_a_reminder_is_said_beside_the_task_and_a_move_waits_for_its_end(tmp_path, clock):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Remind me in 20 minutes to call home")
        await robot.hear("In 20 minutes, dock")
        await robot.tell("Put the apple on the desk")
        running = await robot.next_list()
        clock(1201)
        await robot.serve_until(lambda: heard(robot, "call home")() and "pending" in robot.states.values())
        await robot.carry_out(running)
        await robot.serve_until(lambda: "dock()" in robot.home.done)
        assert robot.home.deeds == ["pick(apple_1)", "place_on(apple_1, desk_1)", "dock()"]


@pytest.mark.parametrize(("is_stopped", "late_sec", "why"), [(True, 1, "I was stopped"), (False, 900, "this late")])
@in_a_loop
async def test_the_robot_does_not_set_off_after_a_stop_or_long_after_the_time(
    tmp_path, clock, is_stopped, late_sec, why
):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Dock in an hour")
        if is_stopped:
            await robot.ask("human_interact", STOP)
        clock(3600 + late_sec)
        await robot.serve_until(heard(robot, why))
        assert not robot.home.done


@pytest.mark.parametrize(
    ("when", "due"),
    [
        (When(hour=6, either_half=True), "2026-03-04 18:00"),
        (When(hour=6), "2026-03-05 06:00"),
        (When(hour=13, minute=30, tomorrow=True), "2026-03-05 13:30"),
        (When(hour=9, weekdays=[0]), "2026-03-09 09:00"),
        (When(every_sec=1800), "2026-03-04 12:30"),
    ],
)
def test_the_next_time_after_a_wednesday_noon(when, due):
    assert next_time(when, datetime(2026, 3, 4, 12).timestamp()) == datetime.fromisoformat(due).timestamp()
