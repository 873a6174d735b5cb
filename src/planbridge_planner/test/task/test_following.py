import random

import pytest
from planner_client import in_a_loop, served
from planner_home import KITCHEN, Home, declared, function

from planbridge_planner.words import phrases
from planbridge_scene.graph import write_graph
from planbridge_scene.scene import Scene

APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"
BREAD_IN_BIN = "(inside bread_1 bin_1)"
AS_FOUND = f"(and {APPLES_IN} (not (open fridge_1)))"


def unexplored(*furniture):
    return Home(KITCHEN.replace("(:init", "(:init " + " ".join(f"(unexplored {name})" for name in furniture)))


def failing(prefix, message="it slipped"):
    return lambda action: message if action.startswith(prefix) else None


@in_a_loop
async def test_each_list_is_one_named_step_and_the_status_follows_it(tmp_path):
    async with served(tmp_path) as robot:
        assert await robot.instruct("Put all the apples in the fridge, then throw the bread in the bin.") == "success"
    assert robot.home.shows(f"(and {AS_FOUND} {BREAD_IN_BIN})")
    assert [sum("pick" in action for action in actions) for actions in robot.lists] == [1, 1, 1, 0, 1]
    first, last = robot.statuses[0]["mid_task"], robot.statuses[-1]["mid_task"]
    assert [state for _, state in first] == ["running", *["pending"] * 4]
    assert last == [[name, "success"] for name, _ in first]
    assert "apple" in first[0][0] and "fridge" in first[0][0] and "_1" not in first[0][0]


@in_a_loop
async def test_a_goal_that_holds_already_succeeds_without_motion(tmp_path):
    async with served(tmp_path) as robot:
        assert await robot.instruct("(inside milk_1 fridge_1)") == "success" and not robot.lists


@pytest.mark.parametrize(
    ("text", "words"),
    [("(inside unicorn_1 bin_1)", "unicorn"), ("(ontop fridge_1 sofa_1)", "fridge"), ("(inside bread_1", "column 1")],
)
@in_a_loop
async def test_what_cannot_be_done_is_explained_without_motion(tmp_path, text, words):
    async with served(tmp_path) as robot:
        assert await robot.instruct(text) != "success" and not robot.lists and words in robot.said[-1]


@in_a_loop
async def test_nothing_moves_if_only_a_later_stage_is_impossible(tmp_path):
    async with served(tmp_path, Home(KITCHEN.replace("sink_1 - sink", "sink_1 - stool"))) as robot:
        assert await robot.instruct("Put the bread in the bin, then wash the bowl.") != "success" and not robot.lists


@in_a_loop
async def test_skills_that_could_not_be_used_are_named_when_one_is_lacking(tmp_path):
    async with served(tmp_path, skills=[*declared(only=["navigate"]), function("yoink", "", "x")]) as robot:
        assert await robot.instruct("(grasped bread_1)") == "failed" and "yoink" in robot.said[-1]


@in_a_loop
async def test_slipped_things_are_fetched_from_where_they_fell(tmp_path):
    luck, home = random.Random(3), Home()

    def slip(action):
        if luck.random() < 0.3:
            for thing in home.held:
                home.rests[thing] = ("ontop", luck.choice(["sofa_1", "table_1"]))
            home.held.clear()
            return "it slipped"

    async with served(tmp_path, home, fault=slip) as robot:
        assert await robot.instruct(APPLES_IN) == "success"
    assert home.shows(AS_FOUND) and home.done.count("open(fridge_1)") == 1 and len(robot.tried) > len(home.done) + 3


@in_a_loop
async def test_another_thing_is_taken_when_one_keeps_slipping(tmp_path):
    async with served(tmp_path, fault=failing("pick(apple_1")) as robot:
        assert await robot.instruct("(or (inside apple_1 bin_1) (inside apple_2 bin_1))") == "success"
    assert robot.tried.count("pick(apple_1)") == 3 and robot.home.shows("(inside apple_2 bin_1)")


@pytest.mark.parametrize(
    ("error", "tries"), [("the bread is too wide", 2), ("the gripper is jammed", 4), ("the bread has slipped", 8)]
)
@in_a_loop
async def test_giving_up_comes_sooner_the_less_luck_can_help_and_still_shuts_the_door(tmp_path, error, tries):
    async with served(tmp_path, fault=failing("pick", error)) as robot:
        assert await robot.instruct("(inside bread_1 fridge_1)") == "failed"
    assert robot.tried.count("pick(bread_1)") == tries and error in robot.said[-1]
    assert robot.home.done[-1] == "close(fridge_1)" and robot.statuses[-1]["mid_task"][0][1] == "failed"


@in_a_loop
async def test_the_robot_drives_up_again_to_what_is_out_of_reach(tmp_path):
    home = Home()

    def short_of_it(action):
        return "bread_1 is out of reach" if action.startswith("pick") and len(home.done) < 2 else None

    async with served(tmp_path, home, fault=short_of_it) as robot:
        assert await robot.instruct("(grasped bread_1)") == "success"
    assert robot.tried == ["navigate(bread_1)", "pick(bread_1)"] * 2


