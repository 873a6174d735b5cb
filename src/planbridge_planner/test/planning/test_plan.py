import re
from pathlib import Path

import pytest
from planner_home import KITCHEN, Home, declared, function
from planner_offline import actions_for, carry_out

import planbridge_planner
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.words.phrases import phrases
from planbridge_scene.bddl import read_bddl
from planbridge_scene.scene import RobotState

APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"
TOWER = """(:objects table_1 - table a b c d - block) (:init (inroom table_1 lab)
  (ontop a table_1) (ontop b a) (ontop c b) (ontop d table_1))"""


def test_a_door_is_opened_once_before_picking_and_shut_at_the_end():
    done = carry_out(Home(), APPLES_IN)
    assert (done[0], done[-1], len(done)) == ("open(fridge_1)", "close(fridge_1)", 8)


def test_a_door_stays_open_if_it_was_found_so_or_the_goal_says_so():
    assert "close(fridge_1)" not in carry_out(
        Home(KITCHEN.replace("(not (open fridge_1))", "(open fridge_1)")), APPLES_IN
    )
    assert "close(fridge_1)" not in carry_out(Home(), f"(and {APPLES_IN} (open fridge_1))")


def test_nested_doors_open_from_the_outside_and_shut_from_the_inside():
    assert carry_out(Home(), "(ontop key_1 table_1)") == [
        *("open(cabinet_1)", "open(box_1)", "pick(key_1)", "place_on(key_1, table_1)"),
        *("close(box_1)", "close(cabinet_1)"),
    ]


def test_a_door_is_shut_before_a_stage_that_does_not_need_it():
    done = carry_out(Home(), APPLES_IN, "(inside bread_1 bin_1)")
    assert done.index("close(fridge_1)") < done.index("pick(bread_1)")


def test_a_door_stays_open_for_a_stage_that_needs_it():
    done = carry_out(Home(), APPLES_IN, "(inside bread_1 fridge_1)")
    assert (done.count("open(fridge_1)"), done[-1]) == (1, "close(fridge_1)")


def test_a_later_stage_may_undo_an_earlier_one():
    assert carry_out(Home(), "(open fridge_1)", "(not (open fridge_1))") == ["open(fridge_1)", "close(fridge_1)"]


def test_a_thing_taken_in_one_stage_is_not_set_down_just_to_shut_its_door():
    done = carry_out(Home(), "(grasped milk_1)", "(ontop milk_1 table_1)")
    assert done == ["open(fridge_1)", "pick(milk_1)", "place_on(milk_1, table_1)", "close(fridge_1)"]


def test_a_thing_from_behind_a_door_ends_in_hand_with_the_door_shut():
    carry_out(home := Home(), "(grasped milk_1)")
    assert ("open", "fridge_1") in home.denied


def test_a_full_hand_is_emptied_only_when_it_is_needed():
    assert carry_out(Home(held=["bread_1"]), "(visited sofa_1)") == []
    assert carry_out(Home(held=["bread_1"]), "(inside bread_1 bin_1)") == ["place_inside(bread_1, bin_1)"]
    assert carry_out(Home(held=["bread_1"]), "(inside bread_1 fridge_1)")[0].startswith("place_on(bread_1")


def test_two_hands_hold_two_things_and_open_with_the_free_one():
    skills = [*declared(without=["pick"]), function("pick", "Pick a thing up with either hand", "object")]
    done = carry_out(Home(hands=2), "(and (grasped milk_1) (grasped bread_1))", skills=skills)
    assert done == ["open(fridge_1)", "pick(milk_1)", "close(fridge_1)", "pick(bread_1)"]


def test_a_robot_that_reports_two_held_things_has_two_hands():
    home = Home(held=["bread_1", "knife_1"], hands=2)
    assert len(carry_out(home, "(and (inside apple_1 bin_1) (grasped knife_1))")) == 3


def test_an_arm_without_a_base_reaches_everything():
    carry_out(home := Home(mobile=False), APPLES_IN, skills=declared(without=["navigate"]))
    assert len(home.done) == 8


