"""Namesakes in rooms whose names are addresses."""

import pytest

from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.formula import atoms
from planbridge_scene.goals import read_goal
from planbridge_scene.scene import Scene

ROOMS = {
    "mill_house.kitchen": "lamp_1 table_1 mill_house",
    "mill_house.hallway": "lamp_2",
    "the_fox_and_hound_inn.kitchen": "lamp_3 table_2",
    "the_fox_and_hound_inn.common_room": "lamp_4 piano_1",
    "hill_school.music_room": "lamp_5 piano_2",
    "hill_school.hallway": "lamp_6",
    "hostel_for_hill_school.common_room": "lamp_7",
    "park_lodge.baker_bedroom": "lamp_8",
    "willow_park.park": "bench_1",
}


def town():
    scene = Scene({"apple_1": "apple"}, {("ontop", "apple_1", "bench_1")})
    for room, names in ROOMS.items():
        for name in names.split():
            scene.things[name] = "place.n.01" if name == "mill_house" else name[:-2]
            scene.facts.add(("inroom", name, room))
            if name.startswith(("lamp", "piano")):
                scene.denied.add(("toggled_on", name))
    return scene


def preview_of(dialogue, stand=None):
    robot, result = ImaginedRobot(town(), usual_skills()), None
    robot.agent.stand = stand
    for text in dialogue.split(" | "):
        assert result is None or result.status == "question", result
        result = robot.preview(text)
    return result


def targets(dialogue, stand=None):
    result = preview_of(dialogue, stand)
    assert result.status == "planned", result
    return " ".join(fact[-1] for goal in result.goals for fact in atoms(read_goal(goal)))


@pytest.mark.parametrize(
    ("dialogue", "wanted"),
    [
        ("Go to the kitchen in Mill House", "mill_house.kitchen"),
        ("Go to the common room of the Fox and Hound", "the_fox_and_hound_inn.common_room"),
        ("Go to the school's hallway", "hill_school.hallway"),
        ("Go to the corridor in Mill House", "mill_house.hallway"),
        ("Go to Mill House", "mill_house"),
        ("Go to the hostel", "hostel_for_hill_school.common_room"),
        ("Go to the park", "willow_park.park"),
        ("Go to hill_school.music_room.", "hill_school.music_room"),
        ("Go to mill_house.kitchen", "mill_house.kitchen"),
        ("Turn on Millbrook:Mill House:kitchen:lamp", "lamp_1"),
        ("Turn on the lamp in the baker's bedroom", "lamp_8"),
        ("Turn on the baker's lamp", "lamp_8"),
        ("Turn on the lamp in the kitchen at the inn", "lamp_3"),
        ("Turn on all the lamps in Hill School", "lamp_5 lamp_6"),
        ("Go to the music room and turn on the lamp", "hill_school.music_room lamp_5"),
        ("Go to the kitchen of the inn and turn on the piano", "the_fox_and_hound_inn.kitchen piano_1"),
        ("Go to Mill House and turn on the lamps", "mill_house lamp_1 lamp_2"),
        ("Go to Mill House and turn on the lamp | the one in the hallway", "mill_house lamp_2"),
        ("Turn on the piano | the school one", "piano_2"),
        ("Turn on the lamp | in Mill House | the kitchen", "lamp_1"),
        ("Go to the kitchen | the inn", "the_fox_and_hound_inn.kitchen"),
        ("Go to the hallway | the second", "mill_house.hallway"),
        ("Go to the kitchen | turn on the piano in the inn", "piano_1"),
        ("Put the apple in the kitchen | Mill House", "table_1"),
    ],
)
def test_an_address_or_an_answer_picks_one_of_many(dialogue, wanted):
    assert targets(dialogue) == wanted


def test_the_one_where_the_robot_stands_is_meant():
    assert targets("Turn on the lamp", stand="piano_2") == "lamp_5"
    assert targets("Go to the hallway", stand="piano_2") == "hill_school.hallway"


def test_the_question_gives_the_addresses():
    assert preview_of("Turn on the piano").message == (
        "Which do you mean: the piano in the common room in the fox and hound inn "
        "or the piano in the music room in the hill school?"
    )
    assert preview_of("Turn on the lamp").message.startswith("I know 8 of those, such as the lamp in the ")


@pytest.mark.parametrize(
    "text",
    [
        "Go to the kitchen",
        "Go to the miller's kitchen",
        "Go to the music room in Mill House",
        "Go to the music room in the castle",
        "Turn on the piano in Mill House",
        "Turn on the hostel piano",
    ],
)
def test_a_missing_or_wrong_address_moves_nothing(text):
    assert preview_of(text).status != "planned"
