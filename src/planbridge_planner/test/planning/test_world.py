"""The one world in which plans are searched and descriptions resolved."""

import pytest

from planbridge_planner.planning.world import PlanningState
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.scene import RobotState, Scene

ROOMS = "inroom table_1 kitchen, inroom floor_1 kitchen, inroom sofa_1 lounge, inroom person_1 lounge"


def scene_of(text):
    facts = {tuple(fact.split()) for fact in text.split(",")}
    return Scene({name: name[:-2] for fact in facts for name in fact[1:] if name[-1].isdigit()}, facts)


def world_of(text):
    return PlanningState(scene_of(text), RobotState())


def test_what_a_person_has_is_where_they_are():
    world = world_of(f"{ROOMS}, has person_1 bowl_1, inside apple_1 bowl_1")
    assert world.carriers("apple_1") == [("inside", "bowl_1"), ("has", "person_1")]
    assert world.room("apple_1") == "lounge"
    world.apply(("ontop", "bowl_1", "table_1"), True)
    assert (world.room("apple_1"), world.holders("bowl_1")) == ("kitchen", [])


def test_a_ring_of_carriers_ends():
    assert world_of("has person_1 chair_1, ontop person_1 chair_1").carriers("chair_1") == [("has", "person_1")]


@pytest.mark.parametrize(
    ("facts", "fixed"),
    [
        ("ontop cup_1 table_1, ontop cat_1 table_1", {"table_1", "cat_1"}),
        (f"{ROOMS}, ontop person_1 sofa_1, inroom piano_1 lounge", {"table_1", "piano_1"}),
        (f"{ROOMS}, ontop cup_1 table_1, inroom cup_1 kitchen", {"table_1"}),
    ],
)
def test_furniture_and_animals_are_fixed_however_the_scene_gives_rooms(facts, fixed):
    world = world_of(facts)
    assert set(filter(world.is_fixed, world.scene.things.keys() & {"table_1", "cat_1", "cup_1", "piano_1"})) == fixed


def test_a_thing_that_is_put_on_its_own_load_is_first_freed_of_it():
    world = world_of("ontop block_1 table_1, ontop block_2 block_1")
    world.apply(("ontop", "block_1", "block_2"), True)
    assert list(world.below("block_1")) == [("ontop", "block_2"), ("ontop", "table_1")]


def test_a_new_state_is_told_until_it_is_taken_back():
    world = world_of("red apple_1")
    mark, before = world.mark(), world.states_of("apple_1")
    world.apply(("sliced", "apple_1"), True)
    assert world.states_of("apple_1") == {"red": True, "sliced": True}
    world.rewind(mark)
    assert world.states_of("apple_1") == before == {"red": True}


@pytest.mark.parametrize(
    ("facts", "text", "goal"),
    [
        (
            "ontop plate_1 table_1, ontop apple_1 plate_1, inside apple_1 bin_1, ontop apple_2 sofa_1",
            "put the apple that is on the table on the floor",
            "(ontop apple_1 floor_1)",
        ),
        (
            "ontop cup_1 table_1, ontop book_1 table_1, ontop book_2 sofa_1, ontop pen_1 sofa_1, nextto cup_1 book_1",
            "put the cup on the sofa, then put the book next to the cup on the floor",
            "(ontop book_2 floor_1)",
        ),
    ],
)
def test_descriptions_speak_of_the_world_as_the_plan_would_leave_it(facts, text, goal):
    result = ImaginedRobot(scene_of(f"{ROOMS}, {facts}"), usual_skills()).preview(text)
    assert goal in " ".join(result.goals), result