def test_a_base_without_an_arm_goes_to_rooms():
    carry_out(home := Home(), "(visited lounge)", skills=declared(only=["navigate"]))
    assert home.done == ["navigate(lounge)"]


def test_a_container_is_filled_and_then_carried_with_its_load():
    done = carry_out(Home(), "(and (inside apple_1 bowl_1) (inside apple_1 bin_1) (inside bowl_1 bin_1))")
    assert done[1::2] == ["place_inside(apple_1, bowl_1)", "place_inside(bowl_1, bin_1)"]


@pytest.mark.parametrize(
    ("goal", "trips"),
    [
        ("(and (ontop knife_1 sofa_1) (ontop bread_1 table_1))", 3),
        ("(and (inside apple_3 bowl_1) (inside apple_1 bowl_1))", 2),
        ("(and (inside apple_3 bowl_1) (inside bowl_1 fridge_1))", 3),
        ("(and (inside apple_1 bowl_1) (ontop bowl_1 sofa_1) (ontop bread_1 sink_1))", 5),
    ],
)
def test_one_trip_starts_where_the_last_one_ended(goal, trips):
    carry_out(home := Home(), goal)
    assert sum(action.startswith("navigate") for action in home.done) == trips


def test_a_box_that_was_opened_is_shut_before_it_is_carried():
    done = carry_out(Home(), "(and (ontop key_1 table_1) (ontop box_1 sofa_1))")
    assert done.index("close(box_1)") < done.index("pick(box_1)")


def test_a_covered_block_is_cleared_first():
    assert carry_out(Home(TOWER), "(ontop a d)")[::2] == ["pick(c)", "pick(b)", "pick(a)"]


def test_a_tower_is_turned_over_in_three_moves_by_one_pick_and_place_skill():
    skills = [function("pick_place", "", "a b")]
    done = carry_out(Home(TOWER, mobile=False), "(and (ontop a b) (ontop b c) (ontop c d))", skills=skills)
    assert done == ["pick_place(c, d)", "pick_place(b, c)", "pick_place(a, b)"]


def test_what_is_so_already_counts_towards_a_number():
    home = Home(KITCHEN.replace("(ontop apple_3 table_1)", "(inside apple_3 bowl_1)"))
    assert len(carry_out(home, "(forn (2) (?a - apple) (inside ?a bowl_1))")) == 2


def test_a_thing_is_sliced_heated_and_served_and_the_knife_goes_back():
    home = Home()
    carry_out(home, "(and (sliced bread_1) (hot bread_1) (has person_1 bread_1))")
    assert home.rests["knife_1"] == ("ontop", "table_1") and not home.held


def test_a_washed_thing_goes_back_where_it_was():
    assert carry_out(Home(), "(clean bowl_1)") == ["pick(bowl_1)", "wash(bowl_1)", "place_on(bowl_1, table_1)"]


def test_a_forbidden_thing_is_planned_around():
    done = carry_out(Home(), "(exists (?a - apple) (inside ?a bin_1))", untouched=["apple_1", "apple_2"])
    assert done[0] == "pick(apple_3)"


def test_custom_skills_are_chained_through_their_conditions():
    skills = [
        *declared(without=["open"]),
        function("open", "", "door", conditions="(and (handempty) (not (locked ?door)))"),
        function(
            "zap", "", "tool what", conditions="(and (grasped ?tool) (fits ?tool ?what) (visited ?what))",
            effects="(not (locked ?what))",
        ),
    ]  # fmt: skip
    scene = read_bddl(KITCHEN.replace("(:init", "(:init (locked fridge_1) (fits key_1 fridge_1)"))
    actions = actions_for(scene, RobotState(), "(ontop milk_1 table_1)", skills=skills)
    order = ["open(box_1)", "pick(key_1)", "zap(key_1, fridge_1)", "open(fridge_1)", "pick(milk_1)"]
    assert [action for action in actions if action in order] == order
    assert {"close(fridge_1)", "close(box_1)", "close(cabinet_1)"} <= set(actions)