@pytest.mark.parametrize(
    "error", ["refused: Bo said no", "The kitchen is a forbidden zone", "emergency stop is pressed"]
)
@in_a_loop
async def test_a_refusal_ends_the_task_at_once(tmp_path, error):
    async with served(tmp_path, fault=failing("pick", error)) as robot:
        assert await robot.instruct(APPLES_IN) == "failed"
    assert len(robot.lists) == 1 and error.removeprefix("refused: ") in robot.said[-1]


@in_a_loop
async def test_success_that_the_scene_does_not_show_is_not_believed(tmp_path):
    async with served(tmp_path) as robot:
        robot.home.run = lambda action: None
        assert await robot.instruct(BREAD_IN_BIN) == "failed" and 1 < len(robot.lists) <= 6


@in_a_loop
async def test_one_error_that_sounds_lasting_does_not_end_a_task_that_has_had_bad_luck(tmp_path):
    errors = ["TF has no frame 'map'", "it slipped"]
    async with served(tmp_path, fault=lambda action: errors and action.startswith("pick") and errors.pop()) as robot:
        assert await robot.instruct(BREAD_IN_BIN) == "success" and not errors


@in_a_loop
async def test_a_custom_skill_is_not_repeated_when_its_effect_does_not_show(tmp_path):
    async with served(tmp_path, skills=[function("dose", "", "x", effects="(dosed ?x)")]) as robot:
        robot.home.dose = lambda thing: None
        assert await robot.instruct("(dosed milk_1)") == "failed" and robot.tried == ["dose(milk_1)"]


@in_a_loop
async def test_the_plan_follows_what_a_person_does_meanwhile(tmp_path):
    home = Home()

    def meddle(action):
        if action == "place_inside(apple_1, fridge_1)":
            home.rests.update(apple_2=("inside", "fridge_1"), apple_3=("inside", "cabinet_1"))

    async with served(tmp_path, home, fault=meddle) as robot:
        assert await robot.instruct(APPLES_IN) == "success"
    assert home.shows(f"(and {AS_FOUND} (not (open cabinet_1)))") and robot.tried == home.done
    assert "pick(apple_2)" not in home.done


@in_a_loop
async def test_an_earlier_stage_that_was_undone_is_made_good_before_success(tmp_path):
    home = Home()

    def meddle(action):
        if action == "pick(knife_1)":
            home.rests["bread_1"] = ("ontop", "sofa_1")

    async with served(tmp_path, home, fault=meddle) as robot:
        assert await robot.instruct("Put the bread in the bin, then put the knife in the sink.") == "success"
    assert home.shows(f"(and {BREAD_IN_BIN} (inside knife_1 sink_1))")


@in_a_loop
async def test_a_scene_that_never_settles_is_given_up(tmp_path):
    home = Home()

    def undo(action):
        if action.startswith("pick"):
            home.rests["apple_2" if "apple_1" in action else "apple_1"] = ("ontop", "counter_1")

    async with served(tmp_path, home, fault=undo) as robot:
        assert await robot.instruct("(and (inside apple_1 bin_1) (inside apple_2 bin_1))") == "failed"
    assert len(robot.lists) < 30


@in_a_loop
async def test_a_thing_that_vanishes_is_named(tmp_path):
    home = Home()

    def steal(action):
        if home.things.pop("apple_3", None):
            del home.rests["apple_3"]

    async with served(tmp_path, home, fault=steal) as robot:
        assert await robot.instruct("(and (inside apple_1 bin_1) (inside apple_3 bin_1))") == "failed"
    assert "apple" in robot.said[-1]


def test_a_thing_that_has_left_the_scene_is_called_by_the_category_in_its_name():
    assert phrases.name("coffee_cup.n.01_12", Scene(), "en") == "the coffee cup"


@in_a_loop
async def test_an_undeclared_need_for_an_empty_hand_is_learned_from_the_error(tmp_path):
    skills = [*declared(without=["close"]), function("close", "Close a door", "object")]
    async with served(tmp_path, skills=skills) as robot:
        assert await robot.instruct("(ontop milk_1 table_1)") == "success"
    assert len(robot.tried) == len(robot.home.done) + 1 and robot.home.shows("(not (open fridge_1))")


@in_a_loop
async def test_a_shut_door_that_the_scene_does_not_mention_is_learned_from_the_error(tmp_path):
    async with served(tmp_path) as robot:
        robot.environment = lambda: (
            (it := robot.home.environment()) | {"bddl": it["bddl"].replace("(not (open fridge_1))", "")}
        )
        assert await robot.instruct(APPLES_IN) == "success" and robot.home.shows(AS_FOUND)


@in_a_loop
async def test_a_door_that_is_ajar_is_opened_once_it_has_kept_the_hand_out(tmp_path):
    def half_shut(action):
        is_in_the_way = action.startswith("place_inside") and "open(fridge_1)" not in robot.home.done
        return "fridge_1 is half shut; open it fully first" if is_in_the_way else None

    def environment():
        said = "(not (open fridge_1))" if "open(fridge_1)" in robot.home.done else "(open fridge_1) (ajar fridge_1)"
        return (it := robot.home.environment()) | {"bddl": it["bddl"].replace("(not (open fridge_1))", said)}

    async with served(tmp_path, fault=half_shut) as robot:
        robot.environment = environment
        assert await robot.instruct("(inside bread_1 fridge_1)") == "success"
    assert robot.tried.count("place_inside(bread_1, fridge_1)") == 2 and robot.home.shows("(inside bread_1 fridge_1)")


