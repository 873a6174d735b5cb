"""Naming rooms and furniture in words."""

import pytest
from planner_client import in_a_loop
from planner_home import function
from planner_office import ServiceRobot, in_the_office

from planbridge_planner.language.reading import ReadRequest, language_in, read
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol import messages
from planbridge_scene.scene import Scene

NAME_THIS = function("name_this", "Give a lasting name to the furniture that the robot faces", "name what")


def naming_in(text):
    reading = read(text, language_in(text, "en"), Vocabulary(Scene({"table_1": "table"})))
    first = reading.program.steps[0] if isinstance(reading, ReadRequest) else None
    return (first.kind, first.name) if getattr(first, "kind", "") in ("furniture", "room") else None


@pytest.mark.parametrize(
    ("text", "naming"),
    [
        ("This is the coffee table", ("furniture", "coffee table")),
        ("Robot, this is Anna's desk", ("furniture", "anna's desk")),
        ("Let's call this the altar", ("furniture", "altar")),
        ("This table is the side table", ("furniture", "side table")),
        ("Rename the table to workbench", ("furniture", "workbench")),
        ("this is the kitchen.", ("room", "kitchen")),
        ("You are in the guest bedroom", ("room", "guest bedroom")),
        ("Call this room the snug", ("room", "snug")),
        ("Это кухня", ("room", "kitchen")),
        ("这是茶几", ("furniture", "coffee table")),
        *(
            (text, None)
            for text in (
                "This is the wrong table",
                "This is not the kitchen",
                "This is the kitchen?",
                "This is a nice table",
                "This is my mug",
                "This is Anna",
                "You are in the way",
                "Name this object",
                "Call this number",
                "Remember this place as the printer",
            )
        ),
    ],
)
def test_a_naming_is_told_from_a_remark(text, naming):
    assert naming_in(text) == naming


@in_a_loop
async def test_a_robot_that_keeps_no_names_learns_a_place(tmp_path):
    async with in_the_office(tmp_path) as robot:
        for text in ("Go to the shelf", "This is the bookcase", "Go to Anna", "Go to the bookcase"):
            await robot.hear(text)
        assert robot.home.at == "shelf_1"


@in_a_loop
async def test_a_naming_never_ends_the_running_task(tmp_path):
    async with in_the_office(tmp_path, ServiceRobot(skills=[NAME_THIS])) as robot:
        await robot.tell("Put the apple on the desk")
        await robot.until("pick")
        assert 'Say "pause"' in await robot.aside("This is the kitchen")


def test_a_program_renames_nothing():
    call = {"node": "call", "skill": "name_this", "arguments": {"name": "shelf", "what": "table_1"}}
    robot = ImaginedRobot(Scene({"table_1": "table"}), [messages.Function(**NAME_THIS)])
    for request in (messages.Request(program={"steps": [call]}), messages.Request()):
        found = robot.rehearse(StoredInstruction(id="", text="This is the shelf", request=request))
        assert found.ending.code == "not_permitted"


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Go to room two", "navigate(room_2)"),
        ("Go to room 1", "navigate(room_1)"),
        ("Go to the dining room", None),
        ("Go to the lounge", None),
        ("Go to the bedroom", "navigate(bedroom)"),
        ("Go to bedroom 2", "navigate(bedroom_2)"),
        ("Go to the second bedroom", "navigate(bedroom_2)"),
        ("Go to Anna's room", "navigate(annas_room)"),
        ("Go to the altar", "navigate(altar)"),
        ("Go to the table in room 2", "navigate(table_2)"),
        ("Go to the table in room 1", "navigate(table_1)"),
        ("Rename room 2 to study", "name_this(study, room_2)"),
        ("Rename the table to bench", None),
    ],
)
def test_rooms_and_pieces_go_by_the_names_that_a_survey_or_a_person_gave(text, action):
    rooms = {"table_1": "room_1", "table_2": "room_2", "bed_1": "bedroom", "bed_2": "bedroom_2", "altar": "annas_room"}
    kinds = {name: "bed" if "bed" in name else "table" for name in rooms}
    scene = Scene(kinds, {("inroom", *pair) for pair in rooms.items()})
    found = ImaginedRobot(scene, [*usual_skills(), messages.Function(**NAME_THIS)]).rehearse(
        StoredInstruction(id="", text=text)
    )
    assert [step[1] for step in found.steps] == ([[action]] if action else [])


@pytest.mark.parametrize(
    ("room", "can_survey", "advises"), [("room", True, True), ("room", False, False), ("room_1", True, False)]
)
def test_a_robot_that_knows_no_rooms_says_that_a_survey_would_help(room, can_survey, advises):
    scene = Scene({"floor_1": "floor.n.01"}, {("inroom", "floor_1", room)})
    survey = [messages.Function(**function("survey", "Survey the home", ""))] * can_survey
    found = ImaginedRobot(scene, [*usual_skills(), *survey]).rehearse(
        StoredInstruction(id="", text="Pick up the apple")
    )
    assert ("survey the home" in str(found)) == advises
