"""What a person says while the robot works, over a real socket."""

import pytest
from planner_client import in_a_loop
from planner_instructions import STOP
from planner_office import in_the_office


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Thanks!", "You are welcome."),
        ("Where is the apple?", "The apple is on the countertop."),
        ("What are you doing?", 'I am busy with "Put the milk on the desk".'),
        ("Good job", "Thank you."),
        ("Flibber the gibbet", "I am going on with my task."),
        ("Bread goes in the fridge", "I will remember that."),
    ],
)
@in_a_loop
async def test_talk_leaves_the_task_running(tmp_path, text, answer):
    async with in_the_office(tmp_path) as robot:
        task = await robot.tell("Put the milk on the desk")
        running = await robot.next_list()
        assert (await robot.aside(text)).endswith(answer)
        await robot.carry_out(running)
        assert await robot.finish(task) == "success"
        assert robot.home.shows("(and (ontop milk_1 desk_1) (not (open fridge_1)))")


@in_a_loop
async def test_after_that_waits_its_turn(tmp_path):
    async with in_the_office(tmp_path) as robot:
        first = await robot.tell("Put the apple on the desk")
        running = await robot.next_list()
        second = await robot.tell("After that, turn on the lamp")
        await robot.serve_until(lambda: robot.states.get(second) == "pending")
        await robot.carry_out(running)
        await robot.finish(second)
        assert robot.home.deeds == ["pick(apple_1)", "place_on(apple_1, desk_1)", "toggle_on(lamp_1)"]
        assert robot.states == {first: "success", second: "success"}


@in_a_loop
async def test_what_is_queued_behind_a_failure_is_not_begun(tmp_path):
    async with in_the_office(tmp_path) as robot:
        robot.fault = lambda action: "it is too heavy" if action.startswith("pick") else None
        await robot.tell("Put the apple on the desk")
        running = await robot.next_list()
        second = await robot.tell("And then turn on the lamp")
        await robot.serve_until(lambda: second in robot.states)
        await robot.carry_out(running)
        assert await robot.finish(second) == "failed"
        assert "was not finished" in robot.words[second][-1] and not robot.home.deeds


@in_a_loop
async def test_wait_pauses_and_carry_on_goes_on_where_it_was(tmp_path):
    async with in_the_office(tmp_path) as robot:
        await robot.tell("Turn left, then put the apple on the desk, then dock")
        await robot.until("pick")
        assert "carry on" in await robot.hear("Wait a moment")
        assert robot.home.deeds == ["turn(90)"]
    async with in_the_office(tmp_path, robot):
        assert (await robot.hear("Carry on")).endswith("Done.")
        assert robot.home.deeds == ["turn(90)", "pick(apple_1)", "place_on(apple_1, desk_1)", "dock()"]


@pytest.mark.parametrize("stop", [STOP, {"text": "Stop!", "instruction_id": "stop"}])
@in_a_loop
async def test_after_a_stop_there_is_nothing_to_carry_on_with(tmp_path, stop):
    async with in_the_office(tmp_path) as robot:
        await robot.tell("Put the apple on the desk")
        await robot.next_list()
        await robot.hear("Hold on")
        await robot.ask("human_interact", stop)
        assert await robot.hear("Carry on") == "There is nothing to go on with."
        assert not robot.home.done


@in_a_loop
async def test_again_repeats_the_last_request_of_any_kind(tmp_path):
    async with in_the_office(tmp_path) as robot:
        assert await robot.hear("Again") == "There is nothing to repeat."
        await robot.hear("Back up 20 cm")
        await robot.hear("Once more")
        assert await robot.hear("Where is the milk?") == await robot.hear("Repeat that")
        assert robot.home.done == ["move(-0.2)"] * 2


@in_a_loop
async def test_a_correction_changes_the_present_request_and_keeps_the_rest(tmp_path):
    async with in_the_office(tmp_path) as robot:
        await robot.tell("Put the apple on the desk, then dock")
        await robot.next_list()
        await robot.hear("No, on the shelf")
        assert robot.home.deeds == ["pick(apple_1)", "place_on(apple_1, shelf_1)", "dock()"]


@in_a_loop
async def test_a_prohibition_in_passing_binds_the_task_which_goes_on(tmp_path):
    async with in_the_office(tmp_path) as robot:
        await robot.tell("Put the apple on the desk, then throw the bread away")
        await robot.next_list()
        assert "was told" in await robot.hear("Don't touch the bread")
        assert "pick(bread_1)" not in robot.home.done
        await robot.tell("Put the apple on the shelf")
        await robot.next_list()
        assert (await robot.hear("Don't touch the milk")).endswith("Done.")
        assert robot.home.shows("(ontop apple_1 shelf_1)")


@in_a_loop
async def test_a_replaced_task_is_announced_and_leaves_things_safe(tmp_path):
    async with in_the_office(tmp_path) as robot:
        first = await robot.tell("Turn the lamp on for ten minutes")
        await robot.until("wait")
        await robot.hear("Go to table 4")
        assert robot.words[first] == ['I leave "Turn the lamp on for ten minutes" unfinished.']
        assert robot.home.deeds == ["toggle_on(lamp_1)", "toggle_off(lamp_1)"] and robot.home.at == "table_4"


@in_a_loop
async def test_a_task_that_is_given_up_shuts_what_it_opened(tmp_path):
    async with in_the_office(tmp_path) as robot:
        robot.fault = lambda action: "it is too heavy" if action.startswith("pick") else None
        assert "I gave up" in await robot.hear("Put the milk on the desk")
        assert robot.home.deeds == ["open(fridge_1)", "close(fridge_1)"]


@in_a_loop
async def test_a_question_in_the_middle_of_a_program_keeps_its_place(tmp_path):
    async with in_the_office(tmp_path) as robot:
        assert "red mug or the blue mug" in await robot.hear("Turn right, then put the mug on the shelf and dock")
        assert "It is" in await robot.hear("What time is it?")
        await robot.hear("The blue one")
        assert robot.home.deeds == ["turn(-90)", "pick(mug_2)", "place_on(mug_2, shelf_1)", "dock()"]


@pytest.mark.parametrize(("answers", "taken"), [(["Yes"], True), (["No"], False), (["Hello", "Yes"], False)])
@in_a_loop
async def test_only_a_yes_right_after_the_question_allows_what_is_doubtful(tmp_path, answers, taken):
    async with in_the_office(tmp_path) as robot:
        await robot.hear("Give the apple to Anna")
        assert "May I take it?" in await robot.hear("Put the apple on the shelf")
        for answer in answers:
            await robot.hear(answer)
        assert robot.home.shows("(ontop apple_1 shelf_1)") == taken


@pytest.mark.parametrize(("answer", "deeds"), [("Yes please", ["give(apple_1, anna)"]), ("No, thanks", [])])
@in_a_loop
async def test_a_persons_answer_is_used(tmp_path, answer, deeds):
    async with in_the_office(tmp_path) as robot:
        task = await robot.tell("Ask Anna if she wants an apple, and if she says yes, bring her the apple")
        await robot.carry_out(await robot.until("speak"))
        await robot.tell(answer, human_id="anna")
        assert await robot.finish(task) == "success"
        assert "if you want an apple" in robot.home.deeds[0] and robot.home.deeds[2:] == deeds