def test_a_machine_that_treats_its_contents_is_loaded_run_and_unloaded():
    cycle = function(
        "cycle",
        conditions="(and (visited microwave_1) (not (open microwave_1)))",
        effects="(forall (?x - apple) (imply (inside ?x microwave_1) (baked ?x)))",
    )
    goal = "(and (baked apple_1) (ontop apple_1 table_1))"
    actions = actions_for(read_bddl(KITCHEN), RobotState(), goal, skills=[*declared(), cycle])
    assert [action.split("(")[0] for action in actions if "navigate" not in action] == (
        ["open", "pick", "place_inside", "close", "cycle", "open", "pick", "place_on", "close"]
    )


def test_a_custom_skill_may_be_the_only_way_to_put_a_thing_somewhere():
    toss = function("toss", "", "it", conditions="(grasped ?it)", effects="(inside ?it bin_1)")
    skills = [*declared(only=["navigate", "pick"]), toss]
    assert actions_for(read_bddl(KITCHEN), RobotState(), "(inside bread_1 bin_1)", skills=skills)[-1] == "toss(bread_1)"


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("(ontop fridge_1 sofa_1)", "fixed"),
        ("(open table_1)", "no_door"),
        ("(toggled_on apple_1)", "no_switch"),
        ("(has sofa_1 apple_1)", "not_a_person"),
        ("(under apple_1 table_1)", "lacks_skill"),
        ("(frozen apple_1)", "no_effect"),
        ("(and (grasped apple_1) (grasped apple_2))", "hands_full"),
        ("(and (inside apple_1 bin_1) (inside apple_1 fridge_1))", "conflict"),
        ("(and (inside bowl_1 box_1) (inside box_1 bowl_1))", "conflict"),
        ("(forn (4) (?a - apple) (inside ?a bin_1))", "too_few_things"),
    ],
)
def test_the_impossible_gets_its_reason(goal, reason):
    with pytest.raises(NoPlanError) as raised:
        carry_out(Home(), goal)
    assert raised.value.reason == reason


def test_a_search_that_explodes_is_given_up():
    pigeons, holes = [f"p{n}" for n in range(14)], [f"h{n}" for n in range(13)]
    facts = " ".join(f"(ontop {name} table_1)" for name in pigeons + holes)
    home = Home(f"(:objects table_1 - table {' '.join(pigeons)} - pen {' '.join(holes)} - plate) (:init {facts})")
    housed = "(forall (?p - pen) (exists (?h - plate) (ontop ?p ?h)))"
    alone = "(forall (?h - plate) (forn (1) (?p - pen) (ontop ?p ?h)))"
    with pytest.raises(NoPlanError, match="too_hard"):
        carry_out(home, f"(and {housed} {alone})", cpu_sec=0.2)


def test_every_reason_that_the_planner_can_give_has_its_phrase():
    sources = "".join(file.read_text() for file in Path(planbridge_planner.__file__).parent.rglob("*.py"))
    reasons = set(re.findall(r'(?:Stuck|NoPlan)Error\(\s*"(\w+)"', sources)) - {"avoided"}
    assert len(reasons) > 10 and not reasons - set(phrases("en"))


@pytest.mark.parametrize(("floor", "fixture"), [("floor_1", "door_1"), ("floor_2", "sofa_1")])
def test_what_is_put_next_to_a_fixture_is_on_the_floor_of_its_room(floor, fixture):
    scene = """(:objects box_1 - box floor_1 floor_2 - floor table_1 - table door_1 - door sofa_1 - sofa)
      (:init (ontop box_1 table_1) (inroom table_1 hall) (inroom door_1 hall) (inroom floor_1 hall)
             (inroom sofa_1 lounge) (inroom floor_2 lounge))"""
    actions = carry_out(Home(scene), f"(and (ontop box_1 {floor}) (nextto box_1 {fixture}))")
    assert actions[-1] == f"place_next_to(box_1, {fixture})"
    with pytest.raises(NoPlanError, match="conflict"):
        carry_out(Home(scene), f"(and (ontop box_1 table_1) (nextto box_1 {fixture}))")