@in_a_loop
async def test_a_graph_with_no_agent_state_is_enough(tmp_path):
    async with served(tmp_path) as robot:
        robot.environment = lambda: {"graph": write_graph(robot.home.scene())}
        for goal in (APPLES_IN, "(grasped bread_1)", "(visited sofa_1)", BREAD_IN_BIN):
            assert await robot.instruct(goal) == "success" and robot.home.shows(goal)
    assert robot.tried == robot.home.done


@in_a_loop
async def test_open_surfaces_are_searched_first_then_likely_doors_and_the_destination_last(tmp_path):
    home = unexplored("cabinet_1", "fridge_1", "sofa_1", "bin_1")
    async with served(tmp_path, home) as robot:
        assert await robot.instruct("Put the milk in the bin.") == "success"
    assert home.done[:3] == ["navigate(sofa_1)", "navigate(fridge_1)", "open(fridge_1)"]
    assert home.shows("(and (inside milk_1 bin_1) (not (open fridge_1)))")
    assert [action for action in home.done if action.startswith("open")] == ["open(fridge_1)"]


@in_a_loop
async def test_a_fruitless_search_shuts_every_door_and_says_so(tmp_path):
    home = unexplored("cabinet_1", "fridge_1")
    async with served(tmp_path, home) as robot:
        assert await robot.instruct("(inside banana_1 bin_1)") == "failed" and "banana" in robot.said[-1]
    assert [action[:4] for action in home.done if "navigate" not in action] == ["open", "clos", "open", "clos"]


@in_a_loop
async def test_for_all_of_a_kind_surfaces_are_searched_and_doors_left_shut(tmp_path):
    home = unexplored("table_1", "sofa_1", "cabinet_1")
    async with served(tmp_path, home) as robot:
        assert await robot.instruct("Put all the apples in the bin.") == "success"
    assert home.shows("(forall (?a - apple) (inside ?a bin_1))") and "open(cabinet_1)" not in home.done


@in_a_loop
async def test_a_robot_whose_detector_is_dead_does_not_search_the_whole_house(tmp_path):
    home = unexplored("table_1", "sofa_1", "cabinet_1")
    async with served(tmp_path, home, fault=lambda _: "the detector is silent") as robot:
        robot.environment = lambda: home.environment() | {"error_code": "sensor_silent"}
        assert await robot.instruct("How many apples are there?") == "failed"
    assert len(robot.tried) == 2 and "detector is silent" in robot.said[-1]


@pytest.mark.parametrize("stated", ["", "(not (toggled_on kettle_1))"])
@in_a_loop
async def test_a_switch_whose_state_is_not_observed_is_not_said_to_be_off(tmp_path, stated):
    scene = KITCHEN.replace("sink_1 - sink", "sink_1 - sink kettle_1 - kettle")
    home = Home(scene.replace("(:init", f"(:init (inroom kettle_1 kitchen) (remembered kettle_1) {stated}"))
    async with served(tmp_path, home) as robot:
        for text in ("Turn off the kettle.", "(not (toggled_on kettle_1))"):
            assert await robot.instruct(text) != "success" and "cannot" in robot.said[-1]
        await robot.instruct("Is the kettle on?")
    assert robot.said[-1].startswith("I cannot tell")


@in_a_loop
async def test_a_thing_that_goes_missing_in_a_later_stage_is_searched_for(tmp_path):
    home = unexplored("sofa_1")
    home.things["book.n.02_1"], home.rests["book.n.02_1"] = "book", ("ontop", "table_1")

    def hide_the_book(action):
        if action == "navigate(book.n.02_1)" and home.rests["book.n.02_1"][1] == "table_1":
            home.rests["book.n.02_1"] = ("ontop", "sofa_1")
            return "it is gone"
        return None

    async with served(tmp_path, home, fault=hide_the_book) as robot:
        assert await robot.instruct("Put the bread in the bin, then put the book in the bin.") == "success"
    assert home.shows(f"(and {BREAD_IN_BIN} (inside book.n.02_1 bin_1))") and "navigate(sofa_1)" in home.done


@in_a_loop
async def test_nobody_searches_for_a_unicorn(tmp_path):
    async with served(tmp_path, unexplored("sofa_1", "fridge_1")) as robot:
        assert await robot.instruct("Put the unicorn in the bin.") != "success" and not robot.lists and robot.said


@in_a_loop
async def test_an_error_that_luck_has_no_part_in_is_tried_only_twice(tmp_path):
    async with served(tmp_path, fault=failing("pick", "bread_1 is 140 mm wide, too wide for the gripper")) as robot:
        assert await robot.instruct(BREAD_IN_BIN) == "failed"
    assert robot.tried.count("pick(bread_1)") == 2 and "too wide" in robot.said[-1]
